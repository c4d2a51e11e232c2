import type { Traffic } from '../runtime/figures.ts';
import { PROTOCOL_NAMES } from '../runtime/phrases.ts';

export const THEMES = ['light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** The app's colour tokens as values, since a file that stands alone has no style sheet. Light, then dark. */
export const TOKENS = {
  bg: ['#f4f5f8', '#0c0e12'],
  surface: ['#ffffff', '#13161c'],
  'surface-raised': ['#ffffff', '#1b1f27'],
  'surface-hover': ['#eceef3', '#242933'],
  'border-strong': ['#c2c8d3', '#394150'],
  grid: ['#e9ebf0', '#20252e'],
  text: ['#171b23', '#e8ebf0'],
  'text-muted': ['#48505f', '#aab3c1'],
  'text-faint': ['#5c6575', '#909aaa'],
  accent: ['#4650cf', '#8f9bff'],
  warning: ['#8f6200', '#f2c14e'],
  error: ['#c62f2a', '#ff7b72'],
  link: ['#c9cfda', '#323a48'],
  'protocol-fcp': ['#c46a00', '#f5a73b'],
  'protocol-nvme-fc': ['#0072b2', '#4db8f5'],
  'protocol-iscsi': ['#008763', '#2cc79b'],
  'protocol-nfs': ['#9c2470', '#d86fc8'],
  'protocol-smb': ['#574d00', '#f3ee8a'],
  'protocol-lan': ['#8e98ab', '#6f7b91'],
  'series-0': ['#6d52e0', '#a592ff'],
  'series-1': ['#008763', '#2cc79b'],
  'series-2': ['#b8508c', '#e48fc0'],
  'series-3': ['#9a8d00', '#e6dc5a'],
  'series-4': ['#d2491f', '#ff8560'],
  'series-5': ['#2f62d6', '#6f9bff'],
  'series-6': ['#3d8c96', '#9fd8d8'],
  'series-7': ['#85694a', '#b9a48c'],
} as const;

export type Token = keyof typeof TOKENS;
export type Palette = Record<Token, string>;

export const SERIES_COLORS = 8;
export const TRAFFIC_NAMES: Record<Traffic, string> = { ...PROTOCOL_NAMES, lan: 'LAN' };

export const seriesToken = (index: number): Token => `series-${index % SERIES_COLORS}` as Token;

export function paletteOf(theme: Theme): Palette {
  const entries = Object.entries(TOKENS).map(([token, values]) => [token, values[THEMES.indexOf(theme)]]);
  return Object.fromEntries(entries);
}
