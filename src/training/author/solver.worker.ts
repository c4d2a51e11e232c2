// Plays an exercise's solutions away from the live lab.

import { expose } from 'comlink';
import type { Lab } from '../../../engine/lab/schema.ts';
import { labAtStep } from '../../../engine/training/authoring.ts';
import { type StepReport, verifyExercise } from '../../../engine/training/solve.ts';
import { answerWatch } from '../../worker/lifeline.ts';

const api = {
  labAtStep,
  verify: (lab: Lab, onStep: (report: StepReport) => void): StepReport[] => verifyExercise(lab, {}, onStep),
};

export type SolverApi = typeof api;

answerWatch();
expose(api);
