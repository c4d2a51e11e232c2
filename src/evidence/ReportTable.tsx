import { FlaskConical, RotateCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { type Experiment, REPORTS, type ReportId } from '../../engine/analysis/reproduce/claim.ts';
import { EXPERIMENTS } from '../../engine/analysis/reproduce/experiments.ts';
import { openLab } from '../files/lab-files.ts';
import { toastError } from '../state/toasts.ts';
import { Button } from '../ui/Button.tsx';
import { ClaimRow, COLUMN_COUNT } from './ClaimRow.tsx';
import { labOf, resultOf, runExperiments, useEvidence, waitOf } from './runs.ts';

function ExperimentRows({ experiment }: { experiment: Experiment }): ReactElement {
  const { id, title, claims } = experiment;
  const result = useEvidence((state) => resultOf(state, id));
  const outcome = useEvidence(({ outcomes }) => outcomes[id]);
  const wait = useEvidence((state) => waitOf(state, id));
  const source = labOf(experiment);
  return (
    <tbody data-experiment={id}>
      <tr className="evidence-experiment">
        <td colSpan={COLUMN_COUNT}>
          <div>
            <h3>{title}</h3>
            <span className="evidence-reason spacer">{outcome instanceof Error && outcome.message}</span>
            {source && (
              <Button
                size="sm"
                variant="ghost"
                icon={FlaskConical}
                title={source.lab.name}
                onClick={() => openLab(source).catch(toastError)}
              >
                Open the lab
              </Button>
            )}
            <Button
              size="sm"
              variant="ghost"
              icon={RotateCw}
              disabled={wait === 'queued' || wait === 'running'}
              onClick={() => runExperiments([experiment])}
            >
              {outcome ? 'Rerun' : 'Run'}
            </Button>
          </div>
        </td>
      </tr>
      {claims.map((claim) => (
        <ClaimRow key={claim.id} claim={claim} experiment={experiment} result={result} wait={wait} />
      ))}
    </tbody>
  );
}

export function ReportTable({ report }: { report: ReportId }): ReactElement {
  const { title, publisher } = REPORTS[report];
  return (
    <section className="evidence-report" aria-label={`Report ${report}`}>
      <header>
        <span className="evidence-letter">{report}</span>
        <div>
          <h2>{title}</h2>
          <p className="muted">{publisher} · vendor-sponsored</p>
        </div>
      </header>
      <table>
        <thead>
          <tr className="eyebrow">
            {['Claim', 'Published', 'Simulated', 'Rule', 'Verdict', 'Basis'].map((heading) => (
              <th key={heading} scope="col" data-column={heading}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        {EXPERIMENTS.filter(({ claims }) => claims[0]?.report === report).map((experiment) => (
          <ExperimentRows key={experiment.id} experiment={experiment} />
        ))}
      </table>
    </section>
  );
}
