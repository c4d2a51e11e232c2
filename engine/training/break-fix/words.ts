// What a ticket says. Its complaints are worded from what the trial measured, and know nothing of the cause.
import type { DeviceCommands } from '../../explain/types.ts';
import type { Lab } from '../../lab/schema.ts';
import { hashBelow } from '../../runtime/hash.ts';
import { counted, grouped, listed } from '../../runtime/phrases.ts';
import { need } from '../../runtime/world.ts';
import type { Choice, Planted } from './choose.ts';
import type { Look } from './faults/looks.ts';
import type { Symptom, SymptomKind } from './standing.ts';

/** `a` and `b` are the halves of the subject. For a workload, `b` is where it runs. */
type Complaints = (a: string, b: string, was: number, now: number) => string[];

function duration(us: number): string {
  return us < 1000 ? `${Number(us.toPrecision(2))} µs` : `${Number((us / 1000).toPrecision(2))} ms`;
}

const about = (value: number): string => grouped(Number(value.toPrecision(2)));

const COMPLAINTS: Record<Exclude<SymptomKind, 'changed' | 'corruption'>, Complaints> = {
  'no-disk': (host, volume) => [
    `${host} cannot use ${volume}. Everything that depends on it is down.`,
    `We have lost ${volume} on ${host}. It was fine yesterday, and we have changed nothing.`,
    `Our application on ${host} says that its storage, ${volume}, is not there. Please treat this as urgent.`,
  ],
  'fewer-paths': (host, volume, was, now) => [
    `Monitoring says that ${host} has ${counted(now, 'path')} to ${volume}. It should have ${was}. Nothing is down yet.`,
    `The check before tonight’s maintenance failed on ${host}: ${volume} has only ${now} of its ${was} paths.`,
    `${host} still reaches ${volume}, but it warns that redundancy is degraded.`,
  ],
  indirect: (host, volume) => [
    `The array’s weekly report says that I/O from ${host} to ${volume} is being passed between its nodes.`,
    `Since the weekend, all our I/O from ${host} to ${volume} shows up as “indirect” on the storage dashboard.`,
  ],
  'one-port': (host, volume) => [
    `Our graphs show all the traffic for ${volume} on one port of ${host}. It used to be shared.`,
    `On ${host}, one adapter does all the work for ${volume}. Is the other broken?`,
  ],
  'io-errors': (work, place) => [
    `${work} on ${place} is logging I/O errors.`,
    `Users of ${work} get disk errors from ${place}. It began without warning.`,
  ],
  stalled: (work, place) => [
    `${work} on ${place} hangs. Its disk is still listed, but nothing comes back.`,
    `${place} can see its storage, yet ${work} makes no progress at all.`,
  ],
  throughput: (work, place, was, now) => [
    `${work} on ${place} is falling behind: about ${about(now)} I/Os a second, where it used to do ${about(was)}.`,
    `${work} is crawling. ${place} gets about ${Math.max(1, Math.round((100 * now) / was))}% of its usual work done.`,
  ],
  latency: (work, place, was, now) => [
    `${work} on ${place} feels slow. An I/O takes about ${duration(now)}, up from ${duration(was)}.`,
    `Storage response times for ${work} on ${place} have risen from ${duration(was)} to about ${duration(now)}.`,
  ],
  'foreign-disk': (host, volume) => [
    `${host} has found a disk, ${volume}, that is not ours. May we format it?`,
  ],
  'foreign-peer': (a, b) => [
    `The security audit found that ${a} and ${b} can see each other on the SAN. They never could before.`,
    `${a} and ${b} have no business with each other, yet a scan shows that they can talk over the SAN.`,
  ],
  capacity: (a, b, was, now) => [
    `The capacity report shows ${now} Gbps between ${a} and ${b}. We pay for ${was}.`,
    `Bandwidth between ${a} and ${b} is down from ${was} to ${now} Gbps on the dashboard.`,
  ],
};

/** Names are the user's, and must not turn into Markdown. */
export function escaped(text: string): string {
  return text.replace(/[\\`*[\]<>~&#|]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&').replace(/\s+/g, ' ');
}

function complaint(lab: Lab, { kind, subject, was, now }: Symptom, salt: string): string {
  const [a = '', second] = subject.split(':');
  const workload = second === undefined ? lab.workloads[a] : undefined;
  const b = second ?? workload?.host ?? workload?.vm ?? '';
  const wordings = COMPLAINTS[kind as keyof typeof COMPLAINTS](a, b, was, now);
  const vm = Object.entries(lab.vms).find(([, each]) => each.host === a && each.datastore === b)?.[0];
  if (kind === 'no-disk' && vm !== undefined)
    return `The VM ${vm} is not responding, and ${a} shows its datastore, ${b}, as inaccessible.`;
  return need(wordings[hashBelow(`${salt} ${subject}`, wordings.length)]);
}

export function ticketText(lab: Lab, { planted }: Choice, salt: string): string {
  const reports = planted.map(
    ({ symptom }, index) =>
      `${planted.length > 1 ? `**Report ${index + 1}**\n\n` : ''}> ${escaped(complaint(lab, symptom, salt))}`,
  );
  const notes = planted.flatMap(({ planting }) => planting.background?.note ?? []).map(escaped);
  const task =
    'Find the cause and put it right, at the consoles or with the mouse. Leave the workloads as they are.';
  return [...reports, ...notes, task].join('\n\n');
}

const withLines = (looks: Look[]): Look[] => looks.filter(({ lines }) => lines.length > 0);

export function hintsFor({ planted }: Choice): string[] {
  const each = (hint: (one: Planted) => string): string =>
    planted
      .map((one, index) => (planted.length > 1 ? `**Report ${index + 1}.** ` : '') + hint(one))
      .join('\n\n');
  const tried = ({ device, lines }: Look): string =>
    `On ${escaped(device)}, try ${listed(
      lines.map((line) => `\`${line}\``),
      lines.length,
    )}.`;
  return [
    each(({ fault }) => fault.nudge),
    each(
      ({ planting }) =>
        withLines(planting.looks).map(tried).join(' ') || 'Select the device in the topology.',
    ),
    each(({ planting }) => escaped(planting.cause)),
  ];
}

function listing(lines: string[]): string {
  return ['```', ...lines, '```'].join('\n');
}

function byDevice(commands: DeviceCommands[]): DeviceCommands[] {
  const runs: DeviceCommands[] = [];
  for (const { device, lines } of commands) {
    const last = runs.at(-1);
    if (last?.device === device) last.lines.push(...lines);
    else runs.push({ device, lines: [...lines] });
  }
  return runs;
}

export function debriefFor({ planted, commands }: Choice): string {
  const parts = planted.flatMap(({ fault, planting }, index) => [
    `### ${planted.length > 1 ? `Report ${index + 1}: ` : ''}${fault.title}`,
    escaped(planting.cause),
    '**The short way to find it**',
    ...withLines(planting.looks).flatMap(({ device, lines, shows }) => [
      `On ${escaped(`${device}, ${shows}`)}:`,
      listing(lines),
    ]),
    `**The fix.** ${escaped(planting.remedy)}`,
    ...byDevice(commands[index] ?? []).flatMap(({ device, lines }) => [
      `On ${escaped(device)}:`,
      listing(lines),
    ]),
  ]);
  return parts.join('\n\n');
}
