import type { Figures } from '../../engine/runtime/figures.ts';
import type { MigrationView } from '../../engine/runtime/view.ts';
import { isMigrating } from '../../engine/storage/migration-state.ts';
import { formatPercent } from '../state/format.ts';

const RATE_SAMPLES = 10;

/** The copy's rate over the last second, leaving out the sample that it began in. */
export function recentCopyMbPerSec(history: Figures[], { vm, startUs }: MigrationView): number | undefined {
  const rates = history
    .slice(-RATE_SAMPLES)
    .flatMap((sample) => (sample.fromUs >= startUs ? (sample.vms[vm]?.migration?.copyMbPerSec ?? []) : []));
  return rates.length > 0 ? rates.reduce((sum, rate) => sum + rate) / rates.length : undefined;
}

/** Undefined while the copy is stalled. One MB/s is one byte a microsecond. */
export function timeLeftUs(
  { totalBytes, copiedBytes }: MigrationView,
  mbPerSec?: number,
): number | undefined {
  return mbPerSec ? (totalBytes - copiedBytes) / mbPerSec : undefined;
}

export function changePercent(before?: number, after?: number): number | undefined {
  return before && after !== undefined ? (after / before - 1) * 100 : undefined;
}

export function formatChange(percent: number): string {
  return `${percent < 0 ? '−' : '+'}${formatPercent(Math.abs(percent))}`;
}

/** The last migration to have ended between two views of one run. */
export function justEnded(earlier: MigrationView[], later: MigrationView[]): MigrationView | undefined {
  const endedBefore = ({ vm, startUs, endUs }: MigrationView): boolean =>
    earlier.some(
      (old) => old.vm === vm && old.startUs === startUs && old.endUs === endUs && !isMigrating(old),
    );
  return later.findLast((move) => !isMigrating(move) && !endedBefore(move));
}
