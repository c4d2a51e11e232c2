/** A number and its unit apart, for layouts that style them differently. */
export interface Quantity {
  value: string;
  unit: string;
}

const fixed = [0, 1, 2].map(
  (digits) =>
    new Intl.NumberFormat('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits }),
);
const plain = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 });

/** Three significant digits, or the whole number: 0.42, 7.10, 61.3, 1,250. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  const digits = size >= 99.95 || size === 0 ? 0 : size >= 9.995 ? 1 : 2;
  return (fixed[digits] as Intl.NumberFormat).format(value);
}

export function formatCount(value: number): string {
  return plain.format(Math.round(value));
}

function scaled(value: number, units: string[], step: number, format = formatNumber): Quantity {
  let index = 0;
  let rest = value;
  for (; Math.abs(rest) >= step - 0.5 && index < units.length - 1; index++) rest /= step;
  return { value: format(rest), unit: units[index] as string };
}

const joined = ({ value, unit }: Quantity): string => `${value} ${unit}`;

/** 950, 61.3k, 1.20M; without the unit. */
export function formatIops(iops: number): string {
  const { value, unit } = scaled(iops, ['', 'k', 'M'], 1000);
  return unit || iops < 10 ? value + unit : formatCount(iops);
}

export const latencyQuantity = (us: number): Quantity => scaled(us, ['µs', 'ms', 's'], 1000);
export const formatLatency = (us: number): string => joined(latencyQuantity(us));
export const formatMbPerSec = (mbPerSec: number): string => `${formatNumber(mbPerSec)} MB/s`;

export function formatPercent(percent: number): string {
  return `${percent >= 0.05 && percent < 9.95 ? percent.toFixed(1) : Math.round(percent)}%`;
}

/** 512 B, 4 KiB, 1.5 GiB. */
export function formatBytes(bytes: number): string {
  return joined(scaled(bytes, ['B', 'KiB', 'MiB', 'GiB', 'TiB'], 1024, plain.format));
}

export function formatMeters(meters: number): string {
  return joined(scaled(meters, ['m', 'km'], 1000, plain.format));
}

/** A moment of simulated time: 12.40 s. */
export function formatTime(us: number, digits = 2): string {
  return `${(us / 1e6).toFixed(digits)} s`;
}
