// The page's end of side-run.ts. While a story's run is on show, commands go to it, but Save still reads the user's.

import { transfer } from 'comlink';
import { keptUntilUs } from '../../engine/history/past.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import type { LoggedAction } from '../../engine/runtime/state.ts';
import type { Stage } from '../../engine/story/play.ts';
import { useFocus } from '../alerts/focus.ts';
import { useChartSettings } from '../charts/settings.ts';
import { showBatch } from '../state/batches.ts';
import { replaceTranscripts, useConsoles } from '../state/consoles.ts';
import { useDocument } from '../state/document.ts';
import { advance, applyAction, callEngine, pause } from '../state/engine.ts';
import { useLive } from '../state/live.ts';
import { useRecovery } from '../state/recovery.ts';
import { RunRecord } from '../state/run-record.ts';
import { useTimeline } from '../state/timeline.ts';
import { useToasts } from '../state/toasts.ts';
import { useView } from '../state/view.ts';
import { useStudies } from '../studies/state.ts';
import type { WorkerMessage } from '../worker/protocol.ts';
import { usePresent } from './state.ts';

/** Side runs count down from 0, apart from the user's. */
let lastRunId = 0;
let side: { port: MessagePort; record: RunRecord; waiting: (() => void)[] } | undefined;
let restore: (() => void) | undefined;

export const isAside = (): boolean => restore !== undefined;
export const isSideRun = (runId: number): boolean => runId < 0;

function rememberScreen(): () => void {
  const { view, runId } = useDocument.getState();
  const { selection, panels, dockMaximised } = useView.getState();
  const { open } = useStudies.getState();
  const [live, timeline, focus] = [useLive.getState(), useTimeline.getState(), useFocus.getState()];
  const [{ edition: _, ...consoles }, charts] = [useConsoles.getState(), useChartSettings.getState()];
  return () => {
    useDocument.setState({ view, runId });
    useLive.setState(live);
    // The count of jumps only ever rises, or the next rewind could go unnoticed.
    useTimeline.setState(({ jumps }) => ({ ...timeline, jumps }));
    useFocus.setState(focus);
    useConsoles.setState(({ edition }) => ({ ...consoles, edition: edition + 1 }));
    useChartSettings.setState(charts);
    useView.setState({ selection, panels, dockMaximised, cursorUs: null, migratingVm: null });
    useStudies.setState({ open });
  };
}

function receive(message: WorkerMessage, record: RunRecord): void {
  if (message.kind === 'failure') {
    usePresent.setState({ problem: `The simulation stopped: ${message.reason}` });
  } else if (message.kind === 'batch') {
    const { toasts } = useToasts.getState();
    const playing = message.batch.playing || usePresent.getState().phase === 'running';
    // No digest, since what a story changes is no edit of the user's.
    showBatch({ ...message.batch, playing, labDigest: undefined }, { record, branches: [] });
    if (!message.batch.branched) return;
    // Going back a step is no branch that an audience should hear of.
    useToasts.setState({ toasts });
    useTimeline.setState({ branches: [] });
  }
}

function dropSide(): void {
  side?.port.close();
  for (const resolve of side?.waiting ?? []) resolve();
  side = undefined;
}

/** Batches come by their own port, so they may trail the answer to a call. */
async function shown<Result>(call: Promise<Result>): Promise<Result> {
  const result = await call;
  await new Promise<void>((resolve) => {
    if (!side) return resolve();
    side.waiting.push(resolve);
    side.port.postMessage(null);
  });
  return result;
}

/** Powers a lab on in place of the user's run, or of the last side run. */
export async function startAside(lab: Lab, seed: number): Promise<void> {
  if (!restore) {
    await pause();
    restore = rememberScreen();
    replaceTranscripts([]);
  }
  dropSide();
  const { port1, port2 } = new MessageChannel();
  const mine: NonNullable<typeof side> = { port: port1, record: new RunRecord(undefined), waiting: [] };
  side = mine;
  port1.onmessage = ({ data }: MessageEvent<WorkerMessage | string>): void => {
    if (typeof data === 'string') mine.waiting.shift()?.();
    else if (side === mine) receive(data, mine.record);
  };
  await shown(callEngine((engine) => engine.openAside(--lastRunId, { lab, seed }, transfer(port2, [port2]))));
}

export async function comeBack(): Promise<void> {
  if (!restore) return;
  dropSide();
  restore();
  restore = undefined;
  await callEngine((engine) => engine.closeAside());
}

// A side run ends with its worker. It is the user's own that is recovered, from the moment that it was left at.
useRecovery.subscribe(({ stops }, before) => {
  if (stops === before.stops) return;
  restore?.();
  forgetAside();
});

/** For when another run has taken the place of both. */
export function forgetAside(): void {
  dropSide();
  restore = undefined;
}

export function seekAside(atUs: number): Promise<void> {
  const keptUs = keptUntilUs(side?.record.whole.history ?? [], atUs);
  return shown(callEngine((engine) => engine.seek(atUs, keptUs)));
}

export const pauseAside = (): Promise<void> => shown(pause());
export const asideLog = (): Promise<readonly LoggedAction[]> => callEngine((engine) => engine.log());

/** Never the user's run, though a step be under way as the story is left. */
function inSide<Result>(call: () => Promise<Result>): Promise<Result> {
  return side ? shown(call()) : Promise.reject(new Error('The story has been left.'));
}

export const STAGE: Stage = {
  apply: (action) => inSide(() => applyAction(action)),
  advance: (spanPs) => inSide(() => advance(spanPs)),
  view() {
    const { view } = useDocument.getState();
    if (!view) throw new Error('No lab is open.');
    return view;
  },
};
