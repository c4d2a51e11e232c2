// Chooses a ticket's faults. Each is tried in the simulator, alone and with the others, before it is kept.
import { hash64 } from '../../runtime/hash.ts';
import { Simulation } from '../../runtime/simulation.ts';
import { type Fault, JOB, type Planting } from './faults/fault.ts';
import type { Standing } from './schema.ts';
import type { Symptom } from './standing.ts';
import { measure, type Survey } from './survey.ts';
import { type Repair, repair, trial, withBackground } from './trial.ts';

const TRIES_FOR_A_FAULT = 6;
/** Once there is one fault, a lab too small for more is not searched for long. */
const TRIES_FOR_MORE = 12;

export interface Planted {
  fault: Fault;
  planting: Planting;
  /** The one that the ticket reports. */
  symptom: Symptom;
  /** The devices that feel it. */
  hurt: string[];
}

export interface Choice extends Repair {
  planted: Planted[];
  healthy: Standing;
  symptoms: Symptom[];
}

export function shuffled<Item>(items: readonly Item[], salt: string): Item[] {
  return items
    .map((item, index) => ({ item, rank: hash64(`${salt} ${index}`) }))
    .sort((a, b) => Number(a.rank - b.rank))
    .map(({ item }) => item);
}

/** Variants take turns, so that one with few places is as likely as one with many. */
function inTurn(places: Planting[], salt: string): Planting[] {
  const variants = shuffled([...new Set(places.map(({ variant }) => variant))], `${salt} variants`);
  const rows = variants.map((name) =>
    shuffled(
      places.filter(({ variant }) => variant === name),
      salt,
    ),
  );
  return Array.from({ length: TRIES_FOR_A_FAULT }, (_, turn) =>
    rows.flatMap((row) => row[turn] ?? []),
  ).flat();
}

export function devicesOf({ lab }: Survey, { kind, subject }: Symptom, plantings: Planting[]): string[] {
  const [first = '', second] = subject.split(':');
  if (kind === 'corruption') return [];
  if (second === undefined) {
    const { host, vm = '' } = withBackground(lab, plantings).workloads[first] ?? {};
    return [host ?? lab.vms[vm]?.host ?? ''];
  }
  return kind === 'foreign-peer' || kind === 'capacity' ? [first, second] : [first];
}

class Chooser {
  choice?: Choice;
  private readonly references = new Map<string, Standing>();

  constructor(
    private readonly survey: Survey,
    private readonly salt: string,
  ) {
    this.references.set('[]', survey.standing);
  }

  get planted(): Planted[] {
    return this.choice?.planted ?? [];
  }

  private healthyWith(plantings: Planting[]): Standing {
    const key = JSON.stringify(plantings.flatMap(({ background }) => background?.actions ?? []));
    const standing =
      this.references.get(key) ??
      measure(new Simulation(withBackground(this.survey.lab, plantings))).standing;
    this.references.set(key, standing);
    return standing;
  }

  /** One of the worst kind. */
  private reported(symptoms: Symptom[], planting: Planting): Symptom | undefined {
    const pool = symptoms.filter(
      (each) =>
        each.kind !== 'corruption' &&
        (planting.feltAs?.includes(each.kind) ?? true) &&
        devicesOf(this.survey, each, [planting])[0] !== planting.culprit,
    );
    return shuffled(
      pool.filter(({ kind }) => kind === pool[0]?.kind),
      this.salt,
    )[0];
  }

  isFree({ at }: Planting): boolean {
    const taken = this.planted.flatMap(({ planting, hurt }) => [...planting.at, ...hurt]);
    const owners = (ids: string[]): string[] => ids.map((id) => id.split(':')[0] ?? '');
    const overlaps = (a: string[], b: string[]): boolean => a.some((id) => b.includes(id));
    return !overlaps([...at, ...owners(at)], taken) && !overlaps(at, owners(taken));
  }

  /** Faults hurt different devices, so that none hides another and each has a complaint of its own. */
  add(fault: Fault, planting: Planting): boolean {
    const { lab } = this.survey;
    const alone = trial(lab, [planting], this.healthyWith([planting]));
    const symptom = alone && this.reported(alone.symptoms, planting);
    if (!alone || !symptom) return false;
    const hurt = [...new Set(alone.symptoms.flatMap((each) => devicesOf(this.survey, each, [planting])))];
    if (this.planted.some((other) => other.hurt.some((name) => hurt.includes(name)))) return false;
    const all = [...this.planted, { fault, planting, symptom, hurt }];
    const plantings = all.map((each) => each.planting);
    const healthy = this.healthyWith(plantings);
    const together = all.length === 1 ? alone : trial(lab, plantings, healthy);
    const planted = all.flatMap((each) => {
      const { kind, subject } = each.symptom;
      const still = together?.symptoms.find((other) => other.kind === kind && other.subject === subject);
      return still ? { ...each, symptom: still } : [];
    });
    const repaired = together && planted.length === all.length && repair(together, plantings, healthy);
    if (repaired) this.choice = { ...repaired, planted, healthy, symptoms: together.symptoms };
    return Boolean(repaired);
  }
}

/** Up to `count` of the faults, tried in the order given. With a required one, it is that and others, or none. */
export function choose(
  survey: Survey,
  faults: Fault[],
  count: number,
  salt: string,
  required?: Fault,
): Choice | undefined {
  const chooser = new Chooser(survey, salt);
  let triesLeft = TRIES_FOR_MORE;
  for (const fault of required ? [required, ...faults.filter(({ id }) => id !== required.id)] : faults) {
    if (chooser.planted.length === count || triesLeft <= 0) break;
    // A job is costly to simulate, and every later trial would carry it, so it comes last.
    const mayHaveJob = chooser.planted.length === count - 1 || fault === required;
    const free = fault
      .places(survey)
      .filter((each) => chooser.isFree(each) && (mayHaveJob || !each.at.includes(JOB)));
    const places = inTurn(free, `${salt} ${fault.id}`);
    for (const planting of places.slice(0, chooser.choice ? 2 : TRIES_FOR_A_FAULT)) {
      if (chooser.add(fault, planting)) break;
      if (chooser.choice) triesLeft--;
    }
    if (required && !chooser.choice) break;
  }
  return chooser.choice;
}
