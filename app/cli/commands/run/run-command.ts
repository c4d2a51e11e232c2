import { basename } from 'node:path';
import { DURATION_HINT, durationPs } from '../../../../engine/lab/fields.ts';
import { refuse } from '../../../../engine/lab/problems.ts';
import type { Lab } from '../../../../engine/lab/schema.ts';
import { shown } from '../../../../engine/lab/wording.ts';
import type { RunReport } from '../../../../engine/runtime/figures.ts';
import { runLab, type RunOptions as Window } from '../../../../engine/runtime/run.ts';
import { usFromPs } from '../../../../engine/runtime/units.ts';
import { recordLab, replaySnapshot, resumeSnapshot } from '../../../../engine/snapshot/run.ts';
import { engineNotice, SNAPSHOT_ENDING, type Snapshot } from '../../../../engine/snapshot/snapshot.ts';
import { writeSnapshot } from '../../../../engine/snapshot/write.ts';
import { type LoadedLab, loadLab } from '../../../files/lab-files.ts';
import { checkWritable, isSameFile, saveFile } from '../../../files/saving.ts';
import { seedFrom } from '../../../library/option-values.ts';
import { type AddCommand, LAB_HELP, seedOption } from '../../command.ts';
import { Progress } from '../../output/progress.ts';
import { pageOf } from '../../output/table.ts';
import { jsonText, printable, type Terminal } from '../../output/terminal.ts';
import { type CaptureOptions, captureFor, DEFAULT_PCAP_FRAMES } from './capture.ts';
import { reportText } from './run-report.ts';

interface RunOptions extends CaptureOptions {
  until?: string;
  from?: string;
  seed?: string;
  snapshot?: string;
  replay?: boolean;
  json?: boolean;
}

const USUAL_RUN_PS = 2n * 10n ** 12n;

