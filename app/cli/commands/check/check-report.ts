import {
  type FindingGroup,
  groupFindings,
  type HealthReport,
  SEVERITIES,
} from '../../../../engine/explain/health/findings.ts';
import { counted, grouped } from '../../../../engine/runtime/phrases.ts';
import { type Cell, type Page, tableLines } from '../../output/table.ts';
import { printable } from '../../output/terminal.ts';

const MOST_EACH = 10;
const TONES = { error: 'red', warning: 'yellow', note: 'dim' } as const;

function groupLines({ rule, severity, title, count, findings }: FindingGroup, page: Page): string[] {
  const { paint } = page;
  const rows = findings.flatMap(({ text, fix }, index): Cell[][] => [
    ['-', text],
    // Neighbours that share a fix say it once.
    ...(findings[index + 1]?.fix === fix ? [] : [['', { text: `Fix: ${fix}`, tone: 'dim' as const }]]),
  ]);
  if (count > findings.length)
    rows.push(['', `And ${grouped(count - findings.length)} more; --json lists all.`]);
  const heading = `${paint(TONES[severity], severity)}: ${paint('bold', title)} (${grouped(count)}) ${paint('dim', `[${rule}]`)}`;
  return [heading, ...tableLines({ align: 'lw', rows }, page), ''];
}

export function checkText(result: HealthReport & { lab: string; passed: boolean }, page: Page): string {
  const { lab, passed, counts } = result;
  const verdict = passed ? page.paint('green', 'Passed') : page.paint('red', 'Failed');
  return [
    `${page.paint('bold', printable(lab))} is a valid lab.`,
    '',
    ...groupFindings(result, MOST_EACH).flatMap((group) => groupLines(group, page)),
    `${verdict}: ${SEVERITIES.map((severity) => counted(counts[severity], severity)).join(', ')}.\n`,
  ].join('\n');
}
