import type { Output } from './terminal.ts';

const FIRST_DRAW_MS = 300;
const REDRAW_MS = 100;
const BAR_CELLS = 24;
const CLEAR_LINE = '\r\x1b[K';

/** One line that shows how far long work has come. It draws only on a terminal. */
export class Progress {
  private readonly startMs: number;
  private dueMs: number;
  private drawn = false;

  constructor(
    private readonly output: Output,
    private readonly nowMs: () => number = () => performance.now(),
  ) {
    this.startMs = nowMs();
    this.dueMs = this.startMs + FIRST_DRAW_MS;
  }

  update(fraction: number): void {
    const nowMs = this.nowMs();
    if (!this.output.isTTY || nowMs < this.dueMs || fraction <= 0) return;
    this.dueMs = nowMs + REDRAW_MS;
    this.drawn = true;
    const bar = '█'.repeat(Math.floor(fraction * BAR_CELLS)).padEnd(BAR_CELLS, '░');
    const leftSeconds = Math.ceil(((nowMs - this.startMs) * (1 - fraction)) / fraction / 1000);
    this.output.write(`${CLEAR_LINE}Simulating ${bar} ${Math.floor(fraction * 100)}%, ${leftSeconds} s left`);
  }

  clear(): void {
    if (this.drawn) this.output.write(CLEAR_LINE);
  }
}
