import { expose } from 'comlink';
import type { Completion } from '../../engine/console/parsing/completion.ts';
import type { Action } from '../../engine/lab/actions.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { faultText } from '../../engine/runtime/fault.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { SavedRun } from '../../engine/runtime/simulation.ts';
import type { MigrationCheck } from '../../engine/runtime/view.ts';
import type { DialectReference } from '../../engine/terminal/reference.ts';
import { explainCalls } from '../explain/explain-desk.ts';
import { frameCalls } from '../frames/frame-desk.ts';
import { healthCalls } from '../health/health-desk.ts';
import { SideRun } from '../present/side-run.ts';
import { authorCalls } from '../training/author/author-desk.ts';
import { BackupWriter, readBackup } from './backup.ts';
import { answerWatch } from './lifeline.ts';
import { packed } from './packing.ts';
import type { RunStart, ScriptResult, Speed, WorkerMessage } from './protocol.ts';
import { Runner } from './runner.ts';

let runner: Runner | undefined;

let backups: { runId: number; writer: BackupWriter } | undefined;

/** A backup follows a batch, so the page never holds one of a moment that it has not heard of. */
function post(message: WorkerMessage): void {
  postMessage(packed(message));
  if (message.kind !== 'batch' || message.batch.runId !== backups?.runId) return;
  const backup = backups.writer.next();
  if (backup) postMessage({ kind: 'backup', runId: backups.runId, backup }, { transfer: [backup.port] });
}

const side = new SideRun(post);

/** A lab that fails to start leaves the last one running. */
function open(runId: number, start: RunStart): void {
  let next: Runner;
  try {
    // Batches share Comlink's channel, so each arrives before the reply to the call that caused it.
    next = new Runner(runId, start, side.report);
  } catch (error) {
    throw error instanceof WebAssembly.RuntimeError
      ? new Error(`The lab could not start: ${faultText(error)}.`)
      : error;
  }
  runner?.end();
  runner = next;
  backups = { runId, writer: new BackupWriter(next.recording) };
  side.close();
}

/** The user's run, which is what gets saved though a story's be on show. */
function own(): Runner {
  if (!runner) throw new Error('No lab is running.');
  return runner;
}

export function current(): Runner {
  return side.runner ?? own();
}

const api = {
  ...authorCalls(current),
  ...explainCalls(current),
  ...frameCalls(current),
  ...healthCalls(current),
  open,
  /** Takes over a dead worker's run, from its backup if there is one. */
  async reopen(runId: number, start: RunStart, backup?: MessagePort): Promise<void> {
    const mark = backup && (await readBackup(backup));
    open(runId, start);
    if (mark) own().recording.adopt(mark);
  },
  openAside: (runId: number, start: RunStart, port: MessagePort): void => side.open(runId, start, port),
  closeAside: (): void => side.close(),
  applyBehind: (action: Action): string | null => own().apply(action),
  log: (): SavedRun['log'] => [...current().recording.simulation.log],
  play: (speed: Speed): void => current().play(speed),
  pause: (): void => current().pause(),
  giveWay: (): void => current().giveWay(),
  step: (): Promise<void> => current().step(),
  advance: (spanPs: bigint, joined?: boolean): Promise<Figures> => current().advance(spanPs, joined),
  seek: (targetUs: number, keptUs: number): Promise<void> => current().seek(targetUs, keptUs),
  save: (): SavedRun => own().save(),
  liveLab: (): Lab => current().recording.simulation.save().present.lab,
  apply: (action: Action): string | null => current().apply(action),
  watchConsole: (device: string): void => current().watchConsole(device),
  typeInto: (device: string, input: string): string | null => current().typeInto(device, input),
  runScript: (device: string, input: string): Promise<ScriptResult> => current().runScript(device, input),
  complete: (device: string, line: string): Completion => current().consoles.complete(device, line),
  describeNext: (device: string, line: string): string[] => current().consoles.describeNext(device, line),
  consoleReference: (device: string): DialectReference => current().consoles.reference(device),
  checkMigration: (vm: string, to: string): MigrationCheck[] => current().checkMigration(vm, to),
  labToSave: (): Lab => own().labToSave(),
};

export type EngineApi = typeof api;

answerWatch();
expose(api);