function timePs(option: string, text: string): bigint {
  if (text === '0') return 0n;
  return durationPs(text) ?? refuse(`${option} is ${shown(text)}; ${DURATION_HINT}`);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** A time on the run's clock or, after a plus, one that counts from where the run was saved. */
function clockPs(option: string, text: string, savedPs: bigint): bigint {
  const atPs = text.startsWith('+') ? savedPs + timePs(option, text.slice(1)) : timePs(option, text);
  return durationPs(`${atPs / 1000n}ns`) === undefined ? refuse(`${option} is over 100 days`) : atPs;
}

/** Time for what the timeline did last to show its effect. */
function usualEndPs({ timeline }: Lab, fromPs = 0n): bigint {
  const times = timeline.map(({ at }) => durationPs(at) ?? 0n);
  // biome-ignore lint/complexity/useMathMinMax: Math.max takes no BigInt
  return times.reduce((latest, atPs) => (atPs > latest ? atPs : latest), fromPs) + USUAL_RUN_PS;
}

function windowOf(options: RunOptions, { lab, snapshot }: LoadedLab): Window {
  if (options.replay && !snapshot) refuse('--replay needs a snapshot, and this is a lab');
  const savedPs = snapshot?.saved.present.atPs ?? 0n;
  const fromPs = options.from === undefined ? undefined : clockPs('--from', options.from, savedPs);
  const endPs = snapshot ? savedPs : usualEndPs(lab, fromPs);
  const untilPs = options.until === undefined ? endPs : clockPs('--until', options.until, savedPs);
  if (untilPs === 0n) refuse('--until must be later than 0, such as 2s');
  if (fromPs !== undefined && fromPs >= untilPs)
    refuse(
      `--from (${options.from}) must be earlier than --until (${options.until ?? secondsText(untilPs)})`,
    );
  return { untilPs, fromPs, seed: seedFrom(options.seed) };
}

const secondsText = (atPs: bigint): string => `${usFromPs(atPs) / 1e6}s`;

/** What the saved state can't give comes from a replay. */
function whyReplay(
  { saved, seed: ownSeed }: Snapshot,
  { untilPs, fromPs, seed }: Window,
): string | undefined {
  const { atPs } = saved.present;
  if (seed !== undefined && seed !== ownSeed) return `the snapshot's seed is ${ownSeed}`;
  if (untilPs <= atPs || (fromPs ?? atPs) < atPs)
    return `the figures start before the snapshot's time, ${secondsText(atPs)}`;
  return undefined;
}

interface Outcome {
  report: RunReport;
  /** The lab that the report is read against. */
  lab: Lab;
  snapshot?: Snapshot;
  notes: string[];
}

function fromSnapshot(opened: Snapshot, window: Window, replayAsked: boolean): Outcome {
  const reason = whyReplay(opened, window);
  const replay = replayAsked || reason !== undefined;
  const { report, snapshot, refused } = (replay ? replaySnapshot : resumeSnapshot)(opened, window);
  const notes = [
    ...(reason && !replayAsked ? [`replayed from power-on, because ${reason}`] : []),
    ...[engineNotice(opened) ?? []].flat(),
    ...refused.map(
      ({ entry, reason }) => `the ${entry.action.do} at ${secondsText(entry.atPs)} was refused: ${reason}`,
    ),
  ];
  const { lab } = snapshot.saved.present;
  const vms = { ...lab.vms, ...(replay ? opened.lab : opened.saved.present.lab).vms };
  return { report, snapshot, notes, lab: { ...lab, vms, seed: snapshot.seed } };
}

function simulate(loaded: LoadedLab, window: Window, options: RunOptions): Outcome {
  if (loaded.snapshot) return fromSnapshot(loaded.snapshot, window, options.replay ?? false);
  const lab = { ...loaded.lab, seed: window.seed ?? loaded.lab.seed };
  if (options.snapshot === undefined) return { lab, notes: [], report: runLab(loaded.lab, window) };
  const source = { fileName: basename(loaded.file), text: loaded.text };
  return { lab, notes: [], ...recordLab(loaded.lab, source, window) };
}

function checkSnapshotTarget(file: string, loaded: LoadedLab): void {
  checkWritable('--snapshot', file);
  if (!loaded.snapshot && isSameFile(file, loaded.file))
    refuse(`--snapshot would replace the lab itself; name another file, such as run${SNAPSHOT_ENDING}`);
}

async function run(argument: string, options: RunOptions, terminal: Terminal): Promise<void> {
  const { stdout, stderr } = terminal;
  const loaded = loadLab(argument);
  const window = windowOf(options, loaded);
  if (options.snapshot !== undefined) checkSnapshotTarget(options.snapshot, loaded);
  const capture = captureFor(options, loaded.file);
  const progress = new Progress(stderr);
  const onProgress = (fraction: number): void => progress.update(fraction);
  let outcome: Outcome;
  try {
    const onMeasuring = capture?.start.bind(capture);
    outcome = simulate(loaded, { ...window, cpuSeconds, onProgress, onMeasuring }, options);
    if (capture) outcome.notes.push(capture.finish());
  } finally {
    capture?.cleanUp();
    progress.clear();
  }
  const { lab, report, snapshot, notes } = outcome;
  if (options.snapshot !== undefined && snapshot) await saveFile(options.snapshot, writeSnapshot(snapshot));
  for (const note of notes) stderr.write(`note: ${printable(note)}\n`);
  const page = pageOf(terminal);
  stdout.write(options.json ? jsonText(report) : reportText(lab, report, page));
}

export const addRunCommand: AddCommand = (program, terminal) => {
  program
    .command('run')
    .description('simulate a lab and print its figures')
    .argument('<lab>', LAB_HELP)
    .option(
      '--until <time>',
      "the simulated time to stop at, such as 2s; +2s counts from a snapshot's time (default: 2s after the timeline's last action, or a snapshot's time)",
    )
    .option(
      '--from <time>',
      "leave what happens before this time out of the figures (default: 0, or a snapshot's time)",
    )
    .addOption(seedOption())
    .option('--pcap <file>', 'save the frames on the tapped links as pcapng, starting at --from')
    .option(
      '--tap <port>',
      'a port whose link to capture; may be repeated',
      (port: string, ports: string[] = []) => [...ports, port],
    )
    .option('--pcap-frames <n>', `stop capturing after this many frames (default: ${DEFAULT_PCAP_FRAMES})`)
    .option('--snapshot <file>', 'at the end, save the run as a snapshot')
    .option('--replay', "run a snapshot's actions again from power-on, in place of going on from its time")
    .option('--json', 'print JSON')
    .action((lab: string, options: RunOptions) => run(lab, options, terminal));
};
