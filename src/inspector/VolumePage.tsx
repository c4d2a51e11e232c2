import type { ReactElement } from 'react';
import type { Protocol } from '../../engine/lab/fields.ts';
import { VolumePaths } from '../flows/VolumePaths.tsx';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatBytes, formatIops, formatMbPerSec } from '../state/format.ts';
import { devicesOfKind, namesWhere, trafficOf } from '../state/lookups.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Explained, Term } from '../ui/Term.tsx';
import { Page } from './Page.tsx';
import { WorkloadList } from './Performance.tsx';
import { Counter, Ref, Row, Section } from './parts.tsx';

/** What each protocol calls a volume, and the list of who may use it. */
const WORDING: Record<Protocol, { noun: string; masking: string; help: string }> = {
  fcp: {
    noun: 'LUN',
    masking: 'LUN masking',
    help: 'The hosts whose WWPNs the array shows this LUN to. They need zoning as well.',
  },
  'nvme-fc': {
    noun: 'namespace',
    masking: 'Namespace access',
    help: 'The hosts that the array’s NVMe subsystem shows this namespace to. They need zoning as well.',
  },
  iscsi: {
    noun: 'iSCSI LUN',
    masking: 'LUN masking by IQN',
    help: 'The hosts whose IQNs the array shows this LUN to. Zoning plays no part.',
  },
  nfs: {
    noun: 'NFS export',
    masking: 'Exported to',
    help: 'The hosts that may mount this export. Zoning plays no part.',
  },
  smb: {
    noun: 'SMB share',
    masking: 'Shared with',
    help: 'The hosts that may connect to this share. Zoning plays no part.',
  },
};

function Masking({ id, protocol }: { id: string; protocol: Protocol }): ReactElement {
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
    <Section title={<Explained help={WORDING[protocol].help}>{WORDING[protocol].masking}</Explained>}>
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
      subtitle={`${formatBytes(volume.gib * 2 ** 30)} ${WORDING[volume.protocol].noun} on ${volume.array}`}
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
      <Masking id={id} protocol={volume.protocol} />
      <WorkloadList names={namesWhere(view.workloads, (workload) => workload.volume === id)} />
    </Page>
  );
}
