// The `exercise` key of a lab file.
import { z } from 'zod';
import { stepActionSchema } from '../lab/actions.ts';
import * as f from '../lab/fields.ts';
import { ASPECTS, ticketSchema } from './break-fix/schema.ts';

/** A device, a port or a virtual port. */
const party = z.string().min(1).max(300);
/** Any volume that fits will do, so a student may name theirs as they like. */
const storage = { volume: f.name.optional(), array: f.name.optional(), protocol: f.protocol.optional() };

/** The fields of each check, by its `check`. Each judges what the simulation does, and none how it was asked to. */
export const CHECK_FIELDS = {
  reaches: {
    host: f.name,
    ...storage,
    leastGib: z.number().min(0).optional(),
    paths: z.int().min(1).max(1024).optional(),
    fabrics: z.int().min(1).max(16).optional(),
    /** One of the paths is optimized. */
    optimized: z.boolean().optional(),
  },
  'cannot-reach': { host: f.name, ...storage, leastGib: z.number().min(0).optional() },
  zoned: { between: z.tuple([party, party]) },
  isolated: { between: z.tuple([party, party]) },
  'same-fabric': { between: z.tuple([party, party]) },
  'separate-fabrics': { between: z.tuple([party, party]) },
  'distinct-domains': { between: z.tuple([f.name, f.name]) },
  committed: {},
  link: { port: f.portId, state: z.enum(['up', 'down', 'segmented']) },
  feature: { port: f.portId, feature: z.enum(['nvme', 'dcbx', 'pfc', 'quarantine']), active: z.boolean() },
  /** Only in a break-fix ticket, which records how the healthy lab stood. */
  restored: { what: z.enum(ASPECTS) },
  running: { workload: f.name },
  undisturbed: { workload: f.name, stallMs: z.number().min(100).max(1e6).optional() },
  figure: {
    figure: z.string().max(400),
    above: z.number().optional(),
    below: z.number().optional(),
    over: f.duration.optional(),
  },
  vm: { vm: f.name, ...storage },
  alert: { raised: z.boolean(), culprit: f.portId.optional() },
  event: { kind: z.string().max(40), subject: z.string().max(300).optional() },
  unchanged: {
    workload: f.name.optional(),
    device: f.name.optional(),
    volume: f.name.optional(),
    link: f.portId.optional(),
    /** The settings that the student may change. */
    except: z.array(z.string().max(40)).max(20).optional(),
  },
} as const;

type Fields = typeof CHECK_FIELDS;
export type CheckName = keyof Fields;
export type CheckOf<Name extends CheckName> = { check: Name; text?: string } & (Name extends 'committed'
  ? unknown
  : z.infer<z.ZodObject<Fields[Name]>>);
export type Check = { [Name in CheckName]: CheckOf<Name> }[CheckName];

const CHECK_NAMES = Object.keys(CHECK_FIELDS) as CheckName[];

const checkOptions = CHECK_NAMES.map((name) =>
  z.strictObject({ check: z.literal(name), text: z.string().max(300).optional(), ...CHECK_FIELDS[name] }),
);
export const checkSchema = z.discriminatedUnion(
  'check',
  checkOptions as [(typeof checkOptions)[number]],
) as z.ZodType<Check>;

const prose = z.string().max(4000);
const checks = z.array(checkSchema).max(200).optional();

/** It has `choices` and `answer`, or `equals`, or `figure`. */
const question = z.strictObject({
  ask: prose,
  choices: z.array(z.string().min(1).max(400)).min(2).max(8).optional(),
  /** The right choice, from 1. */
  answer: z.int().min(1).max(8).optional(),
  /** A typed answer, which may be a name in braces such as {wwpn db1:p0}. */
  equals: z.string().min(1).max(400).optional(),
  /** A typed number, judged against the simulation. */
  figure: z.string().max(400).optional(),
  tolerancePercent: f.percent.optional(),
  /** Shown once the step is over. */
  explain: prose.optional(),
  points: z.number().min(0).max(1000).optional(),
});

const step = z.strictObject({
  title: z.string().min(1).max(120),
  text: prose.optional(),
  /** Done to the lab as the step begins. */
  setUp: z.array(stepActionSchema).optional(),
  /** Asked first: the checks wait for its answer. */
  question: question.optional(),
  /** The step is passed once all of them have held together for `hold`. */
  checks,
  hold: f.duration.optional(),
  /** If one of these fails at any time, the step earns nothing until it is tried again. */
  keep: checks,
  hints: z.array(prose).max(10).optional(),
  solution: z.array(stepActionSchema).optional(),
  /** How long the solution may take. */
  within: f.duration.optional(),
  /** Shown once the step is passed. */
  outcome: prose.optional(),
  points: z.number().min(0).max(1000).optional(),
  /** The bottom panel to bring forward. */
  panel: z.string().max(40).optional(),
});

export const exerciseSchema = z.strictObject({
  /** Set by Save when edits have left it naming what the lab lacks. */
  draft: z.boolean().optional(),
  title: z.string().max(200).optional(),
  /** Its place in the course, from 1. */
  lesson: z.int().min(1).max(1000).optional(),
  minutes: z.int().min(1).max(1000).optional(),
  objectives: z.array(z.string().max(400)).max(20).optional(),
  /** No hints, explainers or jumping ahead. */
  exam: z.boolean().optional(),
  /** As a step's, in every step. */
  keep: checks,
  steps: z.array(step).min(1).max(100),
  /** Shown at the end. */
  debrief: z.string().max(20_000).optional(),
  /** Written by break-fix. */
  ticket: ticketSchema.optional(),
});

export type Exercise = z.infer<typeof exerciseSchema>;
export type ExerciseStep = z.infer<typeof step>;
export type Question = z.infer<typeof question>;
