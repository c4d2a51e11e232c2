import type { ReactElement } from 'react';
import type { Protocol } from '../../engine/lab/fields.ts';
import { VolumePaths } from '../flows/VolumePaths.tsx';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatBytes, formatIops, formatMbPerSec } from '../state/format.ts';
import { devicesOfKind, namesWhere, volumeRatesOf } from '../state/lookups.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Explained, Term } from '../ui/Term.tsx';
import { groupsHolding, mappingAction } from './masking.ts';
import { Page } from './Page.tsx';
import { WorkloadList } from './Performance.tsx';
import { Counter, Note, Ref, Row, Section } from './parts.tsx';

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
  const view = useLabView();
  const { lab, mapped } = view;
  const hosts = devicesOfKind(lab, 'host');
  const noun = protocol === 'nvme-fc' ? 'Namespace' : 'LUN';
  return (
    <Section title={<Explained help={WORDING[protocol].help}>{WORDING[protocol].masking}</Explained>}>
      {hosts.map((host) => (
        <Row key={host} label={<Ref kind="device" id={host} />}>
          <Switch
            label={`Show ${id} to ${host}`}
            checked={mapped[id]?.includes(host) ?? false}
            onChange={(on) => sendAction(mappingAction(view, id, host, on))}
          />
        </Row>
      ))}
      {Object.entries(lab.volumes[id]?.groups ?? {}).map(([group, number]) => {
        const members = hosts.filter((host) => groupsHolding(view, id, host).includes(group));
        return (
          <Note key={group}>
            {noun} {number} of host group {group}, which holds {members.join(', ') || 'no host of this lab'}.
          </Note>
        );
      })}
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
          read={(sample) => formatMbPerSec(volumeRatesOf(view, sample).get(id)?.mbPerSec ?? 0)}
        />
        <Counter term="iops" read={(sample) => formatIops(volumeRatesOf(view, sample).get(id)?.iops ?? 0)} />
        <Row label="Protocol">
          <ProtocolMark protocol={volume.protocol} labelled />
        </Row>
        <Row label="Array">
          <Ref kind="device" id={volume.array} />
        </Row>
        {volume.path && (
          <Row label="Path">
            <span className="mono truncate" title={volume.path}>
              {volume.path}
            </span>
          </Row>
        )}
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
