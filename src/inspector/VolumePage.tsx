import type { ReactElement } from 'react';
import { VolumePaths } from '../flows/VolumePaths.tsx';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatBytes, formatIops, formatMbPerSec } from '../state/format.ts';
import { devicesOfKind, namesWhere, trafficOf } from '../state/lookups.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Term } from '../ui/Term.tsx';
import { Page } from './Page.tsx';
import { WorkloadList } from './Performance.tsx';
import { Counter, Ref, Row, Section } from './parts.tsx';

function Masking({ id }: { id: string }): ReactElement {
  const { lab } = useLabView();
  const hosts = devicesOfKind(lab, 'host');
  const mapped = lab.volumes[id]?.hosts ?? [];
  const map = (host: string, on: boolean): Promise<boolean> =>
    sendAction({
      do: 'set-volume',
      volume: id,
      hosts: on ? [...mapped, host] : mapped.filter((other) => other !== host),
    });
  return (
    <Section title={<Term id="masking" />}>
      {hosts.map((host) => (
        <Row key={host} label={<Ref kind="device" id={host} />}>
          <Switch
            label={`Show ${id} to ${host}`}
            checked={mapped.includes(host)}
            onChange={(on) => map(host, on)}
          />
        </Row>
      ))}
    </Section>
  );
}

export function VolumePage({ id }: { id: string }): ReactElement | null {
  const view = useLabView();
  const volume = view.lab.volumes[id];
  if (!volume) return null;
  const vms = namesWhere(view.lab.vms, ({ datastore }) => datastore === id);
  return (
    <Page
      type="volume"
      title={id}
      subtitle={`${formatBytes(volume.gib * 2 ** 30)} ${volume.protocol === 'fcp' ? 'LUN' : 'namespace'} on ${volume.array}`}
    >
      <Section title={<Term id="paths" />}>
        <VolumePaths volume={id} />
      </Section>
      <Section title="State">
        <Counter
          term="mbPerSec"
          read={(sample) => formatMbPerSec(trafficOf(view, sample).volumes.get(id)?.mbPerSec ?? 0)}
        />
        <Counter
          term="iops"
          read={(sample) => formatIops(trafficOf(view, sample).volumes.get(id)?.iops ?? 0)}
        />
        <Row label="Protocol">
          <ProtocolMark protocol={volume.protocol} labelled />
        </Row>
        <Row label="Array">
          <Ref kind="device" id={volume.array} />
        </Row>
        {vms.map((vm) => (
          <Row key={vm} label="Datastore of">
            <Ref kind="vm" id={vm} />
          </Row>
        ))}
      </Section>
      <Masking id={id} />
      <WorkloadList names={namesWhere(view.workloads, (workload) => workload.volume === id)} />
    </Page>
  );
}
