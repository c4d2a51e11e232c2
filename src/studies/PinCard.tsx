import { Pin, PinOff } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { sweepTitle } from '../../engine/analysis/sweep/result.ts';
import { listed } from '../../engine/runtime/phrases.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { labChanges } from './lab-changes.ts';
import { pinStudy, type Study, unpinStudy, useStudies } from './state.ts';

function Comparison({ pinned, study }: { pinned: Study; study: Study | null }): ReactElement {
  const lab = study?.lab;
  const changes = useMemo(() => (lab ? labChanges(pinned.lab, lab) : []), [pinned.lab, lab]);
  if (!study || study === pinned) return <small>Change the lab, then run again to compare.</small>;
  if (study.result.over !== pinned.result.over)
    return <small>It is drawn beside sweeps of the same kind.</small>;
  if (study.lab.name !== pinned.lab.name) return <small>From another lab: {pinned.lab.name}.</small>;
  return (
    <small>{changes.length > 0 ? `Changed since: ${listed(changes, 2)}.` : 'The lab is unchanged.'}</small>
  );
}

export function PinCard(): ReactElement {
  const { study, pinned, status } = useStudies();
  const pinnable = status !== 'running' && study !== pinned && Boolean(study?.result.progress.done);
  return (
    <div className="study-field">
      {pinnable && (
        <Button icon={Pin} onClick={pinStudy}>
          {pinned ? 'Pin this result instead' : 'Pin this result'}
        </Button>
      )}
      {pinned && (
        <section className="study-pinned" aria-label="Pinned result">
          <header>
            <strong className="spacer">Pinned</strong>
            <IconButton size="sm" icon={PinOff} label="Unpin" onClick={unpinStudy} />
          </header>
          <p>{sweepTitle(pinned.result)}</p>
          <Comparison pinned={pinned} study={study} />
        </section>
      )}
    </div>
  );
}
