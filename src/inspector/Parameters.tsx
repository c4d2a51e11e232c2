import { Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Basis, DeviceModel, Figure } from '../../engine/catalog/model.ts';
import { ALL_PARAMETERS, type ParameterName } from '../../engine/catalog/parameters.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { IconButton } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Explained } from '../ui/Term.tsx';
import { Folded } from './parts.tsx';

const BASIS_HELP: Record<Basis, string> = {
  published: 'A published figure',
  fitted: 'Chosen so that the simulation matches a published result',
  assumed: 'A plausible value; no source gives one',
  ideal: 'True of this ideal model by definition',
};

export function Parameter({
  device,
  name,
  figure,
}: {
  device: string;
  name: ParameterName;
  figure: Figure;
}): ReactElement {
  const override = useLabView().lab.devices[device]?.[name];
  const { label, unit, min, max, whole, help } = ALL_PARAMETERS[name];
  const set = (value: number | null): Promise<boolean> =>
    sendAction({ do: 'set-device', device, [name]: value });
  const basis = override === undefined ? figure.basis : 'overridden';
  return (
    <div className="inspect-parameter">
      <div>
        <Explained help={help}>{label}</Explained>
        <span data-basis={basis}>
          <Explained
            help={`${override === undefined ? '' : `The model has ${figure.value} ${unit}. `}${BASIS_HELP[figure.basis]}${figure.source ? `: ${figure.source}` : ''}.`}
          >
            {basis}
          </Explained>
        </span>
      </div>
      {override !== undefined && (
        <IconButton size="sm" icon={Undo2} label={`Reset ${label}`} onClick={() => set(null)} />
      )}
      <NumberField
        label={label}
        unit={unit.length <= 5 ? unit : undefined}
        min={min}
        max={max}
        whole={whole}
        value={override ?? figure.value}
        onCommit={set}
        onClear={() => override !== undefined && set(null)}
      />
    </div>
  );
}

export function Parameters({ device, model }: { device: string; model: DeviceModel }): ReactElement {
  const figures: Partial<Record<ParameterName, Figure>> = model.parameters;
  return (
    <Folded title="Model parameters">
      <p className="muted">{model.summary}</p>
      {(Object.keys(ALL_PARAMETERS) as ParameterName[]).map(
        (name) =>
          figures[name] && <Parameter key={name} device={device} name={name} figure={figures[name]} />,
      )}
    </Folded>
  );
}
