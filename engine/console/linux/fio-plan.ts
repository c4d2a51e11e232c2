// Reads a fio command line as jobs on this host's disks.

import { jobSettings } from '../../formats/workloads/fio/job.ts';
import { type FioJob, fioJobs } from '../../formats/workloads/fio/sections.ts';
import { amountOf, isOn, secondsOf } from '../../formats/workloads/fio/values.ts';
import { meanBytes } from '../../formats/workloads/io-settings.ts';
import type { IoSettings } from '../../formats/workloads/model.ts';
import { Reading } from '../../formats/workloads/reading.ts';
import type { Disk } from '../../runtime/state.ts';
import type { Shell } from '../dialect.ts';
import { inventoryOf } from '../host/inventory.ts';
import { blockDevices, mountPoint, sizeBytes } from './names.ts';

export interface JobPlan {
  name: string;
  file: string;
  volume: string;
  settings: IoSettings;
  /** fio's own account of it. */
  heading: string;
  clones: number;
  /** It starts when all jobs of lower groups have ended. */
  group: number;
  reportsWithGroup: boolean;
  delayMs: number;
  rampMs: number;
  /** Each is infinite where it sets no limit. */
  runtimeMs: number;
  bytes: number;
}

const MOST_JOBS = 64;
/** They shape fio's own output, and no job. */
const PROGRAM_OPTIONS = /^(eta|eta-newline|eta-interval|readonly|status-interval)$/;
const OTHER_OUTPUTS = /^(output|output-format|minimal|terse-version)$/;

/** Options before the first --name are global. */
function asJobFile(shell: Shell, words: string[]): string {
  const lines = ['[global]'];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (!word.startsWith('-'))
      shell.fail(
        `fio: unable to open '${word}' job file. Give the job as options here, or import the file into the lab.`,
      );
    const [key = '', ...attached] = word.replace(/^--?/, '').split('=');
    const value =
      attached.length > 0
        ? attached.join('=')
        : words[at + 1]?.startsWith('-') === false
          ? words[++at]
          : undefined;
    if (OTHER_OUTPUTS.test(key)) shell.print(`fio: --${key}: not simulated; the summary follows as text.`);
    else if (key === 'name') lines.push(`[${value ?? ''}]`);
    else if (!PROGRAM_OPTIONS.test(key)) lines.push(value === undefined ? key : `${key}=${value}`);
  }
  return lines.join('\n');
}

function diskAt(shell: Shell, { name, options }: FioJob): [file: string, disk: Disk] {
  const inventory = inventoryOf(shell);
  const devices = blockDevices(shell.world, inventory);
  const [filename, directory] = [options.get('filename')?.value, options.get('directory')?.value];
  const file = directory ? `${directory}/${filename ?? name}` : (filename ?? name);
  if (file.includes(':'))
    shell.fail('fio: several files in one job are not simulated; give each its own --name.');
  const disk =
    devices.get(file) ?? inventory.mounts.find((each) => file.startsWith(`${mountPoint(each)}/`))?.disk;
  if (disk) return [file, disk];
  const choices = [
    ...[...devices.keys()].filter((each) => /^\/dev\/(mapper|nvme)/.test(each)),
    ...inventory.mounts.map((each) => `${mountPoint(each)}/file`),
  ];
  const hint =
    choices.length > 0
      ? `Give --filename one of: ${choices.slice(0, 8).join(', ')}`
      : 'This host has found no disk.';
  return shell.fail(`fio: failed to open ${file}: No such file or directory\n${hint}`);
}

function bytesOf(
  { options }: FioJob,
  reading: Reading,
  diskBytes: number,
  { blockBytes }: IoSettings,
): number {
  const amount = (key: string): number | undefined => {
    const option = options.get(key);
    if (option?.value.endsWith('%')) return (Number.parseFloat(option.value) / 100) * diskBytes || undefined;
    return (option && amountOf(option.value, option, reading)) || undefined;
  };
  const ioBytes = typeof blockBytes === 'number' ? blockBytes : meanBytes(blockBytes);
  const pass = amount('io_size') ?? amount('size') ?? diskBytes;
  return (
    Math.min(pass, (amount('number_ios') ?? Number.POSITIVE_INFINITY) * ioBytes) * (amount('loops') ?? 1)
  );
}

export function planJobs(shell: Shell, words: string[]): JobPlan[] {
  const reading = new Reading({});
  const plans: JobPlan[] = [];
  let group = 0;
  for (const job of fioJobs(asJobFile(shell, words), reading)) {
    const { name, options } = job;
    const settings = jobSettings(job, reading);
    if (!settings) continue;
    if (plans.length >= MOST_JOBS) shell.fail(`fio: the limit is ${MOST_JOBS} jobs a command`);
    if (plans.length > 0 && isOn(options.get('stonewall'))) group++;
    const [file, disk] = diskAt(shell, job);
    const value = (key: string, usual: string): string => options.get(key)?.value ?? usual;
    const ms = (key: string): number => secondsOf(options.get(key), reading) * 1000;
    const numjobs = options.get('numjobs');
    const clones = (numjobs && amountOf(numjobs.value, numjobs, reading)) || 1;
    const endless = ms('runtime') > 0 && isOn(options.get('time_based'));
    plans.push({
      name,
      file,
      volume: disk.volume.name,
      settings,
      heading: `${name}: (g=${group}): rw=${value('rw', 'read')}, bs=${value('bssplit', value('bsrange', value('bs', '4096')))}, ioengine=${value('ioengine', 'psync')}, iodepth=${value('iodepth', '1')}`,
      clones,
      group,
      reportsWithGroup: isOn(options.get('group_reporting')),
      delayMs: ms('startdelay'),
      rampMs: ms('ramp_time'),
      runtimeMs: ms('runtime') || Number.POSITIVE_INFINITY,
      bytes: endless
        ? Number.POSITIVE_INFINITY
        : clones * bytesOf(job, reading, sizeBytes(shell.world, disk), settings),
    });
  }
  shell.print(reading.warnings.map(({ message }) => `note: ${message}`));
  return plans.length > 0 ? plans : shell.fail('No job(s) defined. Give each a --name and a --filename.');
}
