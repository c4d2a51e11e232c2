import { formatBytes, formatIops, formatLatency, formatNumber, formatTime } from '../../drawing/format.ts';
import type { Figures, WorkloadFigures } from '../../runtime/figures.ts';
import type { MigrationView } from '../../runtime/view.ts';
import type { Comparison } from '../comparison.ts';
import { type Content, markup } from '../markup.ts';
import { latencyOf } from '../pictures/time-plots.ts';
import { aside, section, table } from './parts.ts';

const MOST_WORKLOADS = 12;
/** A smaller change is likely to be noise, and gets no colour. */
const NOTABLE = 0.05;

interface Measure {
  title: string;
  read: (figures: WorkloadFigures) => number | undefined;
  format: (value: number) => string;
  lowerIsBetter?: boolean;
}

const MEASURES: Measure[] = [
  { title: 'IOPS', read: ({ iops }) => iops, format: formatIops },
  { title: 'MB/s', read: ({ mbPerSec }) => mbPerSec, format: formatNumber },
  {
    title: 'Mean latency',
    read: (each) => latencyOf(each, 'mean'),
    format: formatLatency,
    lowerIsBetter: true,
  },
  {
    title: 'p99 latency',
    read: (each) => latencyOf(each, 'p99'),
    format: formatLatency,
    lowerIsBetter: true,
  },
];

function contrast(
  measure: Measure,
  ...sides: (WorkloadFigures | undefined)[]
): { values: string; change: Content } {
  const [before, after] = sides.map((side) => side && measure.read(side));
  const values = [before, after]
    .map((value) => (value === undefined ? 'none' : measure.format(value)))
    .join(' → ');
  if (!before || after === undefined) return { values, change: markup`<b>–</b>` };
  const share = after / before - 1;
  const tone =
    Math.abs(share) < NOTABLE ? '' : share < 0 === Boolean(measure.lowerIsBetter) ? 'better' : 'worse';
  const percent = Math.round(Math.abs(share) * 100);
  const sign = percent === 0 ? '' : share < 0 ? '−' : '+';
  const text = share >= 2 ? `${formatNumber(after / before)}×` : `${sign}${percent}%`;
  return { values, change: markup`<b class="${tone}">${text}</b>` };
}

function tiles(before: WorkloadFigures, after: WorkloadFigures): Content {
  const each = MEASURES.map((measure) => {
    const { values, change } = contrast(measure, before, after);
    return markup`<div><small>${measure.title}</small>${change}<span>${values}</span></div>`;
  });
  return markup`<div class="tiles">${each}</div>\n`;
}

function migrationText({ phase, reason, copiedBytes, totalBytes, stunUs, during }: MigrationView): string {
  const outcome =
    phase === 'done'
      ? `${formatBytes(totalBytes)} copied, and the VM was suspended for ${formatLatency(stunUs)}.`
      : `It ${phase === 'failed' ? 'failed' : 'was cancelled'} after ${formatBytes(copiedBytes)} of ${formatBytes(totalBytes)}${reason ? `: ${reason}` : ''}.`;
  if (!during?.completed) return outcome;
  return `${outcome} During the copy it did ${formatIops(during.iops)} IOPS at ${formatLatency(during.latencyUs.mean)}.`;
}

const spanText = ({ fromUs, untilUs }: Figures): string => `${formatTime(fromUs)} to ${formatTime(untilUs)}`;

function comparison(
  { change, before, after }: Comparison,
  vmOf: (workload: string) => string | undefined,
): Content {
  const { migration, atUs, endUs } = change;
  const names = Object.keys({ ...before.workloads, ...after.workloads }).filter(
    (name) => before.workloads[name]?.completed || after.workloads[name]?.completed,
  );
  const shift = (name: string): number =>
    Math.abs(Math.log((1 + (after.workloads[name]?.iops ?? 0)) / (1 + (before.workloads[name]?.iops ?? 0))));
  const shown =
    names.length > MOST_WORKLOADS
      ? names.toSorted((a, b) => shift(b) - shift(a)).slice(0, MOST_WORKLOADS)
      : names;
  const rows = shown.map((name) => [
    name,
    ...MEASURES.map((measure) => {
      const { values, change } = contrast(measure, before.workloads[name], after.workloads[name]);
      return markup`${change}<br>${values}`;
    }),
  ]);
  const guests = names.filter((name) => migration && vmOf(name) === migration.vm);
  const only = guests.length === 1 ? guests[0] : undefined;
  const [earlier = before.total, later = after.total] = [before, after].map(
    (side) => side.workloads[only ?? ''],
  );
  return markup`<div class="together"><h3>${change.text}</h3>
<p>${endUs === undefined ? `At ${formatTime(atUs)}.` : `From ${formatTime(atUs)} to ${formatTime(endUs)}.`} ${migration && migrationText(migration)} ${only ? `The figures of its workload, ${only}:` : 'All workloads together:'}</p>
${tiles(earlier, later)}</div>
${names.length > 1 && table('wnnnn', ['Workload', ...MEASURES.map(({ title }) => title)], rows)}
${aside(`Before is ${spanText(before)}, and after is ${spanText(after)}. The p99 is that of the worst sample.${shown.length < names.length ? ` These are the ${shown.length} of ${names.length} workloads whose IOPS changed most.` : ''}`)}`;
}

export function beforeAndAfter(
  comparisons: Comparison[],
  vmOf: (workload: string) => string | undefined,
): Content {
  return (
    comparisons.length > 0 &&
    section(
      'Before and after',
      comparisons.map((each) => comparison(each, vmOf)),
    )
  );
}
