// Starts and stops the tap, and keeps the page's copy of its records up to date.
import { compileFilter } from '../../engine/frames/filter.ts';
import type { CapturedFrame } from '../../engine/frames/types.ts';
import { platform } from '../platform/platform.ts';
import { useDocument } from '../state/document.ts';
import { callEngine } from '../state/engine.ts';
import { plural } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { deviceOf, renamedDevice } from '../state/lookups.ts';
import { useTimeline } from '../state/timeline.ts';
import { toast, toastError } from '../state/toasts.ts';
import type { Reading } from './frame-desk.ts';
import type { Moment } from './moments.ts';
import { type Capture, isCabled, MOST_RECORDS, NO_CAPTURE, selectFrame, useFrames } from './state.ts';

/** Small enough to cross from the worker within one screen frame. */
const RECORDS_PER_READ = 1000;
/** A ring buffer turns over many times a second; while it does, only its end is fetched. */
const RECORDS_WHILE_TURNING = 100;
const LONGEST_STEP_MS = 3000;

let matches: (frame: CapturedFrame) => boolean = () => true;
let reading: Promise<void> = Promise.resolve();
let readWaits = false;
let stepping = false;
let following = false;

/** A filter that can't be read leaves the last good one in force. */
export function setFilter(filter: string): void {
  const compiled = compileFilter(filter);
  useFrames.setState({ filter, filterProblem: compiled.problem });
  if (compiled.problem) return;
  matches = (frame): boolean => compiled.matches(frame);
  useFrames.setState(({ frames }) => ({ shown: frames.filter(matches) }));
}

function receive({ status, frames: added, afresh, progress }: Reading): void {
  useFrames.setState((state) => {
    const joined = (old: CapturedFrame[], more: CapturedFrame[]): CapturedFrame[] => {
      if (afresh) return more;
      return more.length === 0 ? old : [...old.filter(({ number }) => number >= status.firstNumber), ...more];
    };
    const { selected } = state;
    const held = selected && selected.number >= status.firstNumber && selected.number <= status.lastNumber;
    return {
      status,
      progress,
      frames: joined(state.frames, added),
      shown: joined(state.shown, added.filter(matches)),
      selected: held ? selected : null,
    };
  });
}

async function readAll(): Promise<void> {
  for (;;) {
    const { capture, status, frames } = useFrames.getState();
    if (!capture) return;
    const turning = capture.keep === 'last' && useLive.getState().playing && status?.running !== false;
    const lacksStart = !turning && (frames[0]?.number ?? 0) > (status?.firstNumber ?? 0);
    const request = {
      generation: status?.generation ?? -1,
      afterNumber: lacksStart ? 0 : (frames.at(-1)?.number ?? 0),
      most: turning ? RECORDS_WHILE_TURNING : RECORDS_PER_READ,
      latest: turning,
    };
    const read = await callEngine((engine) => engine.readTap(request));
    if (useFrames.getState().capture !== capture) return;
    // A worker that takes over from a dead one has no tap.
    if (!read)
      return useFrames.setState({ status: status && { ...status, running: false }, progress: undefined });
    receive(read);
    if (turning || (read.progress === undefined && read.frames.length < request.most)) return;
  }
}

/** One read at a time, and at most one waiting behind it. */
function refresh(): Promise<void> {
  if (readWaits) return reading;
  readWaits = true;
  reading = reading
    .then(() => {
      readWaits = false;
      return readAll();
    })
    .catch((error: unknown) => {
      useFrames.setState({ progress: undefined });
      // A stopped engine says so itself, and the records stay readable.
      if (useLive.getState().failure === null) toastError(error);
    });
  return reading;
}

/** A renamed device's links are made anew, and so is a running tap on one. A finished capture keeps its records. */
function followRename(rename: ReturnType<typeof renamedDevice>): void {
  const { capture, status, frames, selected } = useFrames.getState();
  if (!rename || !capture?.ends.some((port) => deviceOf(port) === rename.from)) return;
  if (useTimeline.getState().seeking) return;
  const follow = (port: string): string =>
    deviceOf(port) === rename.from ? rename.to + port.slice(rename.from.length) : port;
  const ends: Capture['ends'] = [follow(capture.ends[0]), follow(capture.ends[1])];
  if (status?.running && !status.full && !capture.replayOf) {
    startCapture(ends, undefined, capture.keep).catch(toastError);
    return;
  }
  const renamed = frames.map((frame) => ({ ...frame, from: follow(frame.from), to: follow(frame.to) }));
  useFrames.setState({
    capture: { ...capture, ends },
    frames: renamed,
    shown: renamed.filter(matches),
    selected: renamed.find(({ number }) => number === selected?.number) ?? null,
  });
}

