import { create } from 'zustand';
import type { ConsoleOutput } from '../../engine/console/session.ts';
import type { ConsoleStatus } from '../../engine/terminal/console-status.ts';
import { useDocument } from './document.ts';
import type { LoggedEvent } from './live.ts';
import { renamedDevice } from './lookups.ts';
import { callUpPanel, useView } from './view.ts';

const MOST_ENTRIES = 10_000;
/** One click may send several actions. */
const ONE_GESTURE_MS = 150;

export interface Transcript {
  /** The latest, oldest first. */
  entries: ConsoleOutput[];
  /** How many have come, with those since dropped. */
  count: number;
}

export interface ConsolesState {
  transcripts: ReadonlyMap<string, Transcript>;
  /** Rises when the transcripts are replaced, not added to. Terminals then draw them afresh. */
  edition: number;
  statuses: ReadonlyMap<string, ConsoleStatus>;
  /** The devices that have a tab, and the one in front. */
  tabs: string[];
  active: string | null;
  /** The terminal in front should take the keyboard as soon as it can. */
  wantsFocus: boolean;
  referenceOpen: boolean;
  /** The last change made with the mouse, if it has equivalent commands. */
  offer: LoggedEvent[];
}

export const useConsoles = create<ConsolesState>(() => ({
  transcripts: new Map(),
  edition: 0,
  statuses: new Map(),
  tabs: [],
  active: null,
  wantsFocus: false,
  referenceOpen: false,
  offer: [],
}));

let offeredAtMs = 0;

function extended(old: ConsolesState['transcripts'], entries: ConsoleOutput[]): ConsolesState['transcripts'] {
  const transcripts = new Map(old);
  for (const device of new Set(entries.map((entry) => entry.device))) {
    const added = entries.filter((entry) => entry.device === device);
    const { entries: kept = [], count = 0 } = old.get(device) ?? {};
    transcripts.set(device, {
      entries: [...kept, ...added].slice(-MOST_ENTRIES),
      count: count + added.length,
    });
  }
  return transcripts;
}

export function replaceTranscripts(entries: ConsoleOutput[], statuses: [string, ConsoleStatus][] = []): void {
  useConsoles.setState(({ edition }) => ({
    transcripts: extended(new Map(), entries),
    edition: edition + 1,
    statuses: new Map(statuses),
    offer: [],
  }));
}

export function receiveConsoles(entries: ConsoleOutput[], changed: [string, ConsoleStatus][]): void {
  if (entries.length === 0 && changed.length === 0) return;
  useConsoles.setState(({ transcripts, statuses }) => ({
    transcripts: extended(transcripts, entries),
    statuses: new Map([...statuses, ...changed]),
  }));
}

/** Offers the commands of what the user has just done, in place of an older offer. */
export function offerEquivalents(events: LoggedEvent[]): void {
  const earlier = performance.now() - offeredAtMs < ONE_GESTURE_MS ? useConsoles.getState().offer : [];
  offeredAtMs = performance.now();
  useConsoles.setState({
    offer: [...new Set([...earlier, ...events.filter(({ commands }) => commands?.length)])],
  });
}

/** What is done next is no part of the last gesture, however soon it comes. */
export function endGesture(): void {
  offeredAtMs = Number.NEGATIVE_INFINITY;
}

export function openConsole(device: string): void {
  useConsoles.setState(({ tabs }) => ({
    tabs: tabs.includes(device) ? tabs : [...tabs, device],
    active: device,
    wantsFocus: true,
  }));
  callUpPanel('console');
}

/** After a click that shows the console, typing must reach it and not set off the app's shortcuts. */
export function focusConsoleIfShown(): void {
  if (useView.getState().panels.includes('console')) useConsoles.setState({ wantsFocus: true });
}

export function closeConsole(device: string): void {
  useConsoles.setState(({ tabs, active }) => {
    const left = tabs.filter((tab) => tab !== device);
    const neighbour = left[Math.min(tabs.indexOf(device), left.length - 1)] ?? null;
    return { tabs: left, active: active === device ? neighbour : active };
  });
}

function followRename({ from, to }: { from: string; to: string }): void {
  const follow = (device: string): string => (device === from ? to : device);
  useConsoles.setState(({ tabs, active, transcripts }) => ({
    tabs: tabs.map(follow),
    active: active && follow(active),
    transcripts: new Map([...transcripts].map(([device, transcript]) => [follow(device), transcript])),
  }));
}

useDocument.subscribe(({ labId, view }, before) => {
  if (labId !== before.labId) useConsoles.setState({ tabs: [], active: null });
  if (!view || view.lab === before.view?.lab) return;
  const rename = before.view && renamedDevice(before.view.lab, view.lab);
  if (rename) followRename(rename);
  for (const device of useConsoles.getState().tabs)
    if (!Object.hasOwn(view.lab.devices, device)) closeConsole(device);
});
