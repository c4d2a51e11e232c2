// The accounting log: each configuration command typed here, and each change made to the switch some other way.
import { deviceLog, nextSerial } from '../device-log.ts';
import type { Command, Place } from '../dialect.ts';
import { longDate } from './dates.ts';

const KEPT_RECORDS = 2000;
const LONGEST_RECORD = 500;

interface Accounts {
  /** The line being run, until it is recorded. */
  line: string;
  /** The line that opened the present submode. */
  context: string;
  /** Each with the serials of the events that it caused. */
  records: { atUs: number; text: string; from: number; until: number }[];
}

function accounts(place: Place): Accounts {
  return place.memory('accounting', (): Accounts => ({ line: '', context: '', records: [] }));
}

export function noteLine(place: Place, line: string): void {
  accounts(place).line = line.slice(0, LONGEST_RECORD).trim().replace(/ +/g, ' ');
}

/** A line is recorded once, however many commands it holds. */
export function accounted(command: Command): Command {
  if (command.modes === '*' || command.modes === undefined) return command;
  return {
    ...command,
    run(shell, args) {
      const { world, mode } = shell;
      const from = nextSerial(world);
      command.run(shell, args);
      const book = accounts(shell);
      const last = book.records.at(-1);
      if (book.line === '') {
        if (last) last.until = nextSerial(world);
        return;
      }
      const text = ['configure terminal', ...(mode === 'config' ? [] : [book.context]), book.line].join(
        ' ; ',
      );
      if (mode === 'config') book.context = book.line;
      if (book.records.push({ atUs: world.nowUs, text, from, until: nextSerial(world) }) > KEPT_RECORDS)
        book.records.shift();
      book.line = '';
    },
  };
}

export function accountingLines(place: Place): string[] {
  const { world, device } = place;
  const { records } = accounts(place);
  const oldest = records.length < KEPT_RECORDS ? 0 : (records[0]?.from ?? 0);
  const others = deviceLog(world, device, oldest).filter(
    ({ kind, serial }) =>
      (kind === 'action' || kind === 'zoning') &&
      !records.some(({ from, until }) => serial >= from && serial < until),
  );
  const entries = [
    ...records.map(({ atUs, text, from }) => ({
      atUs,
      order: from - 0.5,
      text: `id=console0:user=admin:cmd=${text}`,
    })),
    ...others.flatMap(({ atUs, serial, text, commands, subject, port, topic }) => {
      const lines = commands?.find((each) => each.device === device.name)?.lines.map((line) => line.trim());
      const isChange = lines !== undefined || (port === undefined && topic !== 'hardware');
      const by = subject === device.name || lines ? 'lab' : subject;
      return isChange
        ? { atUs, order: serial, text: `id=${by}:user=admin:cmd=${lines?.join(' ; ') ?? text}` }
        : [];
    }),
  ];
  return entries
    .sort((a, b) => a.order - b.order)
    .map(({ atUs, text }) => `${longDate(atUs)}:type=update:${text} (SUCCESS)`);
}
