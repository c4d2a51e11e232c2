// Plays an exercise's own solutions: to verify it, and to bring a student to any of its steps.

import type { StepAction } from '../lab/actions.ts';
import { durationPs } from '../lab/fields.ts';
import { InputError, refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import { SAMPLE_PS, Simulation, type SimulationOptions } from '../runtime/simulation.ts';
import { psFromUs } from '../runtime/units.ts';
import { need } from '../runtime/world.ts';
import { figureNow } from './checks.ts';
import { withNames, withNamesIn } from './names.ts';
import { hasTask, isSolved, type Progress } from './progress.ts';
import type { Exercise, ExerciseStep } from './schema.ts';

const WITHIN = '5s';
/** A student takes at least this long to read a step, in which its set-up takes hold. */
const READING_PS = 200_000_000_000n;
/** How long a step is left alone, to see that it does not solve itself. */
const IDLE = '1500ms';

export interface Attempt {
  solved: boolean;
  /** What went wrong, when it was not solved. */
  reason?: string;
}

function lessonIn(simulation: Simulation): { exercise: Exercise; progress: Progress; step: ExerciseStep } {
  const { exercise, progress } =
    simulation.inspect(({ state }) => state.lesson) ?? refuse('this lab has no exercise');
  return { exercise, progress, step: need(exercise.steps[progress.step]) };
}

function answerRightly(simulation: Simulation): void {
  const { step, progress } = lessonIn(simulation);
  if (!step.question || progress.results[progress.step]?.answer) return;
  const { answer, equals, figure } = step.question;
  const view = simulation.view();
  const sample = simulation.inspect(({ state }) => state.lastSample);
  const measured = sample && figure !== undefined ? figureNow({ view, sample }, figure) : undefined;
  simulation.apply({ do: 'answer', answer: String(answer ?? measured ?? withNames(view, equals ?? '')) });
}

/** Answers the present step's question, does the actions, and waits for the verdict. */
export function attemptStep(
  simulation: Simulation,
  actions: readonly StepAction[],
  within?: string,
): Attempt {
  const { step, progress } = lessonIn(simulation);
  const result = need(progress.results[progress.step]);
  simulation.advanceTo(simulation.nowPs + READING_PS);
  const startPs = simulation.nowPs;
  try {
    answerRightly(simulation);
    const timed = actions.map(({ at = '0s', ...action }) => ({
      atPs: startPs + need(durationPs(at)),
      action,
    }));
    for (const { atPs, action } of timed.sort((a, b) => Number(a.atPs - b.atPs))) {
      // It would play the solutions, and so itself, without end.
      if (action.do === 'go-to-step') refuse('a solution cannot go to a step');
      simulation.advanceTo(atPs);
      simulation.apply(withNamesIn(simulation.view(), action));
    }
  } catch (error) {
    if (error instanceof InputError) return { solved: false, reason: `It was refused: ${error.message}` };
    throw error;
  }
  if (!hasTask(step)) return { solved: true };
  const setUpUs = Math.max(simulation.nowUs, ...progress.due.map(({ atUs }) => atUs));
  const endPs = psFromUs(setUpUs) + need(durationPs(within ?? step.within ?? WITHIN));
  while (result.passedUs === undefined && simulation.nowPs < endPs)
    simulation.advanceTo(simulation.nowPs + SAMPLE_PS);
  if (isSolved(result)) return { solved: true };
  const unmet = progress.checks.find(({ passed }) => !passed);
  return {
    solved: false,
    reason:
      result.breach ??
      (unmet ? `Not met: ${unmet.text}. ${unmet.detail}` : 'Its checks did not hold for long enough.'),
  };
}

/** The lab with so many steps solved, and the next not yet begun. */
export function solveSteps(lab: Lab, count: number, options?: SimulationOptions): Simulation {
  const simulation = new Simulation(count > 0 ? lab : { ...lab, exercise: undefined }, options);
  for (const [at, { solution = [] }] of (lab.exercise?.steps.slice(0, count) ?? []).entries()) {
    if (at > 0) simulation.apply({ do: 'next-step' });
    const { solved, reason } = attemptStep(simulation, solution);
    if (!solved && solution.length === 0)
      refuse(`this copy of the exercise has no solution to step ${at + 1}; go back to step 1 to try again`);
    if (!solved) refuse(`the exercise's solution to step ${at + 1} does not work. ${reason}`);
  }
  return simulation;
}

/** The lab as that step begins, the earlier ones solved. Steps count from 0. */
export function playTo(lab: Lab, index: number, options?: SimulationOptions): Simulation {
  if (index === 0) return new Simulation(lab, options);
  const simulation = solveSteps(lab, index, options);
  simulation.apply({ do: 'next-step' });
  return simulation;
}

export interface StepReport {
  title: string;
  /** Absent for a sound step. */
  problem?: string;
}

/** Each step with checks must start unsolved, and its solution must solve it. Stops at the first that cannot be solved. */
export function verifyExercise(
  lab: Lab,
  options?: SimulationOptions,
  onStep?: (report: StepReport) => void,
): StepReport[] {
  const simulation = new Simulation(lab, options);
  const reports: StepReport[] = [];
  for (const step of (lab.exercise ?? refuse('this lab has no exercise')).steps) {
    const { title, solution = [] } = step;
    // A step with no solution is one of waiting and watching.
    const unaided =
      hasTask(step) &&
      solution.length > 0 &&
      attemptStep(Simulation.restore(simulation.checkpoint()), [], IDLE).solved;
    const { solved, reason } = attemptStep(simulation, solution);
    const problem = !solved
      ? `Its solution does not pass. ${reason}`
      : unaided
        ? 'It passes with nothing done.'
        : undefined;
    reports.push({ title, problem });
    onStep?.({ title, problem });
    if (!solved) break;
    simulation.apply({ do: 'next-step' });
  }
  return reports;
}
