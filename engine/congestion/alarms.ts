// The user's own thresholds on per-flow statistics.
import type { Alarm } from '../lab/fields.ts';
import type { Figures } from '../runtime/figures.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import { grouped } from '../runtime/phrases.ts';
import type { Path } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import type { Finding } from './alerts.ts';

const METRICS: Record<Alarm['metric'], [label: string, unit: string]> = {
  iops: ['rate', ' IOPS'],
  mbPerSec: ['throughput', ' MB/s'],
  completionUs: ['completion time', ' µs'],
  outstanding: ['count of outstanding I/Os', ''],
};

function watches(alarm: Alarm, { disk }: Path): boolean {
  const matches = (wanted: string | undefined, actual: string): boolean =>
    wanted === undefined || wanted === actual;
  const { host, volume } = disk;
  return (
    matches(alarm.host, host.name) &&
    matches(alarm.volume, volume.name) &&
    matches(alarm.protocol, volume.protocol)
  );
}

export function alarmFindings(world: World, sample: Figures): Finding[] {
  return Object.entries(world.state.lab.alarms).flatMap(([name, alarm]) =>
    [...world.state.paths.values()].flatMap((path): Finding[] => {
      const flow = need(sample.flows[path.id]);
      const value = flow[alarm.metric];
      // A path that has never carried I/O is no flow, and one that completed none has no completion time.
      const measured =
        alarm.metric === 'completionUs' ? flow.iops > 0 : world.core.at(wasm.Path, path.ref).completed > 0;
      const crossed = alarm.when === 'above' ? value > alarm.threshold : value < alarm.threshold;
      if (!measured || !crossed || !watches(alarm, path)) return [];
      const { initiator, target } = path.session;
      const [label, unit] = METRICS[alarm.metric];
      const shown = value < 100 ? value.toFixed(1) : grouped(value);
      const flowName = `${initiator.id} → ${target.id} to ${path.disk.volume.name}`;
      return [
        {
          key: `threshold ${name} ${path.id}`,
          cause: 'threshold',
          detectedAt: initiator.port.peer,
          culprit: initiator.port.id,
          victims: [],
          tree: [],
          flow: path.id,
          alarm: name,
          title: `Alarm ${name} at ${initiator.port.id}`,
          text: `The ${label} of ${flowName} is ${shown}${unit}, ${alarm.when} the threshold of ${alarm.threshold}${unit}.`,
        },
      ];
    }),
  );
}
