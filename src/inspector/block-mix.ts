import { sum } from 'd3';
import { WORKLOAD_DEFAULTS, type Workload } from '../../engine/lab/schema.ts';

export interface BlockShare {
  bytes: number;
  percent: number;
}

export function mixOf(blockBytes: Workload['blockBytes'] = WORKLOAD_DEFAULTS.blockBytes): BlockShare[] {
  return typeof blockBytes === 'number' ? [{ bytes: blockBytes, percent: 100 }] : blockBytes;
}

export function blockBytesOf(mix: BlockShare[]): NonNullable<Workload['blockBytes']> {
  return mix.length === 1 && mix[0] ? mix[0].bytes : mix;
}

const hundredths = (value: number): number => Math.round(value * 100) / 100;

/** The same proportions, adding up to `totalPercent`. Rounding the running sum loses nothing. */
function scaledTo(mix: BlockShare[], totalPercent: number): BlockShare[] {
  const present = sum(mix, ({ percent }) => percent);
  let exact = 0;
  return mix.map(({ bytes, percent }) => {
    const before = hundredths(exact);
    exact += totalPercent * (present > 0 ? percent / present : 1 / mix.length);
    return { bytes, percent: hundredths(hundredths(exact) - before) };
  });
}

/** Sets or appends one entry; the others share what is left. */
export function withShare(mix: BlockShare[], index: number, share: BlockShare): BlockShare[] {
  const percent = hundredths(share.percent);
  return scaledTo(mix.toSpliced(index, 1), 100 - percent).toSpliced(index, 0, { ...share, percent });
}

export function withoutShare(mix: BlockShare[], index: number): BlockShare[] {
  return scaledTo(mix.toSpliced(index, 1), 100);
}
