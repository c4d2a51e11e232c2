import { ChartSpline, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { PinCard } from './PinCard.tsx';
import { Results } from './Results.tsx';
import { SetupForm } from './SetupForm.tsx';
import { toggleStudies, useStudies } from './state.ts';
import './studies.css';

export function StudiesView(): ReactElement {
  const study = useStudies((state) => state.study);
  const runId = useStudies((state) => state.runId);
  return (
    <div className="studies">
      <aside aria-label="Set-up">
        <header>
          <h2 className="spacer">Studies</h2>
          <IconButton size="sm" icon={X} label="Back to the lab" onClick={toggleStudies} />
        </header>
        <div className="study-setup">
          <SetupForm />
          <PinCard />
        </div>
      </aside>
      {study ? (
        <Results key={`${runId} ${study.result.over}`} study={study} />
      ) : (
        <EmptyState icon={ChartSpline} title="Measure this lab across a range">
          Each point is a separate simulation of the lab as you have it now, run until it is steady. The live
          lab carries on meanwhile.
        </EmptyState>
      )}
    </div>
  );
}