function followLab(): void {
  following = true;
  useLive.subscribe((now, before) => {
    const { capture } = useFrames.getState();
    if (!capture || now.failure !== null) return;
    if (now.nowUs < before.nowUs && (!capture.replayOf || now.nowUs < capture.startedUs))
      useFrames.setState({ rewoundToUs: now.nowUs });
    if (now.nowUs > before.nowUs && !capture.replayOf && useFrames.getState().rewoundToUs !== undefined)
      useFrames.setState({ rewoundToUs: undefined });
    if (!capture.replayOf && (now.nowUs !== before.nowUs || now.playing !== before.playing)) void refresh();
  });
  useDocument.subscribe((now, before) => {
    if (now.runId === before.runId && now.labId === before.labId) {
      if (now.view && before.view) followRename(renamedDevice(before.view.lab, now.view.lab));
      return;
    }
    const { capture } = useFrames.getState();
    useFrames.setState({ ...NO_CAPTURE, comparing: false });
    // A restart keeps the tap in place, and so shows the logins as they happen.
    const kept = now.labId === before.labId && now.view && capture && isCabled(now.view, capture.ends);
    (kept ? startCapture(capture.ends, undefined, capture.keep) : removeTap()).catch(toastError);
  });
}

/** Captures a link from now on, or replays it from an earlier moment. */
export async function startCapture(
  ends: [string, string],
  from?: Moment,
  keep: Capture['keep'] = 'first',
): Promise<void> {
  if (!following) followLab();
  const options = { ports: [ends[0]], limit: MOST_RECORDS, keep };
  try {
    const startedUs = await callEngine((engine) => engine.startTap(options, from?.atUs));
    const capture: Capture = { ends, replayOf: from?.label, startedUs, keep };
    useFrames.setState({ ...NO_CAPTURE, capture, progress: from && 0, comparing: false });
  } catch (error) {
    useFrames.setState(NO_CAPTURE);
    throw error;
  }
  await refresh();
  const { selected, shown } = useFrames.getState();
  if (selected) return;
  const sought = from?.about ? shown.find(compileFilter(from.about).matches) : undefined;
  selectFrame(sought ?? shown.find(({ content }) => content.type !== 'credit'));
}

export async function stopCapture(): Promise<void> {
  await callEngine((engine) => engine.stopTap());
  useFrames.setState({ stopped: true });
  await refresh();
}

export async function removeTap(): Promise<void> {
  useFrames.setState(NO_CAPTURE);
  await callEngine((engine) => engine.closeTap());
}

function nextShown(): CapturedFrame | undefined {
  const { shown, selected } = useFrames.getState();
  return shown.find(({ number }) => number > (selected?.number ?? 0));
}

/** Runs the lab a record at a time until one passes the filter. Gives the reason if none does. */
async function runToNextShown(): Promise<string | undefined> {
  const { capture } = useFrames.getState();
  const startMs = performance.now();
  await refresh();
  while (!nextShown() && useFrames.getState().capture === capture) {
    const { status } = useFrames.getState();
    if (capture?.replayOf) return 'That is the end of the replay. Capture from now to step the lab itself.';
    if (status?.full) return 'The buffer is full. Capture again to step on from here.';
    if (!status?.running) return 'The capture is stopped. Capture again to step on from here.';
    if (performance.now() - startMs > LONGEST_STEP_MS)
      return 'No frame has passed the filter yet. Step again, or play the lab.';
    if (!(await callEngine((engine) => engine.stepTap())))
      return 'Nothing crosses this link in the next second.';
    await refresh();
  }
  return undefined;
}

/** Goes to the next frame in the list, and past its end runs the lab until there is one. */
export async function stepForward(): Promise<void> {
  if (stepping) return;
  stepping = true;
  try {
    const reason = nextShown() ? undefined : await runToNextShown();
    if (reason) toast(reason);
    selectFrame(nextShown());
  } finally {
    stepping = false;
  }
}

export function stepBack(): void {
  const { shown, selected } = useFrames.getState();
  selectFrame(shown.findLast(({ number }) => number < (selected?.number ?? Number.POSITIVE_INFINITY)));
}

/** Saves the frames that the list shows. */
export async function exportCapture(): Promise<void> {
  const { capture, shown } = useFrames.getState();
  const frames = shown.filter(({ content }) => content.type !== 'credit');
  if (!capture || frames.length === 0)
    throw new Error('The list holds no frame to export. An R_RDY is a signal, which pcapng cannot hold.');
  const saved = await platform.exportFile({
    suggestedName: `${capture.ends.join('-').replace(/[^\w.-]+/g, '-')}.pcapng`,
    description: 'Wireshark capture',
    content: await callEngine((engine) => engine.writePcapng(frames)),
  });
  if (saved) toast(`Exported ${plural(frames.length, 'frame')} to ${saved.name}.`, 'ok');
}
