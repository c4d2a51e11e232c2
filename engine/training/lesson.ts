// Runs an exercise inside the simulation: begins its steps, takes answers and hints, and judges at each poll.
import type { ActionOf } from '../lab/actions.ts';
import { durationPs } from '../lab/fields.ts';
import { refuse } from '../lab/problems.ts';
import { type Rename, renamedInExercise } from '../lab/rename.ts';
import { buildView } from '../runtime/build-view.ts';
import type { Figures } from '../runtime/figures.ts';
import { performUnattended } from '../runtime/perform.ts';
import type { Lesson } from '../runtime/state.ts';
import { psFromUs, usFromPs } from '../runtime/units.ts';
import { need, type World } from '../runtime/world.ts';
import { type Evidence, figureNow, goalOf, judge } from './checks.ts';
import { withNames, withNamesIn } from './names.ts';
import {
  freshProgress,
  hasTask,
  isOver,
  type Memory,
  type Progress,
  type StepResult,
  type Verdict,
} from './progress.ts';
import type { Check, ExerciseStep, Question } from './schema.ts';

const HOLD = '300ms';
const TOLERANCE_PERCENT = 10;
/** A typed figure may be the mean of so many samples, since the screen smooths what it shows. */
const SMOOTHED_SAMPLES = 10;
/** The first sample after a resume can be too short to hold any I/O. */
const SHORTEST_SAMPLE_US = 50_000;

function keptIn({ exercise }: Lesson, step: ExerciseStep): Check[] {
  return [...(exercise.keep ?? []), ...(step.keep ?? [])];
}

function memoryOf({ progress }: Lesson, key: string): Memory {
  progress.memories[key] ??= {};
  return progress.memories[key];
}

function evidenceWithoutFigures(world: World): Evidence {
  const sample = { fromUs: 0, untilUs: 0, workloads: {} } as Figures;
  return { world, view: buildView(world), sample, stepStartUs: world.nowUs };
}

/** A change made in a step with nothing at stake must not become the next step's baseline. */
function standingChanges(world: World, { exercise, progress }: Lesson): Progress['memories'] {
  const evidence = evidenceWithoutFigures(world);
  const changed = (exercise.keep ?? []).flatMap((check, index) => {
    const memory = progress.memories[`keep ${index}`];
    const stands = memory && check.check === 'unchanged' && !judge(check, evidence, memory).passed;
    return stands ? [[`keep ${index}`, memory] as const] : [];
  });
  return Object.fromEntries(changed);
}

function scheduleSetUp(world: World, { exercise }: Lesson, due: Progress['due']): void {
  for (const { atUs, step, entry } of due) {
    const { at: _at, ...action } = withNamesIn(buildView(world), need(exercise.steps[step]?.setUp?.[entry]));
    const atPs = psFromUs(atUs);
    const timer = { kind: 'later', action, origin: { byUser: false } } as const;
    // biome-ignore lint/complexity/useMathMinMax: Math.max takes no BigInt
    world.setTimerAt(atPs > world.nowPs ? atPs : world.nowPs, timer);
  }
}

export function stillDue({ due }: Progress, nowUs: number): Progress['due'] {
  return due.filter(({ atUs }) => atUs > nowUs);
}

/** Some checks compare with how things stood as the step began, which is before the first poll. */
function takeMarks(world: World, lesson: Lesson, step: ExerciseStep): void {
  const evidence = evidenceWithoutFigures(world);
  for (const [list, checks] of Object.entries({ check: step.checks ?? [], keep: keptIn(lesson, step) })) {
    for (const [index, check] of checks.entries())
      if (check.check === 'unchanged' || check.check === 'undisturbed')
        judge(check, evidence, memoryOf(lesson, `${list} ${index}`));
  }
}

export function beginStep(world: World, index: number): void {
  const lesson = need(world.state.lesson);
  const step = lesson.exercise.steps[index];
  const waiting = (checks: Check[] = []): Verdict[] =>
    checks.map((check) => ({ text: goalOf(check), passed: false, detail: '' }));
  const kept = waiting(step && keptIn(lesson, step)).map((verdict) => ({ ...verdict, passed: true }));
  Object.assign(lesson.progress, {
    step: index,
    startedUs: world.nowUs,
    holdingUs: 0,
    memories: standingChanges(world, lesson),
    due: stillDue(lesson.progress, world.nowUs),
    checks: waiting(step?.checks),
    kept,
  });
  world.log('lesson', '', step ? `Step ${index + 1}: ${step.title}` : 'The exercise is over.');
  if (!step) return;
  // Undoing an earlier change would take the set-up back with it.
  if (step.setUp?.length) Object.assign(world.state, { undo: [], redo: [] });
  const due: Progress['due'] = [];
  for (const [entry, { at, ...action }] of withNamesIn(buildView(world), step.setUp ?? []).entries()) {
    if (at === undefined) performUnattended(world, action, { byUser: false });
    else due.push({ atUs: usFromPs(world.nowPs + need(durationPs(at))), step: index, entry });
  }
  lesson.progress.due.push(...due);
  scheduleSetUp(world, lesson, due);
  takeMarks(world, lesson, step);
}

export function beginLesson(world: World): void {
  const { lab } = world.state;
  if (!lab.exercise) return;
  world.state.lesson = { lab, exercise: lab.exercise, progress: freshProgress(lab.exercise) };
  beginStep(world, 0);
}

export function resumeLesson(world: World, saved: Pick<Lesson, 'lab' | 'progress'>): void {
  const { lab, progress } = structuredClone(saved);
  if (!lab.exercise) return;
  world.state.lesson = { lab, progress, exercise: progress.renames.reduce(renamedInExercise, lab.exercise) };
  scheduleSetUp(world, world.state.lesson, stillDue(progress, world.nowUs));
}

