// What a study can vary, and how a user writes its values.
import { ETHERNET_SPEEDS_GBPS, FC_SPEEDS_GBPS } from '../../catalog/model.ts';
import { LIMITS } from '../../lab/fields.ts';
import { refuse } from '../../lab/problems.ts';
import type { Lab } from '../../lab/schema.ts';
import { listed, shown } from '../../lab/wording.ts';
import { LOAD_SHARES, mapWorkloads, type Trial } from '../variants.ts';
import { atLinkSpeed, usualSpeeds } from './link-speed.ts';

export const AXIS_IDS = ['load', 'queue-depth', 'block-size', 'protocol', 'link-speed'] as const;
export type AxisId = (typeof AXIS_IDS)[number];

interface SweepAxis {
  title: string;
  /** What its values are, and how to write them. */
  hint: string;
  defaults: (lab: Lab) => number[];
  /** Undefined for text that is no value of this axis. */
  read: (text: string) => number | undefined;
  /** Text that `read` takes back. */
  label: (value: number) => string;
  apply: (trial: Trial, value: number) => Trial;
}

/** The load at which nothing caps the workloads. */
export const FULL_LOAD_PERCENT = 100;
const MOST_VALUES = 40;
const KIB = 1024;
const SPEEDS_GBPS: readonly number[] = [...FC_SPEEDS_GBPS, ...ETHERNET_SPEEDS_GBPS];

const wholeUpTo = (value: number, most: number): number | undefined =>
  Number.isInteger(value) && value >= 1 && value <= most ? value : undefined;

function readBytes(text: string): number | undefined {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)(?:([km])(?:i?b)?|b)?$/i.exec(text) ?? [];
  const scale = { k: KIB, m: KIB * KIB }[unit.toLowerCase()] ?? 1;
  return wholeUpTo(Number(digits) * scale, LIMITS.blockBytes);
}

function bytesLabel(bytes: number): string {
  if (bytes % (KIB * KIB) === 0) return `${bytes / (KIB * KIB)}M`;
  return bytes % KIB === 0 ? `${bytes / KIB}K` : `${bytes}B`;
}

export const AXES: Record<AxisId, SweepAxis> = {
  load: {
    title: 'Load',
    hint: 'percentages of the most that the lab does, from 1 to 100',
    defaults: () => [...LOAD_SHARES.map((share) => Math.round(share * 100)), FULL_LOAD_PERCENT],
    read: (text) => {
      const percent = Number(/^(\d+(?:\.\d+)?)%?$/.exec(text)?.[1]);
      return percent >= 1 && percent <= FULL_LOAD_PERCENT ? percent : undefined;
    },
    label: (percent) => `${percent}%`,
    // The rate behind a percentage is known only once the uncapped point has run.
    apply: (trial) => trial,
  },
  'queue-depth': {
    title: 'Queue depth',
    hint: 'outstanding I/Os for each workload, from 1 to 65536',
    defaults: () => [1, 2, 4, 8, 16, 32, 64, 128, 256],
    read: (text) => wholeUpTo(Number(/^\d+$/.exec(text)?.[0]), LIMITS.outstandingPerWorkload),
    label: String,
    apply: (trial, outstanding) => mapWorkloads(trial, (workload) => ({ ...workload, outstanding })),
  },
  'block-size': {
    title: 'Block size',
    hint: 'sizes such as 512B, 4K or 1M, up to 16M',
    defaults: () => [4, 8, 16, 32, 64, 128].map((kib) => kib * KIB),
    read: readBytes,
    label: bytesLabel,
    apply: (trial, blockBytes) => mapWorkloads(trial, (workload) => ({ ...workload, blockBytes })),
  },
  protocol: {
    title: 'Protocol',
    hint: 'none, as each protocol is one point',
    defaults: () => [0],
    read: () => undefined,
    label: () => '',
    apply: (trial) => trial,
  },
  'link-speed': {
    title: 'Link speed',
    hint: `${listed(FC_SPEEDS_GBPS.map(String), 'or')}G for Fibre Channel links; ${listed(ETHERNET_SPEEDS_GBPS.map(String), 'or')}G for Ethernet`,
    defaults: usualSpeeds,
    read: (text) => SPEEDS_GBPS.find((gbps) => [`${gbps}`, `${gbps}G`].includes(text.toUpperCase())),
    label: (gbps) => `${gbps}G`,
    apply: (trial, gbps) => ({ ...trial, lab: atLinkSpeed(trial.lab, gbps) }),
  },
};

/** Reads a list such as "4K, 8K, 64K". */
export function readValues(over: AxisId, text: string): number[] {
  const { read, title, hint } = AXES[over];
  const advice = `a ${title.toLowerCase()} sweep takes ${hint}`;
  const words = text.split(/[\s,]+/).filter(Boolean);
  if (words.length === 0) refuse(`there are no values; ${advice}`);
  if (words.length > MOST_VALUES) refuse(`there are ${words.length} values; the limit is ${MOST_VALUES}`);
  return words.map((word) => read(word) ?? refuse(`the value ${shown(word)} won't do; ${advice}`));
}
