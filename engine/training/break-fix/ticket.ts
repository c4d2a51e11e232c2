// Break-fix: a healthy lab and a seed give a broken lab with a trouble ticket for its exercise.
import { refuse } from '../../lab/problems.ts';
import { parseLab } from '../../lab/read.ts';
import type { Lab } from '../../lab/schema.ts';
import { hashBelow } from '../../runtime/hash.ts';
import type { Exercise } from '../schema.ts';
import { type Choice, choose, devicesOf, type Planted, shuffled } from './choose.ts';
import type { Fault } from './faults/fault.ts';
import { FAULTS, faultNamed } from './faults/faults.ts';
import { personalised } from './personal.ts';
import { DIFFICULTIES, type Difficulty, MOST_NAME_LENGTH, MOST_SEED } from './schema.ts';
import { bare, type Survey, surveyOf } from './survey.ts';
import { liveActions, withFaults } from './trial.ts';
import { debriefFor, hintsFor, ticketText } from './words.ts';

const FAULT_COUNTS: Record<Difficulty, number> = { easy: 1, medium: 2, hard: 3 };
const MINUTES_A_FAULT = 10;

export interface TicketOptions {
  seed: number;
  difficulty: Difficulty;
  exam?: boolean;
  /** With one seed for a class, each name gives another ticket. */
  student?: string;
  /** A fault that the ticket must have, as `id` or `id/variant`. */
  fault?: string;
}

export interface Ticket {
  lab: Lab;
  planted: Planted[];
}

export interface Suitability {
  id: string;
  title: string;
  /** The variants that have a place in the lab. */
  variants: string[];
  needs: string;
}

function variantsOf(fault: Fault, survey: Survey): string[] {
  return [...new Set(fault.places(survey).map(({ variant }) => variant))];
}

/** Which faults have a place in a lab, and what it lacks for the others. */
export function suitability(lab: Lab): Suitability[] {
  const survey = surveyOf(bare(lab));
  return FAULTS.map((fault) => ({
    id: fault.id,
    title: fault.title,
    needs: fault.needs,
    variants: variantsOf(fault, survey),
  }));
}

function askedFor(name: string, survey: Survey): Fault {
  const [id = '', variant] = name.split('/');
  const fault = faultNamed(id);
  const variants = variantsOf(fault, survey);
  if (variants.length === 0) refuse(`${id} cannot be planted in this lab; it needs ${fault.needs}`);
  if (variant === undefined) return fault;
  if (!variants.includes(variant))
    refuse(`${name} has no place in this lab; it has room for ${variants.join(', ')}`);
  return { ...fault, places: (each) => fault.places(each).filter((place) => place.variant === variant) };
}

function chosen(survey: Survey, { difficulty, fault }: TicketOptions, salt: string): Choice {
  if (survey.uses.length === 0)
    refuse(
      'this lab has no workload that does I/O from power-on, so nobody would notice a fault; zone, map and start one',
    );
  const order = shuffled(FAULTS, salt);
  if (difficulty === 'easy') order.sort((a, b) => Number(b.easy ?? false) - Number(a.easy ?? false));
  const first = fault === undefined ? undefined : askedFor(fault, survey);
  const choice = choose(survey, order, FAULT_COUNTS[difficulty], salt, first);
  if (first && !choice)
    refuse(`${fault} has a place in this lab, but no user would notice it there; it needs ${first.needs}`);
  return choice ?? refuse('no fault shows in this lab; it needs a host whose I/O runs steadily');
}

function exerciseFor(
  broken: Lab,
  choice: Choice,
  salt: string,
): Pick<Exercise, 'steps' | 'debrief' | 'minutes'> {
  const plantings = choice.planted.map(({ planting }) => planting);
  const setUp = liveActions(plantings);
  const step = {
    title: 'Trouble ticket',
    text: ticketText(broken, choice, salt),
    ...(setUp.length > 0 && { setUp }),
    checks: (['paths', 'service', 'access'] as const).map((what) => ({ check: 'restored' as const, what })),
    keep: [{ check: 'restored' as const, what: 'bystanders' as const }],
    hints: hintsFor(choice),
    solution: plantings.flatMap(({ fix }) => fix),
    within: '20s',
    points: 10 * plantings.length,
    outcome: 'The ticket is closed.',
  };
  return { minutes: MINUTES_A_FAULT * plantings.length, steps: [step], debrief: debriefFor(choice) };
}

/** A host that is already down or slow may have to be disturbed to be mended. */
function bystandersOf(survey: Survey, { planted, symptoms, uninterrupted }: Choice): string[] {
  const plantings = planted.map(({ planting }) => planting);
  const ailing = symptoms
    .filter(({ kind }) => !['fewer-paths', 'foreign-peer', 'capacity'].includes(kind))
    .flatMap((symptom) => devicesOf(survey, symptom, plantings));
  return survey.uses.flatMap(({ workload, host }) =>
    uninterrupted.includes(workload) && !ailing.includes(host) ? workload : [],
  );
}

export function issueTicket(base: Lab, options: TicketOptions): Ticket {
  const { seed, difficulty, exam, fault } = options;
  const student = options.student?.normalize().trim().replace(/\s+/g, ' ') || undefined;
  if (!Number.isInteger(seed) || seed < 0 || seed > MOST_SEED)
    refuse(`the seed must be a whole number from 0 to ${MOST_SEED}`);
  if (!DIFFICULTIES.includes(difficulty)) refuse('the difficulty must be easy, medium or hard');
  if (student && student.length > MOST_NAME_LENGTH)
    refuse(`a student’s name has at most ${MOST_NAME_LENGTH} characters`);
  if (base.exercise?.ticket)
    refuse(
      `this is already a ticket; start from the lab that it was made from, “${base.exercise.ticket.lab}”`,
    );
  const salt = JSON.stringify([seed, difficulty, student?.toLowerCase()]);
  const survey = surveyOf(personalised(bare(base), salt));
  const choice = chosen(survey, options, salt);
  const broken = withFaults(
    survey.lab,
    choice.planted.map(({ planting }) => planting),
  );
  const title = `Ticket ${10_000 + hashBelow(salt, 90_000)}`;
  const ticket = {
    lab: base.name,
    seed,
    difficulty,
    student,
    fault,
    healthy: choice.healthy,
    bystanders: bystandersOf(survey, choice),
  };
  const exercise = { title, exam: exam || undefined, ...exerciseFor(broken, choice, salt), ticket };
  const description = `A trouble ticket${student ? ` for ${student}` : ''} in “${base.name}”.`;
  // Through JSON, so that it is the same as when read back from its file.
  const lab = parseLab(JSON.parse(JSON.stringify({ ...broken, name: title, description, exercise })));
  return { lab, planted: choice.planted };
}

/** The same lab and options always give the same ticket. */
export function breakFix(lab: Lab, options: TicketOptions): Lab {
  return issueTicket(lab, options).lab;
}

/** A student's ticket as it was issued, from the instructor's lab. Only the options are taken from the student's. */
export function rebuildTicket(baseLab: Lab, studentsLab: Lab): Lab {
  const { ticket, exam } = studentsLab.exercise ?? {};
  if (!ticket) refuse('this is not a break-fix ticket');
  if (ticket.lab !== baseLab.name)
    refuse(`this ticket was made from “${ticket.lab}”, not from “${baseLab.name}”`);
  return breakFix(baseLab, { ...ticket, exam });
}
