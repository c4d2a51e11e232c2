import { transfer } from 'comlink';
import type { Completion } from '../../engine/console/parsing/completion.ts';
import { type Branch, withBranch } from '../../engine/history/branches.ts';
import { keptUntilUs, type Past } from '../../engine/history/past.ts';
import type { Action } from '../../engine/lab/actions.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { SavedRun } from '../../engine/runtime/simulation.ts';
import type { MigrationCheck } from '../../engine/runtime/view.ts';
import type { DialectReference } from '../../engine/terminal/reference.ts';
import { EngineClient } from '../worker/client.ts';
import type { Backup, RunStart, ScriptResult, Speed, WorkerMessage } from '../worker/protocol.ts';
import { showBatch } from './batches.ts';
import { offerEquivalents } from './consoles.ts';
import { sentence } from './format.ts';
import { useLive } from './live.ts';
import { type Attempt, forgetStops, noteStop, recover, recovering, useRecovery } from './recovery.ts';
import { RunRecord } from './run-record.ts';
import { useTimeline } from './timeline.ts';
import { toastError } from './toasts.ts';

/** A saved run, with what it had shown. */
export interface OpenedRun extends Past {
  saved: SavedRun;
  branches?: Branch[];
}

interface Run {
  id: number;
  start: RunStart;
  record: RunRecord;
  /** Those that it starts with. */
  branches: Branch[];
  backup?: Backup;
}

/** Seconds without an answer from the worker before the user is told, and before it counts as dead. */
const SILENCE_SECONDS = { told: 10, dead: 120 };

let client: EngineClient | undefined;
let lastRunId = 0;
let run: Run | undefined;
/** Runs that have been asked for, and take over with their first batch. */
const starting = new Map<number, Run>();
/** The newest seek, until it has ended. */
let arrival: Promise<void> | undefined;

/** Ends the worker, whose memory can't be trusted after a trap. The run goes on in a new one. */
export function stopEngine(reason: string): void {
  client?.terminate(reason);
  if (run) noteStop(reason, reopen);
}

function onBeat(silentSeconds: number): void {
  const silent = silentSeconds >= SILENCE_SECONDS.told;
  if (silentSeconds >= SILENCE_SECONDS.dead) stopEngine('it did not answer for two minutes');
  else if (silent !== useRecovery.getState().silent) useRecovery.setState({ silent });
}

const newClient = (): EngineClient => new EngineClient({ onMessage: receive, onDeath: stopEngine, onBeat });

function keepBackup(of: Run | undefined, backup?: Backup): void {
  of?.backup?.port.close();
  if (of) of.backup = backup;
}

/** An action makes whatever lay ahead of it untrue. */
function dropBackupAfter(of: Run, atUs: number): void {
  if (of.backup && of.backup.atUs > atUs) keepBackup(of);
}

function receive(message: WorkerMessage): void {
  const runId = message.kind === 'batch' ? message.batch.runId : message.runId;
  const next = starting.get(runId);
  if (next && next !== run) {
    keepBackup(run);
    forgetStops();
    run = next;
  }
  if (run?.id !== runId) return;
  if (message.kind === 'batch') {
    if (message.batch.branched) dropBackupAfter(run, message.batch.nowUs);
    showBatch(message.batch, run);
  } else if (message.kind === 'logged') {
    dropBackupAfter(run, message.atUs);
    run.record.takeLog(message.logged);
  } else if (message.kind === 'backup') keepBackup(run, message.backup);
  else if (message.kind === 'failure') stopEngine(message.reason);
  else useTimeline.setState(({ seeking }) => ({ seeking: seeking && { ...seeking, share: message.share } }));
}

function shownRun(): Run {
  if (!run) throw new Error('No lab is open.');
  return run;
}

const callNow: EngineClient['call'] = (request) =>
  client?.call(request) ?? Promise.reject(new Error('No lab is open.'));

/** Waits for any seek, so that nothing reads or changes a moment that a replay only passes through. */
const call: EngineClient['call'] = async (request) => {
  while (arrival) await arrival;
  return callNow(request);
};

export { call as callEngine };

/** Starts the worker, which takes a while to load, if it is not running. */
export function warmUp(): void {
  if (!client?.alive) client = newClient();
}

async function open(start: RunStart, past: Past | undefined, branches: Branch[]): Promise<void> {
  await recovering();
  warmUp();
  const id = ++lastRunId;
  starting.set(id, { id, start, record: new RunRecord(past), branches });
  await callNow((engine) => engine.open(id, start)).finally(() => starting.delete(id));
}

/** Powers a lab on, paused at time 0; or shows a saved run of it, paused where that stopped. */
export function startRun(lab: Lab, seed?: number, opened?: OpenedRun): Promise<void> {
  if (!opened) return open({ lab, seed }, undefined, []);
  const { saved, history, events, marks, transcripts, branches = [] } = opened;
  return open({ lab, seed, saved }, { history, events, marks, transcripts }, branches);
}

/** Powers a lab on with the present run's seed, and keeps that run's curves as a branch. */
export function restartRun(lab: Lab): Promise<void> {
  const { start, record } = shownRun();
  const branches = withBranch(useTimeline.getState().branches, record.whole.history, 0, 'Restart');
  return open({ lab, seed: start.saved?.present.seed ?? start.seed }, undefined, branches);
}

