// What a worker can be asked to do. Jobs and replies are plain data.

import { type Measurement, measure, type PointJob } from '../analysis/point.ts';
import type { ExperimentResult } from '../analysis/reproduce/claim.ts';
import { runExperiment } from '../analysis/reproduce/experiments.ts';
import { InputError, type Problem } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import { faultText } from '../runtime/fault.ts';
import { type Grade, type GradeJob, gradeSnapshot } from '../training/grade.ts';

export type Job =
  | { kind: 'point'; job: PointJob }
  | { kind: 'grade'; job: GradeJob }
  | { kind: 'experiment'; id: string; lab: Lab; seed: number };

export type JobResult<Of extends Job = Job> = {
  point: Measurement;
  grade: Grade;
  experiment: ExperimentResult;
}[Of['kind']];

/** An error loses its class on the way between threads, so bad input is told apart by its problems. */
export type Reply = { result: JobResult } | { error: string; problems?: Problem[] };

export function runJob(job: Job): JobResult {
  if (job.kind === 'grade') return gradeSnapshot(job.job);
  return job.kind === 'point' ? measure(job.job) : runExperiment(job.id, job.lab, job.seed);
}

export function replyTo(job: Job): Reply {
  try {
    return { result: runJob(job) };
  } catch (error) {
    if (error instanceof InputError) return { error: error.message, problems: error.problems };
    return { error: faultText(error) };
  }
}
