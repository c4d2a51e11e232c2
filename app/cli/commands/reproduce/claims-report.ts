import { type ClaimResult, REPORTS, type Verdict } from '../../../../engine/analysis/reproduce/claim.ts';
import { type Cell, type Page, tableLines } from '../../output/table.ts';
import type { Tone } from '../../output/terminal.ts';

const VERDICT_TONES: Record<Verdict, Tone> = {
  met: 'green',
  missed: 'red',
  inconsistent: 'yellow',
  illustrative: 'dim',
};
const HEADINGS = ['', 'Published', 'Simulated', 'Verdict', 'Basis', 'Claim'];
const CAVEATS = [
  'A fitted figure is not a prediction: parameters were tuned towards it.',
  'Absolute IOPS are estimates where a report gives only ratios.',
  'All four reports were vendor-sponsored.',
];

function figure(value: number | null, unit: string): string {
  if (value === null) return '–';
  const text = value.toLocaleString('en-US', { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 1 });
  return unit === '%' ? `${text}%` : `${text} ${value === 1 ? unit.replace(/(?<=[a-z]{3})s$/, '') : unit}`;
}

function claimRows(claim: ClaimResult): Cell[][] {
  const { id, rule, unit, verdict, basis, statement } = claim;
  const sign = { 'at-least': '≥ ', test: 'test ≥ ' }[rule as string] ?? '';
  const tone = VERDICT_TONES[verdict];
  const figures = [sign + figure(claim.published, unit), figure(claim.simulated, unit)];
  // A test's figure, or a contradiction, means nothing without its method.
  const method = rule === 'test' || rule === 'inconsistent' ? claim.method : undefined;
  const under = (text: string | undefined, shade: Tone): Cell[][] =>
    text ? [['', '', '', '', '', { text, tone: shade }]] : [];
  return [
    [id, ...figures, { text: verdict, tone }, basis, statement],
    ...under(method, 'dim'),
    ...under(claim.note, verdict === 'missed' ? tone : 'dim'),
  ];
}

function tally(claims: ClaimResult[], seed: number): string {
  const count = (verdict: Verdict, basis?: ClaimResult['basis']): number =>
    claims.filter((claim) => claim.verdict === verdict && (!basis || claim.basis === basis)).length;
  const counts = [
    `${count('met')} met (${count('met', 'fitted')} fitted, ${count('met', 'emergent')} emergent)`,
    `${count('missed')} missed`,
    ...(['inconsistent', 'illustrative'] as const).flatMap((verdict) =>
      count(verdict) > 0 ? `${count(verdict)} ${verdict}` : [],
    ),
  ];
  return `${claims.length} ${claims.length === 1 ? 'claim' : 'claims'} on seed ${seed}: ${counts.join(', ')}.`;
}

/** Published beside simulated, for people. */
export function claimsText(claims: ClaimResult[], seed: number, page: Page): string {
  const tables = Object.entries(REPORTS).flatMap(([letter, { publisher, title }]) => {
    const rows = claims.filter(({ report }) => report === letter).flatMap(claimRows);
    if (rows.length === 0) return [];
    const lines = tableLines({ headings: HEADINGS, align: 'lrrllw', rows }, page);
    return [page.paint('bold', `${letter}. ${publisher}: ${title}`), ...lines].join('\n');
  });
  const caveats = tableLines({ align: 'w', rows: CAVEATS.map((text) => [text]) }, page);
  return `${[...tables, [page.paint('bold', tally(claims, seed)), ...caveats].join('\n')].join('\n\n')}\n`;
}
