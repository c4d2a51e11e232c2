import { Circle, CircleCheck, Lightbulb, RotateCcw, ShieldCheck, ShieldX } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LessonView } from '../../engine/runtime/view.ts';
import { withNames } from '../../engine/training/names.ts';
import {
  hasTask,
  isOver,
  isSolved,
  type StepResult,
  stepScore,
  type Verdict,
} from '../../engine/training/progress.ts';
import type { ExerciseStep } from '../../engine/training/schema.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatTime } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { Button } from '../ui/Button.tsx';
import { formatPoints } from './course.ts';
import { useExamMode } from './exam.ts';
import { bringIntoSight } from './into-sight.ts';
import { jumpTo } from './jump.ts';
import { Prose } from './Prose.tsx';
import { QuestionCard } from './QuestionCard.tsx';

export interface StepProps {
  lesson: LessonView;
  step: ExerciseStep;
  result: StepResult;
}

const LISTS = {
  checks: { title: 'Checks', icons: [Circle, CircleCheck], labels: ['Not met', 'Met'] },
  kept: { title: 'Keep throughout', icons: [ShieldX, ShieldCheck], labels: ['Broken', 'Kept'] },
} as const;

function Verdicts({
  list,
  verdicts,
}: {
  list: keyof typeof LISTS;
  verdicts: Verdict[];
}): ReactElement | null {
  const view = useLabView();
  const exam = useExamMode();
  const { title, icons, labels } = LISTS[list];
  if (verdicts.length === 0) return null;
  return (
    <section className="lesson-checks" data-list={list} aria-label={title}>
      <h4 className="eyebrow">{title}</h4>
      <ul>
        {verdicts.map(({ text, passed, detail }, index) => {
          const Icon = icons[passed ? 1 : 0];
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: a check is known by its place
            <li key={index} data-passed={passed}>
              <Icon size={15} aria-label={labels[passed ? 1 : 0]} />
              <span>{withNames(view, text)}</span>
              {detail && !exam && !(list === 'kept' && passed) && (
                <span className="faint numeric">{detail}</span>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function Breach({ lesson, result: { breach = '' } }: StepProps): ReactElement {
  // The event names the rule and the moment, which the list above no longer shows once it has been mended.
  const event = useLive(({ events }) =>
    events.findLast(
      ({ kind, severity, text }) => kind === 'lesson' && severity === 'warning' && text.endsWith(breach),
    ),
  );
  return (
    <section ref={bringIntoSight} className="lesson-card" data-tone="error" role="alert">
      <strong>A rule was broken{event && ` at ${formatTime(event.atUs, 1)}`}</strong>
      <p>{event?.text ?? breach}</p>
      <p className="muted">
        Putting it right does not undo that, so this attempt earns nothing. Trying again sets the lab back to
        the start of the step, at no cost.
      </p>
      <Button size="sm" icon={RotateCcw} onClick={() => jumpTo(lesson.step)}>
        Try this step again
      </Button>
    </section>
  );
}

function Hints({ step, result }: StepProps): ReactElement {
  const { hints = [] } = step;
  const worth = (taken: number): number =>
    stepScore(step, { hints: taken, passedUs: 0, answer: { given: '', right: true } }).points;
  const cost = worth(result.hints) - worth(result.hints + 1);
  return (
    <>
      {hints.slice(0, result.hints).map((hint, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a hint is known by its place
        <section key={index} ref={bringIntoSight} className="lesson-card" data-tone="warning">
          <h4 className="eyebrow">Hint {index + 1}</h4>
          <Prose>{hint}</Prose>
        </section>
      ))}
      {result.hints < hints.length && !isOver(step, result) && (
        <div className="lesson-row">
          <Button size="sm" icon={Lightbulb} onClick={() => sendAction({ do: 'take-hint' })}>
            Show hint {result.hints + 1} of {hints.length}
          </Button>
          <span className="faint">
            {cost > 0 ? `Costs ${formatPoints(cost)} ${cost === 1 ? 'point' : 'points'}` : 'Free'}
          </span>
        </div>
      )}
    </>
  );
}

export function Step(props: StepProps): ReactElement {
  const { lesson, step, result } = props;
  const exam = useExamMode();
  const over = isOver(step, result);
  const succeeded = hasTask(step) ? isSolved(result) : over;
  return (
    <>
      <h3>{step.title}</h3>
      {step.text && <Prose>{step.text}</Prose>}
      {step.question && (
        <QuestionCard question={step.question} answer={result.answer} revealed={over && !exam} />
      )}
      <Verdicts list="checks" verdicts={lesson.checks} />
      {hasTask(step) && <Verdicts list="kept" verdicts={lesson.kept} />}
      {!exam && <Hints {...props} />}
      {result.breach !== undefined && <Breach {...props} />}
      {succeeded && step.outcome && !exam && (
        <section
          ref={hasTask(step) ? bringIntoSight : undefined}
          className="lesson-card"
          data-tone="ok"
          aria-label="Outcome"
        >
          <Prose>{step.outcome}</Prose>
        </section>
      )}
    </>
  );
}
