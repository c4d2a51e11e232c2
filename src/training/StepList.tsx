import {
  Circle,
  CircleCheck,
  CircleDot,
  CircleMinus,
  CircleX,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { LessonView } from '../../engine/runtime/view.ts';
import { hasTask, isOver, stepScore } from '../../engine/training/progress.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { formatScore } from './course.ts';
import { useExamMode } from './exam.ts';
import { askToJump, jumpTo, useJump } from './jump.ts';
import { Prose } from './Prose.tsx';

const STATES = {
  done: { label: 'Done', icon: CircleCheck },
  missed: { label: 'Answered wrongly', icon: CircleMinus },
  present: { label: 'Present step', icon: CircleDot },
  breached: { label: 'A rule was broken', icon: CircleX },
  open: { label: 'Not done', icon: Circle },
} satisfies Record<string, { label: string; icon: LucideIcon }>;

export function stateOf({ exercise, results, step: now }: LessonView, index: number): keyof typeof STATES {
  const [step, result] = [exercise.steps[index], results[index]];
  if (index === now) return 'present';
  if (!step || !result) return 'open';
  if (result.breach !== undefined) return 'breached';
  if (!exercise.exam && !hasTask(step) && result.answer?.right === false) return 'missed';
  // A step that is only to be read is over from the start.
  return isOver(step, result) && (index < now || hasTask(step) || step.question) ? 'done' : 'open';
}

export function StepList({ lesson }: { lesson: LessonView }): ReactElement {
  const exam = useExamMode();
  return (
    <ol className="lesson-steps" aria-label="Steps">
      {lesson.exercise.steps.map((step, index) => {
        const state = stateOf(lesson, index);
        const { label, icon: Icon } = STATES[state];
        const score = stepScore(step, lesson.results[index]);
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its place
          <li key={index} data-state={state}>
            <button
              type="button"
              aria-current={state === 'present' ? 'step' : undefined}
              disabled={exam && index > lesson.step && state === 'open'}
              onClick={() => askToJump(index)}
            >
              <Icon size={14} aria-label={label} />
              <span className="spacer">
                {index + 1}. {step.title}
              </span>
              {!exam && score.outOf > 0 && <span className="faint numeric">{formatScore(score)}</span>}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

/** Says what a jump does before it is made. An earlier step can be read here without one. */
export function JumpDialog({ lesson }: { lesson: LessonView }): ReactElement | null {
  const index = useJump((jump) => jump.asked);
  const step = index === null ? undefined : lesson.exercise.steps[index];
  if (index === null || !step) return null;
  const skips = lesson.exercise.steps.some(
    (_, at) => at < index && !['done', 'missed'].includes(stateOf(lesson, at)),
  );
  const how = index === 0 ? 'as it was at the start' : 'as the model answers to the earlier steps leave it';
  const close = (): void => askToJump(null);
  return (
    <Dialog
      title={`Step ${index + 1}: ${step.title}`}
      description={`The lab is set up afresh, ${how}, in place of your own changes. Your points, answers and the cost of hints stay.${
        skips ? ' Steps that you skip earn nothing until you go back and do them.' : ''
      }`}
      onClose={close}
      footer={
        <>
          <Button onClick={close}>Stay here</Button>
          <Button variant="primary" onClick={() => jumpTo(index)}>
            {index === lesson.step ? 'Try this step again' : `Go to step ${index + 1}`}
          </Button>
        </>
      }
    >
      {index < lesson.step && step.text && <Prose>{step.text}</Prose>}
    </Dialog>
  );
}

export function JumpProgress({ index }: { index: number }): ReactElement {
  return (
    <div className="lesson-wait" role="status">
      <LoaderCircle size={22} aria-hidden />
      <strong>Setting the lab up for step {index + 1}</strong>
      {index > 0 && <span className="muted">Simulating the model answers to the steps before it.</span>}
    </div>
  );
}
