import { z } from 'zod';
import { EDIT_FIELDS } from './edit.ts';
import * as f from './fields.ts';
import { hasMoreLines } from './lines.ts';
import { grouped } from './wording.ts';
import { ZONING_ACTION_FIELDS } from './zoning-schema.ts';

const script = z
  .string()
  .max(f.LIMITS.fileBytes)
  .refine(
    (text) => !hasMoreLines(text, f.MOST_SCRIPT_LINES),
    `the limit is ${grouped(f.MOST_SCRIPT_LINES)} lines`,
  );
const onPort = { port: f.portId };
const onNode = { array: f.name, node: f.volumeSettings.node };

/** The fields of each action, by its `do`. In a `set-` or `edit-` action, null removes a setting. */
const ACTION_FIELDS = {
  'start-workload': { workload: f.name },
  'stop-workload': { workload: f.name },
  'set-workload': {
    workload: f.name,
    ...f.changes(f.workloadSettings),
    transaction: f.transaction.optional(),
  },
  'set-lan': { lan: f.name, ...f.changes(f.lanSettings) },
  'link-down': onPort,
  'link-up': onPort,
  'set-link': { ...onPort, ...f.changes(f.linkSettings) },
  'set-port': { ...onPort, ...f.changes(f.portSettings) },
  'set-congestion-mode': { ...onPort, mode: f.congestionMode },
  /** Destroys credits that the port needs to send. */
  'lose-credits': { ...onPort, credits: f.credits },
  'reset-link': onPort,
  'fail-hba': onPort,
  'restore-hba': onPort,
  'fail-switch': { switch: f.name },
  'restore-switch': { switch: f.name },
  'set-device': {
    device: f.name,
    ...f.changes(f.parameterSettings),
    ...f.changes(f.switchSettings),
    ...f.changes(f.ethernetSettings),
  },
  /** The node stops, and its partner serves its volumes. */
  takeover: onNode,
  giveback: onNode,
  'set-volume': { volume: f.name, ...f.changes(f.volumeSettings), rescan: EDIT_FIELDS.rescan },
  /** The host asks its targets for their LUNs again. */
  rescan: { host: f.name },
  'migrate-vm': { vm: f.name, to: f.name },
  'cancel-migration': { vm: f.name },
  ...ZONING_ACTION_FIELDS,
  'set-alarm': { name: f.name, alarm: f.alarm.nullable() },
  'edit-lab': EDIT_FIELDS,
  console: { device: f.name, input: script },
  undo: {},
  redo: {},
  /** Starts I/O afresh from the present state, as opening a snapshot does. */
  resume: {},
  'next-step': {},
  /** From 1. The lab becomes what the exercise's solutions would have made it. */
  'go-to-step': { step: z.int().min(1).max(100) },
  answer: { answer: z.string().max(400) },
  'take-hint': {},
} as const;

type Fields = typeof ACTION_FIELDS;
export type ActionName = keyof Fields;
export type ActionOf<Name extends ActionName> = Name extends
  | 'undo'
  | 'redo'
  | 'resume'
  | 'next-step'
  | 'take-hint'
  ? { do: Name }
  : { do: Name } & z.infer<z.ZodObject<Fields[Name]>>;
export type Action = { [Name in ActionName]: ActionOf<Name> }[ActionName];
export type TimedAction = Action & { at: string };
/** In a story, `at` counts from the start of the step. */
export type StepAction = Action & { at?: string };

export const ACTION_NAMES = Object.keys(ACTION_FIELDS) as ActionName[];
/** A student's moves through an exercise. */
export const LESSON_ACTIONS: readonly ActionName[] = ['next-step', 'go-to-step', 'answer', 'take-hint'];

function actionUnion(extra: z.ZodRawShape): z.ZodType {
  const options = ACTION_NAMES.map((name) =>
    z.strictObject({ ...extra, do: z.literal(name), ...ACTION_FIELDS[name] }),
  );
  return z.discriminatedUnion('do', options as [(typeof options)[number]]);
}

export const actionSchema = actionUnion({}) as z.ZodType<Action>;
export const stepActionSchema = actionUnion({ at: f.duration.optional() }) as z.ZodType<StepAction>;
export const timedActionSchema = actionUnion({ at: f.duration }) as z.ZodType<TimedAction>;
