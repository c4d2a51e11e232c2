import { type ReactElement, useState } from 'react';
import { cable, freePorts, specOf } from '../../../engine/editor/cable.ts';
import { portNameOf } from '../../../engine/editor/edit.ts';
import type { Lab } from '../../../engine/lab/schema.ts';
import { useLabView } from '../../state/document.ts';
import { applyAction } from '../../state/engine.ts';
import { Select } from '../../ui/Select.tsx';
import { FormDialog } from '../FormDialog.tsx';
import { FormRow } from '../form/FormRow.tsx';
import { refusalOf } from '../refusal.ts';
import { suitableEnds } from './cable-plans.ts';
import { holdingStill } from './placement.ts';
import { selectedThings } from './selection.ts';
import { useCanvas } from './state.ts';

function describePort(lab: Lab, id: string): string {
  const { fc, ethernet } = specOf(lab, id).speedsGbps;
  return `${portNameOf(id)} (${[fc.length > 0 && 'FC', ethernet.length > 0 && 'Ethernet'].filter(Boolean).join(' or ')})`;
}

function End({
  label,
  end,
  onChange,
}: {
  label: string;
  end: string;
  onChange: (end: string) => void;
}): ReactElement {
  const { lab } = useLabView();
  const [device = ''] = end.split(':');
  const free = Object.hasOwn(lab.devices, device) ? freePorts(lab, device) : [];
  const ports = [
    { value: device, label: 'First port that suits' },
    ...free.map((value) => ({ value, label: describePort(lab, value) })),
  ];
  return (
    <FormRow label={label}>
      <Select
        label={`${label} device`}
        value={device}
        options={Object.keys(lab.devices).map((value) => ({ value, label: value }))}
        onChange={onChange}
      />
      <Select label={`${label} port`} value={end} options={ports} onChange={onChange} />
    </FormRow>
  );
}

/** Cables without a pointer. It starts from the selected device, and goes to the second one if two are selected. */
export function CableDialog({ start }: { start: string }): ReactElement {
  const { lab } = useLabView();
  const [from, setFrom] = useState(start);
  const [to, setTo] = useState(() => {
    const others = Object.keys(lab.devices).filter((name) => name !== start);
    const chosen = selectedThings().find(({ kind, id }) => kind === 'device' && id !== start)?.id;
    return chosen ?? suitableEnds(lab, start, others)[0] ?? others[0] ?? start;
  });
  let verdict: { text?: string; refused?: boolean };
  try {
    verdict = { text: cable(lab, from, to).label };
  } catch (error) {
    verdict = { text: refusalOf(error), refused: true };
  }
  return (
    <FormDialog
      title="New cable"
      verb="Cable"
      disabled={verdict.refused}
      onSubmit={() => applyAction(holdingStill(lab, cable(lab, from, to)))}
      onClose={() => useCanvas.setState({ cableFrom: null })}
    >
      <End label="From" end={from} onChange={setFrom} />
      <End label="To" end={to} onChange={setTo} />
      <p className="canvas-verdict" role="status" data-refused={verdict.refused}>
        {verdict.text}
      </p>
    </FormDialog>
  );
}
