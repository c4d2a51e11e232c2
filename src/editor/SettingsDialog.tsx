import { type ReactElement, useState } from 'react';
import { deviceOf, modelOf } from '../../engine/editor/edit.ts';
import { changeSettings, type Subject, settingsOf, type Values } from '../../engine/editor/settings.ts';
import { merged } from '../../engine/lab/apply.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { applyAction, liveLab } from '../state/engine.ts';
import { Select } from '../ui/Select.tsx';
import { FormDialog } from './FormDialog.tsx';
import { FormRow } from './form/FormRow.tsx';
import { SchemaForm } from './form/SchemaForm.tsx';
import { openSettings } from './state.ts';

function wordsFor({ kind, id }: Subject): { title: string; description: string } {
  if (kind === 'lab')
    return {
      title: 'Lab details',
      description: 'The guide is shown beside the lab. A new seed counts from the next restart.',
    };
  if (kind === 'zoning')
    return {
      title: `Zone database of ${deviceOf(id)}`,
      description: 'It replaces the database of the whole fabric at once.',
    };
  const title = `Settings of ${kind === 'link' ? 'the cable at ' : ''}${id}`;
  return {
    title,
    description: 'All that a lab file can say about it. A setting that is not listed has its default.',
  };
}

export function SettingsDialog({ lab, subject }: { lab: Lab; subject: Subject }): ReactElement {
  const [{ shape, values: opened }] = useState(() => settingsOf(lab, subject));
  const [values, setValues] = useState<Values>(opened);
  const submit = async (): Promise<void> => {
    const live = await liveLab();
    // The lab has run on meanwhile, so only what the user changed is set.
    const changes = Object.keys({ ...opened, ...values })
      .filter((key) => values[key] !== opened[key])
      .map((key) => [key, values[key] ?? null]);
    if (changes.length === 0) return;
    await applyAction(
      changeSettings(live, subject, merged(settingsOf(live, subject).values, Object.fromEntries(changes))),
    );
  };
  const device = deviceOf(subject.id);
  return (
    <FormDialog {...wordsFor(subject)} widthPx={620} verb="Apply" onSubmit={submit}>
      {subject.kind === 'port' && (
        <FormRow label="Port">
          <Select
            label="Port"
            value={subject.id}
            disabled={values !== opened && Object.keys({ ...opened, ...values }).length > 0}
            options={modelOf(lab, device).ports.map((port) => ({ value: `${device}:${port}`, label: port }))}
            onChange={(id) => openSettings({ kind: 'port', id })}
          />
        </FormRow>
      )}
      <SchemaForm lab={lab} shape={shape} values={values} onChange={setValues} />
    </FormDialog>
  );
}
