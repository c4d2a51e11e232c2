import { type ReactElement, useState } from 'react';
import {
  type Alarm,
  name as nameSchema,
  type Protocol,
  protocol as protocolSchema,
} from '../../engine/lab/fields.ts';
import { useLabView } from '../state/document.ts';
import { applyAction } from '../state/engine.ts';
import { sentence } from '../state/format.ts';
import { devicesOfKind } from '../state/lookups.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Select } from '../ui/Select.tsx';
import { Segmented } from '../ui/Tabs.tsx';
import { TextField } from '../ui/TextField.tsx';
import { ALARM_METRICS, suggestName } from './alarms.ts';

/** An alarm to edit, which has a name, or the start of a new one. */
export interface AlarmDraft extends Partial<Alarm> {
  name?: string;
}

type Fields = Omit<Alarm, 'threshold'> & { threshold?: number };

const METRIC_OPTIONS = Object.entries(ALARM_METRICS).map(([id, { label }]) => ({
  value: id as Alarm['metric'],
  label,
}));
const WHEN_OPTIONS = (['above', 'below'] as const).map((value) => ({ value, label: value }));
/** No name can hold a colon. */
const ANY = ':any';

interface FilterProps {
  label: string;
  value: string | undefined;
  names: readonly string[];
  labelOf?: (name: string) => string;
  onChange: (name: string | undefined) => void;
}

function Filter({ label, value, names, labelOf = String, onChange }: FilterProps): ReactElement {
  const options = [
    { value: ANY, label: 'Any' },
    ...names.map((name) => ({ value: name, label: labelOf(name) })),
  ];
  return (
    <>
      <span className="muted">{label}</span>
      <Select
        label={label}
        value={value ?? ANY}
        options={options}
        onChange={(next) => onChange(next === ANY ? undefined : next)}
      />
    </>
  );
}

function AlarmFields({
  fields,
  set,
}: {
  fields: Fields;
  set: (changes: Partial<Fields>) => void;
}): ReactElement {
  const { lab } = useLabView();
  return (
    <>
      <span className="muted">When</span>
      <Select
        label="Statistic"
        value={fields.metric}
        options={METRIC_OPTIONS}
        onChange={(metric) => set({ metric })}
      />
      <span className="muted">Is</span>
      <div className="alarm-threshold">
        <Segmented
          label="Direction"
          value={fields.when}
          options={WHEN_OPTIONS}
          onChange={(when) => set({ when })}
        />
        <NumberField
          label="Threshold"
          value={fields.threshold}
          max={1e12}
          unit={ALARM_METRICS[fields.metric].unit}
          onCommit={(threshold) => set({ threshold })}
          onClear={() => set({ threshold: undefined })}
        />
      </div>
      <Filter
        label="Host"
        value={fields.host}
        names={devicesOfKind(lab, 'host')}
        onChange={(host) => set({ host })}
      />
      <Filter
        label="Volume"
        value={fields.volume}
        names={Object.keys(lab.volumes)}
        onChange={(volume) => set({ volume })}
      />
      <Filter
        label="Protocol"
        value={fields.protocol}
        names={protocolSchema.options}
        labelOf={(protocol) => PROTOCOL_STYLES[protocol as Protocol].label}
        onChange={(protocol) => set({ protocol: protocol as Protocol | undefined })}
      />
    </>
  );
}

export function AlarmDialog({ draft, onClose }: { draft: AlarmDraft; onClose: () => void }): ReactElement {
  const { name: oldName, ...start } = draft;
  const others = Object.keys(useLabView().lab.alarms).filter((name) => name !== oldName);
  const [fields, setFields] = useState<Fields>({ metric: 'completionUs', when: 'above', ...start });
  const [typedName, setTypedName] = useState(oldName ?? '');
  const [problem, setProblem] = useState<string>();
  const suggested = suggestName(fields, others);
  const save = async (): Promise<void> => {
    const name = typedName.trim() || suggested;
    const { threshold } = fields;
    const badName = nameSchema.safeParse(name).error?.issues[0]?.message;
    if (threshold === undefined) return setProblem('Give a threshold.');
    if (badName) return setProblem(sentence(badName));
    if (others.includes(name)) return setProblem(`There is already an alarm named ${name}.`);
    try {
      await applyAction({ do: 'set-alarm', name, alarm: { ...fields, threshold } });
      if (oldName && oldName !== name) await applyAction({ do: 'set-alarm', name: oldName, alarm: null });
      onClose();
    } catch (error) {
      setProblem(error instanceof Error ? error.message : String(error));
    }
  };
  return (
    <Dialog
      title={oldName ? 'Edit alarm' : 'New alarm'}
      description="It raises an alert for each flow that stays past the threshold for 200 ms."
      widthPx={420}
      onClose={onClose}
      footer={
        <>
          <span className="spacer alarm-problem" role="alert">
            {problem}
          </span>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" onClick={save}>
            Set alarm
          </Button>
        </>
      }
    >
      <div className="alarm-form">
        <AlarmFields fields={fields} set={(changes) => setFields((old) => ({ ...old, ...changes }))} />
        <span className="muted">Name</span>
        <TextField label="Name" value={typedName} placeholder={suggested} onChange={setTypedName} />
      </div>
    </Dialog>
  );
}
