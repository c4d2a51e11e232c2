import { ArrowRight, CircleHelp, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { hasTask, isOver, stepScore } from '../../engine/training/progress.ts';
import { play, sendAction } from '../state/engine.ts';
import { useLive } from '../state/live.ts';
import { toastError } from '../state/toasts.ts';
import { TONE_COLORS, type Tone } from '../theme/palette.ts';
import { Button } from '../ui/Button.tsx';
import { formatScore } from './course.ts';
import { useExamMode } from './exam.ts';
import type { StepProps } from './Step.tsx';

function standing({ lesson: { checks }, step, result }: StepProps, exam: boolean): [string, Tone] {
  if (result.breach !== undefined) return ['A rule was broken', 'error'];
  const score = stepScore(step, result);
  const points =
    exam || score.outOf === 0 ? '' : ` · ${formatScore(score)} ${score.outOf === 1 ? 'point' : 'points'}`;
  if (!hasTask(step)) return [step.question ? `Answered${points}` : '', 'neutral'];
  if (result.passedUs !== undefined) return [`Passed${points}`, 'ok'];
  const met = checks.filter(({ passed }) => passed).length;
  return [
    met === checks.length ? 'Seeing that it holds…' : `Checks met: ${met} of ${checks.length}`,
    'neutral',
  ];
}

function showQuestion(): void {
  const form = document.querySelector('.lesson form');
  form?.scrollIntoView({ block: 'nearest' });
  form?.querySelector('input')?.focus({ preventScroll: true });
}

/** Always in sight: how the step stands, and the way on. */
export function StepFooter(props: StepProps): ReactElement {
  const { lesson, step, result } = props;
  const [text, tone] = standing(props, useExamMode());
  const paused = useLive(({ playing, failure }) => !playing && failure === null);
  const over = isOver(step, result);
  return (
    <footer>
      {paused && hasTask(step) && result.passedUs === undefined && (
        <div className="lesson-row lesson-nudge">
          <span className="spacer">Checks wait while the lab is paused.</span>
          <Button size="sm" icon={Play} onClick={() => play().catch(toastError)}>
            Run the lab
          </Button>
        </div>
      )}
      <div className="lesson-row">
        {step.question && !result.answer ? (
          <span className="spacer">
            <Button size="sm" icon={CircleHelp} onClick={showQuestion}>
              Go to the question
            </Button>
          </span>
        ) : (
          <span className="spacer numeric" role="status" style={{ color: TONE_COLORS[tone] }}>
            {text}
          </span>
        )}
        <Button
          variant={over && result.breach === undefined ? 'primary' : 'default'}
          disabled={!over}
          // A double click must not pass over a step that is only to be read.
          onClick={({ detail }) => detail < 2 && sendAction({ do: 'next-step' })}
        >
          {lesson.step === lesson.exercise.steps.length - 1 ? 'Finish' : 'Next'}
          <ArrowRight size={14} aria-hidden />
        </Button>
      </div>
    </footer>
  );
}
