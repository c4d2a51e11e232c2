import { create } from 'zustand';
import { problemsOf } from '../../../engine/lab/read.ts';
import type { Lab } from '../../../engine/lab/schema.ts';
import type { LabView } from '../../../engine/runtime/view.ts';
import { exerciseProblems } from '../../../engine/training/check-exercise.ts';
import type { Exercise, ExerciseStep } from '../../../engine/training/schema.ts';
import type { StepReport } from '../../../engine/training/solve.ts';
import { sentence } from '../../state/format.ts';

export type Recorded = 'solution' | 'setUp';

export interface AuthorState {
  /** The lab that students get. Null while nothing is being written. */
  start: Lab | null;
  exercise: Exercise;
  /** The step being edited. */
  at: number;
  phase: 'loading' | 'editing' | 'trying' | Recorded;
  /** The lab on show as it was when the step began, for suggestions. */
  before: LabView | null;
  /** Why the lab on show is not the step's. */
  stageProblem: string | null;
  verification: { reports: StepReport[]; done: boolean } | null;
  keepsPauses: boolean;
}

export const NOT_WRITING: AuthorState = {
  start: null,
  exercise: { steps: [{ title: '' }] },
  at: 0,
  phase: 'loading',
  before: null,
  stageProblem: null,
  verification: null,
  keepsPauses: false,
};

export const useAuthor = create<AuthorState>(() => NOT_WRITING);

export function changeExercise(change: Partial<Exercise>): void {
  useAuthor.setState(({ exercise }) => ({ exercise: { ...exercise, ...change }, verification: null }));
}

export function changeStep(change: Partial<ExerciseStep>): void {
  const { exercise, at } = useAuthor.getState();
  changeExercise({
    steps: exercise.steps.map((step, index) => (index === at ? { ...step, ...change } : step)),
  });
}

export const stepTitle = ({ title }: ExerciseStep, index: number): string =>
  title.trim() || `Step ${index + 1}`;

/** As a file holds it: with no empty text or list, and a name for whatever must have one. */
function writtenExercise({ draft: _draft, ...exercise }: Exercise): Exercise {
  const filled = <Holder extends object>(holder: Holder): Holder =>
    Object.fromEntries(
      Object.entries(holder).filter(
        ([, value]) => value !== '' && !(Array.isArray(value) && value.length === 0),
      ),
    ) as Holder;
  const steps = exercise.steps.map((step, index) =>
    filled({ ...step, title: stepTitle(step, index), hints: step.hints?.filter((hint) => hint.trim()) }),
  );
  const objectives = exercise.objectives?.filter((each) => each.trim());
  return JSON.parse(JSON.stringify(filled({ ...exercise, objectives, steps }))) as Exercise;
}

export function writtenLab(): Lab {
  const { start, exercise } = useAuthor.getState();
  if (!start) throw new Error('No exercise is being written.');
  return { ...start, exercise: writtenExercise(exercise) };
}

/** `malformed` problems keep it out of a file; with the others it is saved as a draft. */
export function problemsIn(start: Lab, draft: Exercise): { texts: string[]; malformed: boolean } {
  const exercise = writtenExercise(draft);
  const malformed = problemsOf({ fabriclab: start.fabriclab, exercise });
  const texts = (malformed.length > 0 ? malformed : exerciseProblems({ ...start, exercise })).map(
    ({ path: [, key, index, part], message }) =>
      `${key === 'steps' ? `Step ${Number(index) + 1}${part === 'question' ? '’s question' : ''}: ` : ''}${sentence(message)}`,
  );
  return { texts: [...new Set(texts)], malformed: malformed.length > 0 };
}
