// Scores a student's snapshot. Only its actions are trusted: they are replayed against the instructor's lab.
import { editBetween } from '../lab/edit.ts';
import { InputError, refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import { counted } from '../runtime/phrases.ts';
import { SAMPLE_PS, type SavedRun, Simulation } from '../runtime/simulation.ts';
import { usFromPs } from '../runtime/units.ts';
import { readSnapshot } from '../snapshot/read.ts';
import { engineName, otherEngines, type Snapshot } from '../snapshot/snapshot.ts';
import { rebuildTicket } from './break-fix/ticket.ts';
import { lessonOf } from './lesson.ts';
import { hasTask, type Score, scoreOf, stepScore } from './progress.ts';
import { withoutSolutions } from './students-copy.ts';

/** Work is counted in frame hops, so that a file gets the same row on any machine. */
const HOPS_PER_SECOND = 4_000_000;
const HOPS_PER_POLL = 2000;
const HOPS_PER_POLLED_PORT = 150;
const HOPS_PER_ACTION = 20_000;
const HOPS_PER_JUMP = 400_000;
const HOPS_PER_TYPED_CHARACTER = 100;
const LONGEST_NAME = 200;

export interface GradeJob {
  file: string;
  bytes: Uint8Array;
  /** The instructor's lab, or else the bundled ones by name. */
  against: { lab: Lab } | { bundled: Record<string, Lab> };
  budgetSeconds: number;
}

export interface StepGrade extends Score {
  title: string;
  hints: number;
  breach?: string;
}

export interface Grade extends Partial<Score> {
  student: string;
  file: string;
  status: 'graded' | 'incomplete' | 'failed';
  exercise?: string;
  steps: StepGrade[];
  notes: string[];
}

const nameOfFile = (file: string): string => file.replace(/^.*[\\/]|\.labsnap$/gi, '');

export function failedGrade(file: string, error: unknown): Grade {
  const [problem] = error instanceof InputError ? error.problems : [];
  const reason = problem?.message ?? (error instanceof Error ? error.message : String(error));
  return { student: nameOfFile(file), file, status: 'failed', steps: [], notes: [`Not graded: ${reason}`] };
}

const titleOf = ({ exercise, name }: Lab): string => exercise?.title ?? name;

function bundledFor(theirs: Lab, bundled: Record<string, Lab>, notes: string[]): Lab {
  const ticket = theirs.exercise?.ticket;
  const [name, lab] =
    Object.entries(bundled).find(([, each]) =>
      ticket ? each.name === ticket.lab : each.exercise && titleOf(each) === titleOf(theirs),
    ) ??
    refuse(`no bundled lesson is called “${ticket?.lab ?? titleOf(theirs)}”; name your lab with --exercise`);
  notes.push(`Matched to the bundled lab ${name}.`);
  return lab;
}

function instructorsLab(theirs: Lab, against: GradeJob['against'], notes: string[]): Lab {
  const base = 'lab' in against ? against.lab : bundledFor(theirs, against.bundled, notes);
  const ticket = theirs.exercise?.ticket;
  if (!ticket || base.exercise?.ticket)
    return base.exercise ? base : refuse(`“${base.name}” has no exercise, and this is no break-fix ticket`);
  const lab = rebuildTicket(base, theirs);
  // These are the student's word, for the instructor to hold against what was issued.
  const options = [`seed ${ticket.seed}`, ticket.difficulty, ticket.fault, lab.exercise?.exam && 'exam'];
  notes.push(
    `Ticket${ticket.student ? ` for ${ticket.student}` : ''}: ${options.filter(Boolean).join(', ')}.`,
  );
  return lab;
}

class Replay {
  readonly simulation: Simulation;
  readonly refusals: string[] = [];

  constructor(
    lab: Lab,
    private hopsLeft: number,
  ) {
    this.simulation = new Simulation(lab);
  }

  /** False if the budget ran out first. */
  play({ log, present }: SavedRun): boolean {
    for (const { atPs, action } of log) {
      this.hopsLeft -= action.do === 'go-to-step' || action.do === 'resume' ? HOPS_PER_JUMP : HOPS_PER_ACTION;
      if (action.do === 'console') this.hopsLeft -= action.input.length * HOPS_PER_TYPED_CHARACTER;
      if (!this.runTo(atPs) || this.hopsLeft < 0) return false;
      try {
        this.simulation.apply(action);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.refusals.push(`${action.do} at ${secondsText(atPs)}: ${error.problems[0]?.message}`);
      }
    }
    const { exercise, progress } = this.simulation.inspect(lessonOf);
    const step = exercise.steps[progress.step];
    // With no task open, waiting changes no points.
    return !step || !hasTask(step) || this.runTo(present.atPs);
  }

  private runTo(untilPs: bigint): boolean {
    const { simulation } = this;
    while (simulation.nowPs < untilPs) {
      if (this.hopsLeft < 0) return false;
      const [before, nextPs] = [simulation.counts.frameHops, simulation.nowPs + SAMPLE_PS];
      simulation.advanceTo(nextPs < untilPs ? nextPs : untilPs);
      simulation.takeSamples();
      simulation.takeConsoleOutput();
      const ports = simulation.inspect(({ state }) => state.ports.size);
      this.hopsLeft -= simulation.counts.frameHops - before + HOPS_PER_POLL + ports * HOPS_PER_POLLED_PORT;
    }
    return true;
  }
}

const secondsText = (atPs: bigint): string => `${(usFromPs(atPs) / 1e6).toFixed(1)} s`;

function differences(lab: Lab, snapshot: Snapshot): string[] {
  const { lab: theirs, seed, saved } = snapshot;
  const zoned = ({ zones, zoning }: Lab): string => JSON.stringify([zones, zoning]);
  const edit = editBetween({ ...withoutSolutions(lab), seed }, { ...withoutSolutions(theirs), seed });
  const parts = [...Object.keys(edit), ...(zoned(lab) === zoned(theirs) ? [] : ['zoning'])];
  return [
    parts.length > 0 && `Its starting lab differs from yours in: ${parts.join(', ')}.`,
    seed !== lab.seed && `It ran with seed ${seed}, and was replayed with ${lab.seed}.`,
    saved.log.some(({ action }) => action.do === 'edit-lab' && action.exercise !== undefined) &&
      'The student edited the exercise, which changes nothing here.',
    ...otherEngines(snapshot).map(
      (engine) => `It was made by engine ${engineName(engine)}, whose figures may differ.`,
    ),
  ].filter((note) => note !== false);
}

function graded(snapshot: Snapshot, { against, budgetSeconds }: GradeJob): Omit<Grade, 'student' | 'file'> {
  const notes: string[] = [];
  const lab = instructorsLab(snapshot.lab, against, notes);
  notes.push(...differences(lab, snapshot));
  const replay = new Replay(lab, budgetSeconds * HOPS_PER_SECOND);
  const finished = replay.play(snapshot.saved);
  const { simulation, refusals } = replay;
  const { exercise, progress } = simulation.inspect(lessonOf);
  const score = scoreOf(exercise, progress);
  const stored = snapshot.saved.present.lesson;
  const claimed = stored?.lab.exercise && scoreOf(stored.lab.exercise, stored.progress).points;
  if (refusals.length > 0) notes.push(`${counted(refusals.length, 'action')} refused, first ${refusals[0]}.`);
  if (!finished)
    notes.push(
      `The replay stopped at ${secondsText(simulation.nowPs)} of ${secondsText(snapshot.saved.present.atPs)}; raise --budget to go further.`,
    );
  else if (claimed !== undefined && claimed !== score.points)
    notes.push(`The file claims ${counted(claimed, 'point')}, which the replay does not give.`);
  const steps = exercise.steps.map((step, at): StepGrade => {
    const result = progress.results[at];
    return {
      title: step.title,
      ...stepScore(step, result),
      hints: result?.hints ?? 0,
      breach: result?.breach,
    };
  });
  return { status: finished ? 'graded' : 'incomplete', exercise: titleOf(lab), ...score, steps, notes };
}

/** Never throws: a file that cannot be graded gets a row that says why. */
export function gradeSnapshot(job: GradeJob): Grade {
  const { file, bytes } = job;
  let student = nameOfFile(file);
  try {
    const snapshot = readSnapshot(bytes, file);
    const given = snapshot.extras.student;
    if (typeof given === 'string' && given.trim()) student = given.trim().slice(0, LONGEST_NAME);
    return { student, file, ...graded(snapshot, job) };
  } catch (error) {
    return { ...failedGrade(file, error), student };
  }
}
