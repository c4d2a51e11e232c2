import type { ConsoleOutput } from '../../engine/console/session.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import type { Figures, LabEvent } from '../../engine/runtime/figures.ts';
import type { SavedRun } from '../../engine/runtime/simulation.ts';
import type { LoggedAction } from '../../engine/runtime/state.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import type { ConsoleStatus } from '../../engine/terminal/console-status.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 'max'] as const;
export type Speed = (typeof SPEEDS)[number];

/** Where a run begins: at power-on, or where a saved run stopped. */
export interface RunStart {
  lab: Lab;
  seed?: number;
  saved?: SavedRun;
  /** The run so far, when a dead worker's is taken over. Nothing is reported until a seek. */
  replay?: { log: LoggedAction[]; endUs: number };
}

/** What has happened since the last batch. */
export interface Batch {
  runId: number;
  nowUs: number;
  /** The furthest that this branch has run. */
  endUs: number;
  rewound: boolean;
  /** An action in the past has dropped what lay ahead. */
  branched?: boolean;
  /** After a jump: the samples and lines go on from this moment, and the events are the latest afresh. */
  keptUs?: number;
  /** After a jump: the last finished sample. */
  latest?: Figures;
  /** The action log from a place on, when it has changed. */
  logged?: { from: number; entries: LoggedAction[] };
  playing: boolean;
  /** Though paused, the clock runs for a console's command. */
  runningOn: boolean;
  achievedSpeed: number | null;
  samples: Figures[];
  events: LabEvent[];
  /** The place of `events[0]` in the run's log. */
  firstEventId: number;
  consoleEntries: ConsoleOutput[];
  /** By device, for the consoles on screen whose status has changed. */
  consoleStatuses: [string, ConsoleStatus][];
  /** Stands for what Save would write. Only when that may have changed. */
  labDigest?: string;
  /** The parts of the view that have changed; at first, all of them. */
  view?: Partial<LabView>;
}

/** A checkpoint that waits, unread, in a port: see backup.ts. */
export interface Backup {
  atUs: number;
  port: MessagePort;
}

export type WorkerMessage =
  | { kind: 'batch'; batch: Batch }
  | { kind: 'progress'; runId: number; share: number }
  | { kind: 'backup'; runId: number; backup: Backup }
  /** An action on a run that is not on show, whose batch comes later. */
  | { kind: 'logged'; runId: number; atUs: number; logged: NonNullable<Batch['logged']> }
  | { kind: 'failure'; runId: number; reason: string };

export type ScriptResult = { output: string } | { problem: string };