export function followRename({ state: { lesson } }: World, rename: Rename): void {
  if (!lesson) return;
  lesson.exercise = renamedInExercise(lesson.exercise, rename);
  lesson.progress.renames.push(rename);
}

/** Such as 12,500, 12 500, 12.5k IOPS or 0,5. */
function typedNumber(given: string): number {
  const digits = given
    .trim()
    .replace(/(?<=[1-9]\d*)[\s,](?=\d{3}(?!\d))/g, '')
    .replace(',', '.');
  return Number.parseFloat(digits.replace(/^([\d.]+)\s*k(?![a-z])/i, '$1e3'));
}

/** Case, blanks and the separators in an address make no difference. */
function plain(answer: string): string {
  return answer.toLowerCase().replace(/^\s*0x|[\s:-]/g, '');
}

function isRight(world: World, question: Question, given: string): boolean {
  const { choices, answer, equals, figure, tolerancePercent = TOLERANCE_PERCENT } = question;
  const view = buildView(world);
  if (choices) {
    if (!choices[Number(given) - 1]) refuse(`answer with a number from 1 to ${choices.length}`);
    return Number(given) === answer;
  }
  if (given.trim() === '') refuse('the answer is empty');
  if (equals !== undefined) return plain(given) === plain(withNames(view, equals));
  const typed = typedNumber(given);
  if (!Number.isFinite(typed)) refuse('answer with a number');
  const sample = world.state.lastSample ?? refuse('let the lab run for a moment first');
  const actual = figureNow({ view, sample }, figure ?? '') ?? refuse('there is nothing to measure yet');
  const { values = [actual] } = lessonOf(world).progress.memories.question ?? {};
  const mean = values.reduce((sum, each) => sum + each, 0) / values.length;
  return [actual, mean].some((each) => Math.abs(typed - each) <= (Math.abs(each) * tolerancePercent) / 100);
}

export function lessonOf(world: World): Lesson {
  return world.state.lesson ?? refuse('this lab has no exercise');
}

function present(world: World): { lesson: Lesson; step: ExerciseStep; result: StepResult } {
  const lesson = lessonOf(world);
  const { step: index, results } = lesson.progress;
  return {
    lesson,
    step: lesson.exercise.steps[index] ?? refuse('the exercise is over'),
    result: need(results[index]),
  };
}

export type LessonAction = ActionOf<'next-step' | 'answer' | 'take-hint'>;

export function performInLesson(world: World, action: LessonAction): void {
  const { lesson, step, result } = present(world);
  if (action.do === 'next-step') {
    if (!isOver(step, result)) refuse('this step is not finished');
    beginStep(world, lesson.progress.step + 1);
  } else if (action.do === 'answer') {
    if (!step.question) refuse('this step has no question');
    if (result.answer) refuse('the question has been answered');
    result.answer = { given: action.answer, right: isRight(world, step.question, action.answer) };
  } else {
    if (lesson.exercise.exam) refuse('an exam has no hints');
    if (result.hints >= (step.hints?.length ?? 0)) refuse('there are no more hints');
    if (isOver(step, result)) refuse('this step is finished');
    result.hints++;
  }
  world.state.edits++;
  world.touch();
}

export function judgeLesson(world: World, sample: Figures): void {
  const { lesson } = world.state;
  const step = lesson?.exercise.steps[lesson.progress.step];
  if (!lesson || !step || sample.untilUs - sample.fromUs < SHORTEST_SAMPLE_US) return;
  const { progress } = lesson;
  const result = need(progress.results[progress.step]);
  const before = JSON.stringify([progress.checks, progress.kept]);
  const evidence: Evidence = { world, view: buildView(world), sample, stepStartUs: progress.startedUs };
  const verdicts = (list: string, checks: Check[] = []): Verdict[] =>
    checks.map((check, index) => judge(check, evidence, memoryOf(lesson, `${list} ${index}`)));
  progress.checks = verdicts('check', step.checks);
  progress.kept = verdicts('keep', keptIn(lesson, step));
  if (before !== JSON.stringify([progress.checks, progress.kept])) world.touch();
  const asked = step.question?.figure === undefined ? undefined : figureNow(evidence, step.question.figure);
  if (asked !== undefined) {
    const memory = memoryOf(lesson, 'question');
    memory.values = [...(memory.values ?? []), asked].slice(-SMOOTHED_SAMPLES);
  }
  // Coming back to a step cannot lose what it has earned.
  if (!hasTask(step) || (result.passedUs ?? Infinity) < progress.startedUs) return;
  const broken = progress.kept.find(({ passed }) => !passed);
  if (broken && result.breach === undefined) {
    result.breach = broken.detail;
    world.log('lesson', '', `Not kept: ${broken.text}. ${broken.detail}`, 'warning');
  }
  // What holds before a delayed fault has struck proves nothing.
  const isSetUp = !progress.due.some((each) => each.step === progress.step && each.atUs > sample.fromUs);
  const holds =
    isSetUp &&
    progress.checks.every(({ passed }) => passed) &&
    (!step.question || result.answer !== undefined);
  progress.holdingUs = holds ? progress.holdingUs + sample.untilUs - sample.fromUs : 0;
  if (
    result.passedUs !== undefined ||
    !holds ||
    progress.holdingUs < usFromPs(need(durationPs(step.hold ?? HOLD)))
  )
    return;
  result.passedUs = world.nowUs;
  world.log('lesson', '', `Step ${progress.step + 1} is passed.`);
}
