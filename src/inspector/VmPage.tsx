import type { ReactElement } from 'react';
import { MigrationSummary } from '../migration/MigrationSummary.tsx';
import { useLabView } from '../state/document.ts';
import { formatBytes } from '../state/format.ts';
import { namesWhere } from '../state/lookups.ts';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Page } from './Page.tsx';
import { Tiles, WorkloadList } from './Performance.tsx';
import { Reason, Ref, Row, Section } from './parts.tsx';

export function VmPage({ id }: { id: string }): ReactElement | null {
  const { lab, workloads, migrations } = useLabView();
  const vm = lab.vms[id];
  if (!vm) return null;
  const names = namesWhere(lab.workloads, (workload) => workload.vm === id);
  const [only] = names.length === 1 ? names : [];
  const protocol = lab.volumes[vm.datastore]?.protocol;
  return (
    <Page type="vm" title={id} subtitle={`Virtual machine on ${vm.host}`}>
      <Reason title="Why it is idle" text={names.map((name) => workloads[name]?.idleReason).find(Boolean)} />
      {only && <Tiles of={(sample) => sample.workloads[only]} />}
      {migrations.some((migration) => migration.vm === id) && (
        <Section>
          <MigrationSummary vm={id} />
        </Section>
      )}
      <Section title="Storage">
        <Row label="Datastore">
          <Ref kind="volume" id={vm.datastore} />
        </Row>
        {protocol && (
          <Row label="Protocol">
            <ProtocolMark protocol={protocol} labelled />
          </Row>
        )}
        <Row label="Disk">{formatBytes(vm.diskGib * 2 ** 30)}</Row>
        <Row label="Host">
          <Ref kind="device" id={vm.host} />
        </Row>
      </Section>
      <WorkloadList names={names} />
    </Page>
  );
}
