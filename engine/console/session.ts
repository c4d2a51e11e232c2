// A console's state. It is plain data within the simulation's, so it rewinds and replays with the rest.
import { type ConsoleName, consoleOf } from '../catalog/consoles.ts';
import type { Device } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import type { Place } from './dialect.ts';
import { dialectOf } from './dialects.ts';
import type { Pipeline } from './parsing/words.ts';

export interface TypedLine {
  text: string;
  /** Not by the lab's timeline. */
  byUser: boolean;
}

/** One command of a line, from when it is read until it ends. */
export interface Job extends TypedLine {
  pipeline: Pipeline;
  started: boolean;
  answers: string[];
  question?: string;
  carry?: unknown;
}

export interface ConsoleSession {
  mode: string;
  memory: Record<string, object>;
  typedAhead: TypedLine[];
  jobs: Job[];
  /** Set while the first job waits for simulated time. */
  timer?: number;
}

export interface ConsoleOutput {
  device: string;
  atUs: number;
  /** An echo is the prompt and the line, as the line starts to run. */
  kind: 'echo' | 'output';
  text: string;
}

export interface ConsoleState {
  dialect: ConsoleName;
  title: string;
  banner: string[];
  /** While it asks, the question. */
  prompt: string;
  busy: boolean;
  asking: boolean;
}

/** Output that nobody takes is dropped, oldest first. */
const KEPT_OUTPUTS = 100_000;

export function newSession(): ConsoleSession {
  return { mode: '', memory: {}, typedAhead: [], jobs: [] };
}

export function placeOf(world: World, device: Device, session: ConsoleSession): Place {
  return {
    world,
    device,
    mode: session.mode,
    memory<Data extends object>(key: string, make: () => Data): Data {
      session.memory[key] ??= make();
      return session.memory[key] as Data;
    },
  };
}

/** For prompts and completion, which are not logged, and so must leave no trace. */
export function placeToLook(world: World, name: string): Place {
  const session = world.state.consoles.get(name) ?? newSession();
  const copies = new Map<string, object>();
  return {
    ...placeOf(world, need(world.state.devices.get(name)), session),
    memory<Data extends object>(key: string, make: () => Data): Data {
      if (!copies.has(key))
        copies.set(key, session.memory[key] ? structuredClone(session.memory[key]) : make());
      return copies.get(key) as Data;
    },
  };
}

/** A name with an escape sequence or a direction override in it must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function emit(world: World, device: string, kind: ConsoleOutput['kind'], text: string): void {
  const { consoleOutput } = world.state;
  if (consoleOutput.length >= KEPT_OUTPUTS) consoleOutput.splice(0, KEPT_OUTPUTS / 10);
  consoleOutput.push({ device, atUs: world.nowUs, kind, text: printable(text) });
}

export function consoleState(world: World, name: string): ConsoleState {
  const place = placeToLook(world, name);
  const dialect = dialectOf(place.device);
  const session = world.state.consoles.get(name);
  const question = session?.jobs[0]?.question;
  return {
    dialect: consoleOf(place.device.model),
    title: dialect.title,
    banner: dialect.banner(place).map(printable),
    prompt: printable(question ?? dialect.prompt(place)),
    busy: session?.timer !== undefined,
    asking: question !== undefined,
  };
}
