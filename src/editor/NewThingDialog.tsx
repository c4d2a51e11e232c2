import { type ReactElement, useState } from 'react';
import { create, type Draft, kindOf, type NewKind } from '../../engine/editor/create.ts';
import { NOUNS, SECTION_OF } from '../../engine/editor/edit.ts';
import type { Values } from '../../engine/editor/settings.ts';
import { entryShape, keeping } from '../../engine/editor/shape.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { applyAction, liveLab } from '../state/engine.ts';
import { select } from '../state/view.ts';
import { Switch } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';
import { FormDialog } from './FormDialog.tsx';
import { FormRow } from './form/FormRow.tsx';
import { SchemaForm } from './form/SchemaForm.tsx';

const DESCRIPTIONS: Record<NewKind, string> = {
  volume: 'A LUN, namespace, export or share on an array.',
  datastore: 'A volume that hypervisors share, to hold VMs.',
  vm: 'A virtual machine with one disk on a datastore.',
  workload: 'I/O from a host to a volume, or from a VM to its disk. Remove the rate cap to run flat out.',
  lan: 'One TCP connection of bulk data, which competes with storage.',
};

/** A workload has a VM, or a host and a volume: adding one drops the other. */
function withOneTarget(before: Values, values: Values): Values {
  const added = (key: string): boolean => key in values && !(key in before);
  const { vm, host = '', volume = '', ...rest } = values;
  if (added('transaction')) return { ...values, rateIops: undefined };
  if (added('vm')) return { vm, ...rest };
  return added('host') || added('volume') ? { host, volume, ...rest } : values;
}

export function NewThingDialog({
  lab,
  kind,
  draft,
}: {
  lab: Lab;
  kind: NewKind;
  draft: Draft;
}): ReactElement {
  const [name, setName] = useState(draft.name);
  const [values, setValues] = useState(draft.values);
  const [extras, setExtras] = useState({ access: true, workload: true });
  const thing = kindOf(kind);
  const { fields } = keeping(entryShape(SECTION_OF[thing]), () => true);
  const isTarget = (key: string): boolean => ['host', 'volume', 'vm'].includes(key) && key in values;
  const submit = async (): Promise<void> => {
    await applyAction(create(await liveLab(), kind, { name, values }, extras));
    if (thing !== 'lan') select({ kind: thing, id: name.trim() });
  };
  const extra = (key: keyof typeof extras, label: string, help: string): ReactElement => (
    <FormRow label={label}>
      <Switch label={label} checked={extras[key]} onChange={(on) => setExtras({ ...extras, [key]: on })} />
      <span className="faint">{help}</span>
    </FormRow>
  );
  return (
    <FormDialog
      title={`New ${kind === 'datastore' ? kind : NOUNS[thing]}`}
      description={DESCRIPTIONS[kind]}
      verb="Create"
      onSubmit={submit}
    >
      <FormRow label="Name">
        <TextField label="Name" value={name} onChange={setName} />
      </FormRow>
      <SchemaForm
        lab={lab}
        shape={{
          kind: 'group',
          fields: fields.map((field) => (isTarget(field.key) ? { ...field, required: true } : field)),
        }}
        values={values}
        onChange={(next) => setValues(kind === 'workload' ? withOneTarget(values, next) : next)}
      />
      {kind !== 'lan' && <hr />}
      {kind !== 'lan' && extra('access', 'Zone and map', 'Adds the zones and mappings that it lacks')}
      {kind === 'vm' && extra('workload', 'Run a workload', 'A light one, which you can change')}
    </FormDialog>
  );
}
