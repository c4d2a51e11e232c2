import { mergeFigures } from '../../engine/history/merge-figures.ts';
import type { Figures } from '../../engine/runtime/figures.ts';

const READOUT_MS = 350;
const MOST_SAMPLES = 4;

/** Paces the digits on screen. Large I/Os finish in bursts, so one sample alone would make them jump about. */
export class Readout {
  private unseen: Figures[] = [];
  private shownAtMs = 0;

  /** When a readout is due: the latest sample, with workloads and flows averaged since the last readout. */
  add(samples: Figures[], nowMs: number): Figures | undefined {
    this.unseen = [...this.unseen, ...samples].slice(-MOST_SAMPLES);
    const latest = samples.at(-1);
    if (!latest || nowMs - this.shownAtMs < READOUT_MS) return undefined;
    this.shownAtMs = nowMs;
    const { total, workloads, flows } = this.unseen
      .splice(0)
      .map((sample): Figures => ({ ...sample, ports: {}, hosts: {} }))
      .reduce(mergeFigures);
    return { ...latest, total, workloads, flows };
  }

  clear(): void {
    this.unseen = [];
  }
}
