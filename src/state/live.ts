import { useMemo } from 'react';
import { create } from 'zustand';
import type { LoggedEvent } from '../../engine/history/past.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { Speed } from '../worker/protocol.ts';

export type { LoggedEvent };

export interface LiveState {
  nowUs: number;
  playing: boolean;
  /** Though paused, the clock runs for a console's command. */
  runningOn: boolean;
  speed: Speed;
  /** Simulated seconds per second of late, while playing. */
  achievedSpeed: number | null;
  /** The last finished 100 ms sample. */
  latest: Figures | null;
  /** The latest figures, renewed slowly enough for people to read their digits: see readout.ts. */
  readout: Figures | null;
  /** The run up to now, oldest first and without gaps. Old entries span more than 100 ms: see engine/history. */
  history: Figures[];
  /** The latest events, oldest first. */
  events: LoggedEvent[];
  /** Actions and alerts, which outlast a flood of other events. */
  marks: LoggedEvent[];
  /** I/Os that have failed since power-on, by workload. */
  failedIos: Record<string, number>;
  /** Why the engine stopped, if it did. */
  failure: string | null;
}

export const FRESH_RUN = {
  nowUs: 0,
  playing: false,
  runningOn: false,
  achievedSpeed: null,
  latest: null,
  readout: null,
  history: [],
  events: [],
  marks: [],
  failedIos: {},
  failure: null,
} satisfies Partial<LiveState>;

/** Changes about ten times a second: select the least that you need. */
export const useLive = create<LiveState>(() => ({ ...FRESH_RUN, speed: 1 }));

/** Something that takes work to read from the readout. It is read once for each, and not at every batch. */
export function useReading<Value>(read: (readout: Figures | null) => Value): Value {
  const selector = useMemo(() => {
    let last: { readout: Figures | null; value: Value } | undefined;
    return ({ readout }: LiveState): Value => {
      if (last?.readout !== readout) last = { readout, value: read(readout) };
      return last.value;
    };
  }, [read]);
  return useLive(selector);
}
