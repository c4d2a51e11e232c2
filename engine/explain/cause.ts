// Making causes, and merging those that several chains have found.
import { equivalentsOf } from '../console/dialects.ts';
import type { Action } from '../lab/actions.ts';
import type { Device, Port, Volume } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import type { Cause, CauseKind, DeviceCommands, Subject } from './types.ts';

type Thing = Port | Device | Volume;

export interface CauseParts {
  text: string;
  fix: string;
  actions?: Action[];
  reveal?: DeviceCommands[][];
  also?: (Thing | string)[];
  severity?: Cause['severity'];
}

function subjectOf(thing: Thing): Subject {
  if ('peer' in thing) return { kind: 'port', id: thing.id };
  return { kind: 'kind' in thing ? 'device' : 'volume', id: thing.name };
}

/** A port brings in its device, and the port and device at the other end of its cable. */
function idsOf(thing: Thing | string): string[] {
  if (typeof thing === 'string') return [thing];
  if (!('peer' in thing)) return [thing.name];
  return [thing.id, thing.device.name, thing.peer, thing.peer.slice(0, thing.peer.indexOf(':'))];
}

function byDevice(commands: DeviceCommands[]): DeviceCommands[] {
  const lines = new Map<string, string[]>();
  for (const each of commands) lines.set(each.device, [...(lines.get(each.device) ?? []), ...each.lines]);
  return [...lines].map(([device, all]) => ({ device, lines: [...new Set(all)] }));
}

export function cause(kind: CauseKind, about: Thing | Subject, parts: CauseParts): Cause {
  const { text, fix, actions = [], reveal = [], also = [], severity = 'fault' } = parts;
  const isThing = 'name' in about;
  return {
    kind,
    severity,
    subject: isThing ? subjectOf(about) : about,
    concerns: [...new Set([isThing ? about : about.id, ...also].flatMap(idsOf))],
    text,
    reveal: byDevice(reveal.flat()),
    fix: { text: fix, actions, commands: [] },
  };
}

const SEVERITIES: Cause['severity'][] = ['fault', 'risk', 'limit'];

/** One of each, the gravest first, and otherwise in the order given. */
export function distinct(causes: Cause[]): Cause[] {
  const merged = new Map<string, { first: Cause; concerns: Set<string> }>();
  for (const each of causes.toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  )) {
    const { kind, subject, fix, text } = each;
    const key = `${kind} ${subject.id} ${fix.actions.length > 0 ? JSON.stringify(fix.actions) : text}`;
    const entry = merged.get(key) ?? { first: each, concerns: new Set() };
    for (const id of each.concerns) entry.concerns.add(id);
    merged.set(key, entry);
  }
  return [...merged.values()].map(({ first, concerns }) => ({ ...first, concerns: [...concerns] }));
}

/** Left until a cause is to be shown, since most that are made are duplicates. Half a fix is not offered. */
export function addFixCommands(world: World, { fix }: Cause): void {
  const commands = fix.actions.map((action) =>
    action.do === 'console'
      ? [{ device: action.device, lines: action.input.split('\n') }]
      : equivalentsOf(world, action),
  );
  fix.commands = commands.every((each) => each.length > 0) ? commands.flat() : [];
}

export const percentText = (percent: number): string =>
  percent > 0 && percent < 1 ? 'under 1%' : `${Math.round(percent)}%`;
