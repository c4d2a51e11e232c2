import { ArrowRight, CircleCheck, CircleX, Database } from 'lucide-react';
import type { ReactElement } from 'react';
import type { MigrationCheck } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { formatBytes, plural, sentence } from '../state/format.ts';
import { Badge } from '../ui/Badge.tsx';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { type Datastore, GIB_BYTES } from './datastores.ts';

const formatGib = (gib: number): string => formatBytes(gib * GIB_BYTES);

function VmFacts({ vm, source }: { vm: string; source?: Datastore }): ReactElement {
  const { lab } = useLabView();
  return (
    <dl className="wizard-facts">
      <dt>Virtual machine</dt>
      <dd>{vm}</dd>
      <dt>Host</dt>
      <dd>{lab.vms[vm]?.host}</dd>
      <dt>Disk to copy</dt>
      <dd>{formatGib(lab.vms[vm]?.diskGib ?? 0)}</dd>
      {source && (
        <>
          <dt>Datastore</dt>
          <dd>
            {source.name} <ProtocolMark protocol={source.protocol} labelled />
          </dd>
        </>
      )}
    </dl>
  );
}

export function TypeStep({ vm, source }: { vm: string; source?: Datastore }): ReactElement {
  return (
    <>
      <label className="wizard-choice">
        <input type="radio" name="migration-type" checked readOnly />
        <strong>Change storage only</strong>
        <span>Move the VM's disk to another datastore while it keeps running on its host.</span>
      </label>
      <label className="wizard-choice">
        <input type="radio" name="migration-type" disabled />
        <strong>Change compute resource</strong>
        <span>Moving a VM to another host is not simulated.</span>
      </label>
      <VmFacts vm={vm} source={source} />
    </>
  );
}

interface StorageStepProps {
  datastores: Datastore[];
  chosen: string | undefined;
  onChoose: (name: string) => void;
}

export function StorageStep({ datastores, chosen, onChoose }: StorageStepProps): ReactElement {
  return (
    <div className="wizard-datastores numeric" role="radiogroup" aria-label="Destination datastore">
      <div className="wizard-datastore faint">
        <span />
        {['Datastore', 'Array', 'Protocol', 'Capacity', 'Free', 'Paths'].map((title) => (
          <span key={title}>{title}</span>
        ))}
      </div>
      {datastores.map(({ name, array, protocol, capacityGib, freeGib, paths, current, supported }) => (
        <label key={name} className="wizard-datastore">
          <input
            type="radio"
            name="datastore"
            aria-label={name}
            checked={name === chosen}
            disabled={current}
            onChange={() => onChoose(name)}
          />
          <span className="wizard-datastore-name">
            <strong className="truncate" title={name}>
              {name}
            </strong>
            {current && <Badge>Current</Badge>}
            {!supported && <Badge tone="warning">Unsupported</Badge>}
          </span>
          <span className="truncate">{array}</span>
          <ProtocolMark protocol={protocol} labelled />
          <span>{formatGib(capacityGib)}</span>
          <span>{formatGib(freeGib)}</span>
          <span>{paths}</span>
        </label>
      ))}
    </div>
  );
}

export function Compatibility({ checks }: { checks: MigrationCheck[] | undefined }): ReactElement {
  const failures = checks?.filter(({ passed }) => !passed).length ?? 0;
  return (
    <section className="wizard-checks" aria-label="Compatibility" aria-live="polite">
      <header>
        <h3 className="eyebrow">Compatibility</h3>
        {checks && failures === 0 && <Badge tone="ok">All checks passed</Badge>}
        {failures > 0 && <Badge tone="error">{plural(failures, 'check')} failed</Badge>}
      </header>
      {!checks && <p className="faint">Choose a datastore to check it.</p>}
      <ul>
        {checks?.map(({ title, passed, detail }) => (
          <li key={title}>
            {passed ? (
              <CircleCheck size={14} color="var(--ok)" aria-label="Passed" />
            ) : (
              <CircleX size={14} color="var(--error)" aria-label="Failed" />
            )}
            <span>{title}</span>
            <span className="muted">{sentence(detail)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function DatastoreCard({
  caption,
  datastore,
}: {
  caption: string;
  datastore?: Datastore;
}): ReactElement | null {
  if (!datastore) return null;
  return (
    <div className="wizard-card">
      <span className="eyebrow">{caption}</span>
      <strong>
        <Database size={15} className="muted" aria-hidden />
        <span className="truncate">{datastore.name}</span>
      </strong>
      <span className="muted truncate">
        <ProtocolMark protocol={datastore.protocol} labelled /> · {datastore.array} ·{' '}
        {plural(datastore.paths, 'path')}
      </span>
    </div>
  );
}

interface ReviewStepProps {
  vm: string;
  source?: Datastore;
  destination?: Datastore;
}

export function ReviewStep({ vm, source, destination }: ReviewStepProps): ReactElement {
  return (
    <>
      <div className="wizard-route">
        <DatastoreCard caption="From" datastore={source} />
        <ArrowRight size={18} className="faint" aria-hidden />
        <DatastoreCard caption="To" datastore={destination} />
      </div>
      <VmFacts vm={vm} />
      <p className="muted">
        {vm} keeps running. Its disk is copied once, over the links and queues that its own I/O uses, while
        its writes are mirrored to both datastores. It is suspended for a moment to switch over. Until then
        you can cancel.
      </p>
    </>
  );
}
