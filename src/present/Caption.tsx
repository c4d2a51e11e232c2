import { ChevronLeft, ChevronRight, RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import { runCommand } from '../commands/command.ts';
import { useLive } from '../state/live.ts';
import { Badge } from '../ui/Badge.tsx';
import { IconButton } from '../ui/Button.tsx';
import { scrollWhenFull } from '../ui/scrolling.ts';
import { captionParts, isSettled } from './caption-text.ts';
import { goToStep, nextStep, previousStep, reset } from './present.ts';
import { usePresent } from './state.ts';

function Quoted({ text }: { text: string }): ReactElement {
  const state = usePresent();
  return (
    <>
      {captionParts(text, state, state.index).map(({ text, isFigure }, at) =>
        isFigure ? (
          <b key={String(at)} className="numeric">
            {text}
          </b>
        ) : (
          text
        ),
      )}
    </>
  );
}

function Progress(): ReactElement {
  const { steps, index, share, studies } = usePresent();
  const points = studies[index]?.progress;
  const filled = points ? points.done / points.total : share;
  return (
    <nav className="present-progress" aria-label="Steps">
      {steps.map(({ title }, at) => (
        <button
          key={String(at)}
          type="button"
          title={title}
          aria-label={`Step ${at + 1}: ${title}`}
          aria-current={at === index ? 'step' : undefined}
          onClick={() => goToStep(at)}
        >
          <span
            data-waiting={at === index && filled === undefined}
            style={{ width: `${at < index ? 100 : at > index ? 0 : 100 * (filled ?? 1)}%` }}
          />
        </button>
      ))}
    </nav>
  );
}

export function Caption(): ReactElement | null {
  const state = usePresent();
  const { steps, index, phase, problem, offScript, moments } = state;
  const hasPlayedOn = useLive(({ nowUs }) => phase === 'ended' && nowUs !== (moments[index]?.atUs ?? nowUs));
  const step = steps[index];
  if (!step) return null;
  return (
    <footer className="present-caption">
      <Progress />
      <div className="present-heading">
        <h2>{step.title}</h2>
        <div className="present-steer">
          <IconButton icon={ChevronLeft} label="Back" shortcut="←" onClick={previousStep} />
          <span className="numeric muted">{`${index + 1} of ${steps.length}`}</span>
          <IconButton
            icon={ChevronRight}
            label="Next"
            shortcut="→"
            disabled={index + 1 === steps.length}
            onClick={nextStep}
          />
          <IconButton
            icon={RotateCcw}
            label="Reset"
            shortcut="R"
            onClick={() => runCommand({ label: 'Reset', run: reset })}
          />
          {(offScript || hasPlayedOn) && <Badge>Off script</Badge>}
        </div>
      </div>
      <section className="present-words" ref={scrollWhenFull} aria-label="Caption">
        {step.caption && (
          <p>
            <Quoted text={step.caption} />
          </p>
        )}
        {problem && (
          <p className="present-problem" role="alert">
            {problem}
          </p>
        )}
        {step.outcome && !problem && (
          <p className="present-outcome" aria-live="polite">
            {isSettled(state) && (
              <span>
                <Quoted text={step.outcome} />
              </span>
            )}
          </p>
        )}
      </section>
    </footer>
  );
}
