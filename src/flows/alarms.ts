import type { Alarm } from '../../engine/lab/fields.ts';
import type { Alert, LabView } from '../../engine/runtime/view.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';

export const ALARM_METRICS: Record<Alarm['metric'], { label: string; unit: string; name: string }> = {
  completionUs: { label: 'Completion time', unit: 'µs', name: 'completion' },
  iops: { label: 'I/O rate', unit: 'IOPS', name: 'iops' },
  mbPerSec: { label: 'Throughput', unit: 'MB/s', name: 'throughput' },
  outstanding: { label: 'Outstanding', unit: 'I/Os', name: 'outstanding' },
};

export interface Breach {
  name: string;
  alarm: Alarm;
  flow: string;
  alert: Alert;
}

/** The alarms that are going off now, one for each flow. */
export function breachesIn({ alerts, lab }: Pick<LabView, 'alerts' | 'lab'>): Breach[] {
  return alerts.flatMap((alert) => {
    const { flow, clearedUs, alarm: name } = alert;
    if (flow === undefined || name === undefined || clearedUs !== undefined) return [];
    const alarm = lab.alarms[name];
    return alarm ? [{ name, alarm, flow, alert }] : [];
  });
}

/** An alert outlasts its cause by a few samples, so a figure is marked only while it is past the threshold itself. */
export function isPast({ when, threshold }: Alarm, value: number | undefined): boolean {
  return value !== undefined && (when === 'above' ? value > threshold : value < threshold);
}

export function describeCondition({ metric, when, threshold }: Alarm): string {
  const { label, unit } = ALARM_METRICS[metric];
  return `${label} ${when} ${threshold.toLocaleString('en-US', { maximumFractionDigits: 6 })} ${unit}`;
}

export function describeScope({ host, volume, protocol }: Alarm): string {
  const kind = protocol ? `${PROTOCOL_STYLES[protocol].label} flows` : 'Flows';
  const ends = `${host ? ` from ${host}` : ''}${volume ? ` to ${volume}` : ''}`;
  return protocol || ends ? kind + ends : 'Every flow';
}

/** A name that says what the alarm watches for, and that no other has. */
export function suggestName({ metric, when }: Pick<Alarm, 'metric' | 'when'>, taken: string[]): string {
  const stem = `${when === 'above' ? 'high' : 'low'}-${ALARM_METRICS[metric].name}`;
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}-${count}`;
  return name;
}