function travel(targetUs: number, first?: Promise<void>): Promise<void> {
  const keptUs = keptUntilUs(shownRun().record.whole.history, targetUs);
  useTimeline.setState({ seeking: { targetUs } });
  const ask = (): Promise<void> => callNow((engine) => engine.seek(targetUs, keptUs));
  const seek = first ? first.then(ask) : ask();
  const end = (): void => {
    if (arrival !== ended) return;
    arrival = undefined;
    useTimeline.setState({ seeking: null });
  };
  const ended = seek.then(end, end);
  arrival = ended;
  return seek.then(async () => {
    while (arrival) await arrival;
  });
}

/** The furthest that the run has got on this branch. */
export const runEndUs = (): number => run?.record.endUs ?? 0;

/** Pauses at a moment of the run, or at its end if that is sooner. A newer seek takes over from this one. */
export async function seekTo(atUs: number): Promise<void> {
  if (Number.isNaN(atUs)) throw new Error('A moment to go to must be a number.');
  if (useLive.getState().failure !== null) await recoverRun();
  await travel(Math.max(0, Math.min(atUs, runEndUs())));
}

/** Gives up a seek, and stays at the moment on show. */
export const abandonSeek = (): Promise<void> => seekTo(useLive.getState().nowUs);

/** Starts a new worker, which replays the run up to a moment. */
async function reopen({ atUs, fromBackup }: Parameters<Attempt>[0]): Promise<void> {
  const stopped = shownRun();
  const { id, start, record } = stopped;
  const port = fromBackup ? stopped.backup?.port : undefined;
  if (port) stopped.backup = undefined;
  client?.terminate('it is being started again');
  client = newClient();
  const again = { ...start, replay: { log: record.log, endUs: record.endUs } };
  const opened = callNow((engine) => engine.reopen(id, again, port && transfer(port, [port])));
  await travel(atUs, opened);
}

/** Brings a stopped engine back, if it can be. */
export const recoverRun = (): Promise<void> => recover(reopen);

/** The lab as it stands, with its zoning written out. */
export const liveLab = (): Promise<Lab> => call((engine) => engine.liveLab());

/** The lab that the run started from, and the run up to the moment on show, with all that it has shown. */
export async function saveRun(): Promise<{ lab: Lab; seed: number } & Required<OpenedRun>> {
  await recoverRun();
  const saved = await call((engine) => engine.save());
  const { start, record } = shownRun();
  const { branches } = useTimeline.getState();
  return { lab: start.lab, seed: saved.present.seed, saved, ...record.shown, branches };
}

export const play = (): Promise<void> => call((engine) => engine.play(useLive.getState().speed));
export const pause = (): Promise<void> => call((engine) => engine.pause());
export const giveWay = (): Promise<void> => call((engine) => engine.giveWay());
export const step = (): Promise<void> => call((engine) => engine.step());
export const advance = (spanPs: bigint): Promise<Figures> => call((engine) => engine.advance(spanPs));

export async function setSpeed(speed: Speed): Promise<void> {
  useLive.setState({ speed });
  if (useLive.getState().playing) await play();
}

/** Applies an action now, or throws the reason that it was refused. */
export async function applyAction(action: Action): Promise<void> {
  while (arrival) await arrival;
  const lastEventId = useLive.getState().events.at(-1)?.id ?? -1;
  const refusal = await call((engine) => engine.apply(action));
  if (refusal !== null) throw new Error(sentence(refusal));
  if (action.do === 'console') return;
  offerEquivalents(useLive.getState().events.filter(({ id }) => id > lastEventId));
}

/** Applies an action now; the stores show its effect by the time this resolves. If refused, says why and gives false. */
export async function sendAction(action: Action): Promise<boolean> {
  try {
    await applyAction(action);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

/** Types at a console for the user. What it prints reaches the transcript. */
export async function typeInto(device: string, input: string): Promise<void> {
  const refusal = await call((engine) => engine.typeInto(device, input));
  if (refusal !== null) throw new Error(sentence(refusal));
}

/** Pauses, types, and gives what the console prints until it is idle. */
export async function runScript(device: string, input: string): Promise<string> {
  const result = await call<ScriptResult>((engine) => engine.runScript(device, input));
  if ('problem' in result) throw new Error(sentence(result.problem));
  return result.output;
}

export const watchConsole = (device: string): Promise<void> => call((engine) => engine.watchConsole(device));
export const completeLine = (device: string, line: string): Promise<Completion> =>
  call((engine) => engine.complete(device, line));
export const describeNext = (device: string, line: string): Promise<string[]> =>
  call((engine) => engine.describeNext(device, line));
export const consoleReference = (device: string): Promise<DialectReference> =>
  call((engine) => engine.consoleReference(device));

export function checkMigration(vm: string, to: string): Promise<MigrationCheck[]> {
  return call((engine) => engine.checkMigration(vm, to));
}

export async function labToSave(): Promise<Lab> {
  await recoverRun();
  return call((engine) => engine.labToSave());
}
