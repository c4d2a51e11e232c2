// The filter language: words, `field=value`, and `not` before either. A frame must pass every term.
import { closest, shown } from '../lab/wording.ts';
import { oxId } from './bytes/fibre-channel.ts';
import { fcidText } from './bytes/layout.ts';
import { payloadSize } from './decode.ts';
import { leadingStep, summarize } from './summary.ts';
import type { CapturedFrame, Endpoint, FrameSummary } from './types.ts';

type Value = string | number | undefined;
type Reader = (frame: CapturedFrame, summary: FrameSummary) => Value[];
type Test = (frame: CapturedFrame, summary: FrameSummary) => boolean;

function namesOf({ id, device, fcid, wwpn, ip }: Endpoint): Value[] {
  return ip ? [id, device, ip.address] : [id, device, wwpn, fcidText(fcid), `0x${fcidText(fcid)}`];
}

function exchangeOf(frame: CapturedFrame): Value[] {
  const { content } = frame;
  if (content.type === 'segment') return content.parts.map(({ step }) => step.exchange);
  if (content.type === 'io') return [oxId(content.step.exchange)];
  return content.type === 'control' ? [oxId(content.control.exchange)] : [];
}

const FIELDS: Record<string, [help: string, read: Reader]> = {
  protocol: [
    'FCP, NVMe, ELS, NS, BLS, FIP, DCBX, PFC, QCN, iSCSI, NFS, SMB, TCP or Link',
    (_, { protocol }) => [protocol],
  ],
  name: ['The frame’s name, such as FLOGI, READ or R_RDY', (_, { name }) => [name, name.split(/[ (,]/)[0]]],
  src: ['The source: a device, port, FCID, WWPN or IP address', ({ source }) => namesOf(source)],
  dst: ['The destination, in the same forms', ({ destination }) => namesOf(destination)],
  addr: [
    'The source or the destination',
    ({ source, destination }) => [source, destination].flatMap(namesOf),
  ],
  from: ['The port or device that sends it on the tapped link', ({ from }) => [from, from.split(':')[0]]],
  oxid: ['The exchange, such as 0x01a4', exchangeOf],
  lun: ['The LUN or namespace ID', (frame) => [leadingStep(frame)?.lun]],
  volume: ['The volume’s name', (frame) => [leadingStep(frame)?.volume]],
  lba: ['The I/O’s first block', (frame) => [leadingStep(frame)?.lba]],
  op: [
    'read or write, for every frame of the I/O',
    (frame) => [leadingStep(frame)].map((step) => step && (step.write ? 'write' : 'read')),
  ],
  status: [
    'A response’s: good, queue-full, path-unavailable, transport-error, not-mapped or no-space',
    (frame) => [leadingStep(frame)].map((step) => (step?.phase === 'response' ? step.status : undefined)),
  ],
  size: ['Payload bytes', (frame) => [payloadSize(frame)]],
  vc: ['The virtual channel, or the Ethernet class', ({ lane }) => [lane]],
  credits: ['The credits that the sender has left', ({ credits }) => [credits?.left]],
  crc: ['good or bad', ({ corrupt }) => [corrupt ? 'bad' : 'good']],
};

export const FILTER_FIELDS: Record<string, string> = Object.fromEntries(
  Object.entries(FIELDS).map(([name, [help]]) => [name, help]),
);

export interface Filter {
  matches(frame: CapturedFrame): boolean;
  /** What is wrong with the text. A filter that has a problem passes everything. */
  problem?: string;
}

function wordTest(word: string): Test {
  const choices = word.split(',').filter(Boolean);
  return ({ source, destination }, { protocol, text }) => {
    const line = `${protocol} ${text} ${source.id} ${destination.id}`.toLowerCase();
    return choices.some((choice) => line.includes(choice));
  };
}

/** A string is a problem. */
function termTest(term: string): Test | string {
  const [, name = '', operator, wanted = ''] = /^([^=<>!]*)(!=|=|<|>)=?(.*)$/.exec(term) ?? [];
  if (!operator) return wordTest(term);
  const read = Object.hasOwn(FIELDS, name) ? FIELDS[name]?.[1] : undefined;
  if (!read) {
    const likely = closest(name, Object.keys(FIELDS));
    return `There is no field ${shown(name)}; ${likely ? `did you mean ${likely}?` : `the fields are ${Object.keys(FIELDS).join(', ')}.`}`;
  }
  if (wanted === '') return `${name}${operator} needs a value.`;
  if (operator === '<' || operator === '>') {
    const bound = Number(wanted);
    if (Number.isNaN(bound)) return `${name}${operator} needs a number, not ${shown(wanted)}.`;
    const orEqual = term.includes(`${operator}=`);
    const passes = (value: Value): boolean =>
      typeof value === 'number' &&
      ((operator === '<' ? value < bound : value > bound) || (orEqual && value === bound));
    return (frame, summary) => read(frame, summary).some(passes);
  }
  const choices = wanted.split(',').filter(Boolean);
  const equals = (value: Value): boolean =>
    choices.some((choice) =>
      typeof value === 'number' ? value === Number(choice) : value?.toLowerCase() === choice,
    );
  return (frame, summary) => read(frame, summary).some(equals) === (operator === '=');
}

export function compileFilter(text: string): Filter {
  const tests: Test[] = [];
  const failing = (problem: string): Filter => ({ matches: (): boolean => true, problem });
  let negated = false;
  const tight = text.toLowerCase().replace(/\s*([!<>=]=|[=<>,])\s*/g, '$1');
  for (const term of tight.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []) {
    if (term === 'or') return failing('For either of two, join them with a comma, as in flogi,plogi.');
    if (term === 'not') negated = !negated;
    if (term === 'not' || term === 'and') continue;
    const test = termTest(term.replaceAll('"', ''));
    if (typeof test === 'string') return failing(test);
    tests.push(negated ? (frame, summary): boolean => !test(frame, summary) : test);
    negated = false;
  }
  if (negated) return failing('“not” needs something after it.');
  return {
    matches(frame: CapturedFrame): boolean {
      if (tests.length === 0) return true;
      const summary = summarize(frame);
      return tests.every((test) => test(frame, summary));
    },
  };
}
