import type { Workload } from '../lab/schema.ts';

type Shape = Required<Pick<Workload, 'blockBytes' | 'readPercent' | 'randomPercent'>>;

export interface Preset extends Shape {
  title: string;
  /** A second stream beside each workload, which takes this share of its I/Os. */
  redo?: Shape & { percent: number };
}

const KIB = 1024;
const random = (title: string, kib: number, readPercent: number): Preset => ({
  title,
  blockBytes: kib * KIB,
  readPercent,
  randomPercent: 100,
});
const sequential = (title: string, kib: number, readPercent: number): Preset => ({
  ...random(title, kib, readPercent),
  randomPercent: 0,
});

/** Every workload that the four reports name, whether or not they publish its result. */
export const PRESETS = {
  '4k-random-read': random('4K random read', 4, 100),
  '4k-random-write': random('4K random write', 4, 0),
  // The report does not give this mix's ratio.
  '4k-random-mix': random('4K random 50/50', 4, 50),
  '4k-70-30': random('4K random 70/30', 4, 70),
  '8k-random-read': random('8K random read', 8, 100),
  '32k-sequential-read': sequential('32K sequential read', 32, 100),
  '32k-sequential-write': sequential('32K sequential write', 32, 0),
  '64k-sequential-read': sequential('64K sequential read', 64, 100),
  '64k-sequential-write': sequential('64K sequential write', 64, 0),
  '1m-sequential-read': sequential('1 MB sequential read', 1024, 100),
  'oracle-80-20': random('Oracle-like 8K 80/20', 8, 80),
  'oracle-90-10': random('Oracle-like 8K 90/10', 8, 90),
  'oracle-80-20-redo': {
    ...random('Oracle-like 8K 80/20 with redo', 8, 80),
    redo: { blockBytes: 64 * KIB, readPercent: 0, randomPercent: 0, percent: 3 },
  },
} satisfies Record<string, Preset>;

export type PresetId = keyof typeof PRESETS;
