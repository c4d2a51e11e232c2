import { ArrowLeft, Play, RotateCw, Square } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { REPORTS, type ReportId } from '../../engine/analysis/reproduce/claim.ts';
import { EXPERIMENTS } from '../../engine/analysis/reproduce/experiments.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { plural } from '../state/format.ts';
import { useView } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Explained } from '../ui/Term.tsx';
import { ReportTable } from './ReportTable.tsx';
import { cancelRun, resultOf, runAll, runRemaining, useEvidence } from './runs.ts';
import { Summary } from './Summary.tsx';
import './evidence.css';

const CAVEATS = [
  [
    'Fitted is not predicted',
    'Parameters, one set for each device, were tuned towards the fitted claims. None was tuned for an emergent one.',
  ],
  [
    'Absolute IOPS are estimates',
    'Where a report gives only ratios, the simulator is held to the ratio. Don’t size a purchase from the rates.',
  ],
  [
    'All four reports were vendor-sponsored',
    'Agreement with a report shows that the model can explain it. It is not an independent test of the products.',
  ],
];

function RunBar(): ReactElement {
  const state = useEvidence();
  const { seed, pending, started } = state;
  const simulated = EXPERIMENTS.filter(({ id }) => resultOf(state, id)).length;
  const running = pending.length > 0;
  const finished = started - pending.length;
  return (
    <header className="evidence-bar">
      <Button variant="ghost" icon={ArrowLeft} onClick={() => useView.setState({ evidenceOpen: false })}>
        Back
      </Button>
      <span className="spacer" />
      <span className="muted numeric" role="status">
        {running
          ? `Simulating: ${finished} of ${plural(started, 'experiment')} done`
          : `${simulated} of ${plural(EXPERIMENTS.length, 'experiment')} simulated`}
      </span>
      <span className="evidence-seed muted">
        <Explained help="The start of the random numbers. A seed always gives the same figures; a new one reruns everything.">
          Seed
        </Explained>
        <NumberField label="Seed" whole value={seed} onCommit={runAll} />
      </span>
      {running && (
        <Button icon={Square} onClick={cancelRun}>
          Cancel
        </Button>
      )}
      {!running && simulated > 0 && simulated < EXPERIMENTS.length && (
        <Button icon={Play} onClick={runRemaining}>
          Run the rest
        </Button>
      )}
      {!running && (
        <Button variant="primary" icon={RotateCw} onClick={() => runAll(seed)}>
          {simulated > 0 ? 'Rerun all' : 'Run all'}
        </Button>
      )}
      <CommandButton command={COMMANDS['toggle-theme']} />
      {running && <progress aria-label="Experiments done" max={started} value={finished} />}
    </header>
  );
}

export function EvidencePage(): ReactElement {
  useEffect(runRemaining, []);
  return (
    <main className="evidence">
      <RunBar />
      <div className="evidence-scroll">
        <div className="evidence-page">
          <header>
            <h1>Evidence</h1>
            <p className="muted">
              What four published reports claim, beside what this simulator gives. No result is stored: each
              is simulated on this computer. Expand a claim for its method.
            </p>
          </header>
          <Summary />
          <ul className="evidence-caveats">
            {CAVEATS.map(([title, text]) => (
              <li key={title}>
                <strong>{title}</strong>
                <p className="muted">{text}</p>
              </li>
            ))}
          </ul>
          {(Object.keys(REPORTS) as ReportId[]).map((report) => (
            <ReportTable key={report} report={report} />
          ))}
        </div>
      </div>
    </main>
  );
}
