import { type ReactElement, useState } from 'react';
import type { Values } from '../../engine/editor/settings.ts';
import { blankOf } from '../../engine/editor/shape.ts';
import { actionShapes, editTimeline } from '../../engine/editor/timeline.ts';
import type { ActionName, TimedAction } from '../../engine/lab/actions.ts';
import type { LabEdit } from '../../engine/lab/edit.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { applyAction, liveLab } from '../state/engine.ts';
import { useView } from '../state/view.ts';
import { Select } from '../ui/Select.tsx';
import { Switch } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';
import { FormDialog } from './FormDialog.tsx';
import { FormRow } from './form/FormRow.tsx';
import { SchemaForm } from './form/SchemaForm.tsx';
import { labelOf, namesFor } from './form/wording.ts';

export interface EntryDraft {
  /** Its place in the timeline; none for a new one. */
  index?: number;
  entry: TimedAction;
  /** For something that the user has done: what takes it out of the lab again. */
  back?: LabEdit;
}

/** An action's required fields, naming what the last one named, or else the selection. */
export function blankEntry(lab: Lab, name: ActionName, at: string, last: Values = {}): TimedAction {
  const values = blankOf(actionShapes().get(name) ?? { kind: 'free' }) as Values;
  for (const key of Object.keys(values)) {
    const names = namesFor(lab, key, values) ?? [];
    const wished = [last[key], useView.getState().selection?.id].find((each) =>
      names.some((it) => it === each),
    );
    values[key] = wished ?? names[0] ?? values[key];
  }
  return { at, do: name, ...values } as TimedAction;
}

export function TimelineEntryDialog({
  lab,
  draft,
  onClose,
}: {
  lab: Lab;
  draft: EntryDraft;
  onClose: () => void;
}): ReactElement {
  const [entry, setEntry] = useState(draft.entry);
  const [takesBack, setTakesBack] = useState(true);
  const [shapes] = useState(actionShapes);
  const { at, do: name, ...values } = entry;
  const shape = shapes.get(name);
  const submit = async (): Promise<void> =>
    applyAction(editTimeline(await liveLab(), draft.index, entry, takesBack ? draft.back : {}));
  return (
    <FormDialog
      title={draft.index === undefined ? 'New timeline entry' : 'Timeline entry'}
      description="Time 0 is power-on. An entry whose time has passed runs after the next restart."
      widthPx={620}
      verb={draft.index === undefined ? 'Add' : 'Apply'}
      onSubmit={submit}
      onClose={onClose}
    >
      <FormRow label="Time">
        <TextField
          label="Time"
          placeholder="500ms, 2s or 1min"
          value={at}
          onChange={(next) => setEntry({ ...entry, at: next })}
        />
      </FormRow>
      <FormRow label="Action">
        <Select
          label="Action"
          value={name}
          options={[...shapes.keys()].map((value) => ({ value, label: labelOf(value) }))}
          onChange={(next) => setEntry(blankEntry(lab, next, at, values))}
        />
      </FormRow>
      {shape && (
        <SchemaForm
          key={name}
          lab={lab}
          shape={shape}
          values={values}
          onChange={(next) => setEntry({ at, do: name, ...next } as TimedAction)}
        />
      )}
      {Object.keys(draft.back ?? {}).length > 0 && (
        <>
          <hr />
          <FormRow label="Take it back now">
            <Switch label="Take it back now" checked={takesBack} onChange={setTakesBack} />
            <span className="faint">So that the lab powers on without this change</span>
          </FormRow>
        </>
      )}
    </FormDialog>
  );
}
