import { Play, Square } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { PRESETS, type PresetId } from '../../engine/analysis/presets.ts';
import { AXES, AXIS_IDS } from '../../engine/analysis/sweep/axes.ts';
import { usualProtocols } from '../../engine/analysis/sweep/plan.ts';
import { ownProtocols, PROTOCOLS } from '../../engine/analysis/sweep/series.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { useLabView } from '../state/document.ts';
import { capitalized, sentence } from '../state/format.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { Button } from '../ui/Button.tsx';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Select } from '../ui/Select.tsx';
import { Switch } from '../ui/Switch.tsx';
import { cancelStudy, changeSetup, runStudy, type Setup, useStudies, usualValuesText } from './state.ts';

const AXIS_OPTIONS = AXIS_IDS.map((value) => ({ value, label: AXES[value].title }));
const PRESET_OPTIONS: { value: PresetId | 'own'; label: string }[] = [
  { value: 'own', label: 'The lab’s own workloads' },
  ...Object.entries(PRESETS).map(([id, { title }]) => ({ value: id as PresetId, label: title })),
];

function Field({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="study-field">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Protocols({ lab, setup }: { lab: Lab; setup: Setup }): ReactElement {
  const own = ownProtocols(lab);
  const chosen = setup.protocols ?? usualProtocols(lab, setup.over);
  return (
    <ul>
      {PROTOCOLS.map((protocol) => (
        <li key={protocol} className="study-protocol">
          <ProtocolMark protocol={protocol} labelled />
          <small className="spacer">
            {chosen.includes(protocol) && !own.includes(protocol) && 'converted'}
          </small>
          <Switch
            label={`Study ${PROTOCOL_STYLES[protocol].label}`}
            checked={chosen.includes(protocol)}
            onChange={(on) =>
              changeSetup({
                protocols: on ? [...chosen, protocol] : chosen.filter((each) => each !== protocol),
              })
            }
          />
        </li>
      ))}
    </ul>
  );
}

function RunControls(): ReactElement {
  const status = useStudies((state) => state.status);
  const progress = useStudies((state) => state.study?.result.progress);
  const error = useStudies((state) => state.error);
  const running = status === 'running';
  return (
    <div className="study-field">
      <Button
        variant={running ? 'default' : 'primary'}
        icon={running ? Square : Play}
        onClick={running ? cancelStudy : runStudy}
      >
        {running ? 'Cancel' : 'Run study'}
      </Button>
      {running && <progress aria-label="Points measured" value={progress?.done} max={progress?.total} />}
      {progress && !error && (
        <small className="numeric" role="status" aria-label="Progress">
          {status === 'cancelled' && 'Cancelled after '}
          {progress.done} of {progress.total} points{status === 'finished' && ' measured'}
        </small>
      )}
      {error && (
        <p className="study-error" role="alert">
          {capitalized(sentence(error))}
        </p>
      )}
    </div>
  );
}

export function SetupForm(): ReactElement {
  const { lab } = useLabView();
  const setup = useStudies((state) => state.setup);
  const { over, valuesText, preset } = setup;
  return (
    <>
      <Field title="Sweep over">
        <Select
          label="Sweep over"
          value={over}
          options={AXIS_OPTIONS}
          onChange={(next) => changeSetup({ over: next, valuesText: undefined })}
        />
      </Field>
      {over !== 'protocol' && (
        <Field title="Values">
          <textarea
            className="numeric"
            aria-label="Values"
            rows={2}
            spellCheck={false}
            value={valuesText ?? usualValuesText(lab, over)}
            onChange={(event) => changeSetup({ valuesText: event.target.value })}
          />
          <small>{capitalized(AXES[over].hint)}.</small>
        </Field>
      )}
      <Field title="Workload">
        <Select
          label="Workload"
          value={preset ?? 'own'}
          options={PRESET_OPTIONS}
          onChange={(next) => changeSetup({ preset: next === 'own' ? undefined : next })}
        />
      </Field>
      <Field title="Protocols, one at a time">
        <Protocols lab={lab} setup={setup} />
      </Field>
      <RunControls />
    </>
  );
}
