import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { type Comparison, comparisonsIn } from '../../../../engine/export/comparison.ts';
import { type Exhibit, exhibitOf } from '../../../../engine/export/exhibit.ts';
import { leaveBehindHtml, TEMPLATE_FILE } from '../../../../engine/export/leave-behind.ts';
import { paletteOf, type Theme } from '../../../../engine/export/palette.ts';
import { chartNamed } from '../../../../engine/export/pictures/charts.ts';
import { svgFile } from '../../../../engine/export/pictures/picture.ts';
import { reportHtml } from '../../../../engine/export/report/report.ts';
import { tableCsv, tableNamed, tablesJson, tablesOf } from '../../../../engine/export/tables.ts';
import { DURATION_HINT, durationPs } from '../../../../engine/lab/fields.ts';
import { refuse } from '../../../../engine/lab/problems.ts';
import { shown } from '../../../../engine/lab/wording.ts';
import { listed } from '../../../../engine/runtime/phrases.ts';
import { Simulation } from '../../../../engine/runtime/simulation.ts';
import { usFromPs } from '../../../../engine/runtime/units.ts';
import { SNAPSHOT_ENDING, type Snapshot } from '../../../../engine/snapshot/snapshot.ts';
import { writeSnapshot } from '../../../../engine/snapshot/write.ts';
import { loadLab } from '../../../files/lab-files.ts';
import { checkWritable, isSameFile, saveFile } from '../../../files/saving.ts';
import { webFolder } from '../../../launcher/paths.ts';
import { printable, type Terminal } from '../../output/terminal.ts';

export interface ExportOptions {
  to: string;
  report?: boolean;
  title?: string;
  around?: string;
  chart?: string;
  theme?: Theme;
  table?: string;
}

interface Format {
  takes: (keyof ExportOptions)[];
  write: (snapshot: Snapshot, options: ExportOptions) => string;
}

/** The report prints times to a hundredth of a second. */
const NEAR_US = 5000;

const exhibit = (snapshot: Snapshot): Exhibit => exhibitOf(snapshot, new Simulation(snapshot.saved).view());

function comparisonsAround(run: Exhibit, times: string): Comparison[] {
  const all = comparisonsIn(run);
  const choices = all.map(({ change }) => `${Math.round(change.atUs) / 1e6}s`);
  return times.split(',').flatMap((text) => {
    const atPs = durationPs(text.trim()) ?? refuse(`--around has ${shown(text)}; ${DURATION_HINT}`);
    const found = all.filter(({ change }) => Math.abs(change.atUs - usFromPs(atPs)) <= NEAR_US);
    if (found.length > 0) return found;
    const hint = all.length > 0 ? `there are changes at ${listed(choices, 12)}` : 'this run has none';
    return refuse(`--around ${text.trim()} is no change with figures on both sides; ${hint}`);
  });
}

function report(snapshot: Snapshot, { title, around }: ExportOptions): string {
  const run = exhibit(snapshot);
  const date = new Date().toLocaleDateString('en-GB', { dateStyle: 'long' });
  return reportHtml(run, {
    title,
    date,
    comparisons: around === undefined ? undefined : comparisonsAround(run, around),
  });
}

function leaveBehind(snapshot: Snapshot): string {
  const template = join(webFolder(), TEMPLATE_FILE);
  if (!existsSync(template)) throw new Error('a leave-behind needs the built app; run "npm run build" first');
  return leaveBehindHtml(
    readFileSync(template, 'utf8'),
    snapshot.saved.present.lab.name,
    writeSnapshot(snapshot),
  );
}

const FORMATS: Record<string, Format> = {
  '.html': {
    takes: ['report', 'title', 'around'],
    write: (snapshot, options) => (options.report ? report(snapshot, options) : leaveBehind(snapshot)),
  },
  '.svg': {
    takes: ['chart', 'theme'],
    write: (snapshot, { chart = 'topology', theme = 'light' }) =>
      svgFile(chartNamed(exhibit(snapshot), chart).draw(theme), paletteOf(theme)),
  },
  '.csv': {
    takes: ['table'],
    write: (snapshot, { table = 'workloads' }) => tableCsv(tableNamed(exhibit(snapshot), table)),
  },
  '.json': {
    takes: ['table'],
    write(snapshot, { table }) {
      const run = exhibit(snapshot);
      return tablesJson(run, table === undefined ? tablesOf(run) : [tableNamed(run, table)]);
    },
  },
};

function formatFor({ to, ...given }: ExportOptions): Format {
  const ending = extname(to).toLowerCase();
  const hint = { '.png': '; the app exports PNG', '.pdf': '; for a PDF, print the --report' }[ending] ?? '';
  const format =
    FORMATS[ending] ?? refuse(`--to is ${shown(to)}; end it in .html, .svg, .csv or .json${hint}`);
  for (const option of Object.keys(given) as (keyof ExportOptions)[]) {
    const endings = Object.keys(FORMATS).filter((each) => FORMATS[each]?.takes.includes(option));
    if (!format.takes.includes(option)) refuse(`--${option} is for ${listed(endings)} files, not ${ending}`);
    if (ending === '.html' && !given.report) refuse(`--${option} needs --report`);
  }
  return format;
}

export async function exportSnapshot(
  argument: string,
  options: ExportOptions,
  { stderr }: Terminal,
): Promise<void> {
  const { to } = options;
  const format = formatFor(options);
  const { snapshot, file } = loadLab(argument);
  if (!snapshot)
    refuse(
      `${argument} is a lab, not a snapshot; make one with "fabriclab run LAB --until 5s --snapshot run${SNAPSHOT_ENDING}"`,
    );
  checkWritable('--to', to);
  if (isSameFile(to, file)) refuse('--to would replace the snapshot itself; name another file');
  await saveFile(to, format.write(snapshot, options));
  stderr.write(`Wrote ${printable(to)}\n`);
}
