// Going to any step, or trying the present one again: the lab becomes what the solutions would have made it.
import { FIRST_LOGINS_PS } from '../fabric/first-logins.ts';
import { refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import type { Present } from '../runtime/resume.ts';
import { usFromPs } from '../runtime/units.ts';
import type { World } from '../runtime/world.ts';
import { lessonOf, stillDue } from './lesson.ts';
import { isOver, isSolved } from './progress.ts';
import { solveSteps } from './solve.ts';

/**
 * The latest lab's solved states, by step. It outlives a simulation because every rewind makes a new one, as does each
 * student that the grader replays. The key holds all that the states depend on, so a run is the same with it or without.
 */
let solvedStates = { key: '', byStep: new Map<number, Present>() };

function solvedState(lab: Lab, seed: number, index: number): Present {
  const key = JSON.stringify([seed, lab]);
  if (solvedStates.key !== key) solvedStates = { key, byStep: new Map() };
  const { byStep } = solvedStates;
  const known = byStep.get(index);
  if (known) return structuredClone(known);
  const solved = solveSteps(lab, index, { seed });
  // The first step begins at power-on, before any switch has shared its zoning.
  if (index === 0) solved.advanceTo(FIRST_LOGINS_PS);
  const { present } = solved.save();
  byStep.set(index, present);
  return structuredClone(present);
}

/** The state to resume from, with the student's own results. Steps count from 0. */
export function presentAtStep(world: World, index: number): Present {
  const { lab, exercise, progress } = lessonOf(world);
  if (!exercise.steps[index])
    refuse(`there is no step ${index + 1}; the exercise has ${exercise.steps.length}`);
  const skips = exercise.steps
    .slice(0, index)
    .some((each, at) => !isOver(each, progress.results[at] ?? { hints: 0 }));
  if (exercise.exam && skips) refuse('an exam’s steps are taken in order');
  if (exercise.exam && progress.step >= exercise.steps.length) refuse('the exam is over');
  const present = solvedState(lab, world.state.seed, index);
  const shiftUs = world.nowUs - usFromPs(present.atPs);
  const due = (present.lesson ? stillDue(present.lesson.progress, usFromPs(present.atPs)) : []).map(
    (each) => ({ ...each, atUs: each.atUs + shiftUs }),
  );
  const results = structuredClone(progress.results);
  const result = results[index];
  // What has been earned stays, and so does the cost of hints.
  if (result && !isSolved(result)) results[index] = { hints: result.hints, answer: result.answer };
  const migrations = present.migrations.map(({ startUs, endUs, ...rest }) => ({
    ...rest,
    startUs: Math.max(0, startUs + shiftUs),
    endUs: endUs === undefined ? undefined : Math.max(0, endUs + shiftUs),
  }));
  const written = { exercise: lab.exercise };
  const labs = { lab: { ...present.lab, ...written }, authored: { ...present.authored, ...written } };
  return {
    ...present,
    ...labs,
    atPs: world.nowPs,
    migrations,
    lesson: { lab, progress: { ...progress, results, due, memories: {}, renames: [] } },
  };
}
