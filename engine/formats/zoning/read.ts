// Tells the two zoning dialects apart, and reads either.
import type { ZoningDialect, ZoningImport } from '../result.ts';
import type { RawLine } from '../screen.ts';
import { refuseFile } from '../text.ts';
import { Capture } from './capture.ts';
import { finish } from './finish.ts';
import { readFos } from './fos/fos.ts';
import { type Line, unquoted, withoutMessages, withPrompt } from './lines.ts';
import { withJoinedWwns } from './members.ts';
import { readNxos } from './nxos/nxos.ts';
import { unwrapped } from './unwrap.ts';

const DIALECTS = {
  fos: {
    title: 'Fabric OS',
    read: readFos,
    sign: /^(?:(?:(?:ssh|plink) .{1,300}?)?(?:ali|zone|cfg)(?:create|add|remove|delete|enable)[\s"']|(?:zone|alias|cfg):\s+[\w$^-]+(?:\s|$)|(?:zone|alias|cfg)\.[\w$^-]+:\S|(?:Defined|Effective) configuration:$|No Effective configuration|\[Zoning\]$|switchDomain:|defzone[: ]|zoneobject|cfg(?:disable|clear)\b|NL?\s+[0-9a-f]{6};)/i,
  },
  nxos: {
    title: 'NX-OS',
    read: readNxos,
    sign: /^(?:(?:no )?(?:zone|zoneset|fcalias|zoneset ac\w*) n\w* \S+ v\w* \d|device-alias (?:name|database)|mem\w* (?:pwwn|device-alias|fcalias) |(?:fc|vfc|port-channel)[\d/]+\s+\d+\s+0x[0-9a-f]{6}\s|0x[0-9a-f]{6}\s+N\s|zone default-zone )/i,
  },
} as const;

export function zoningLines(rows: RawLine[]): Line[] {
  return unwrapped(unquoted(withoutMessages(rows))).map(({ number, text }) =>
    withPrompt({ number, text: withJoinedWwns(text) }),
  );
}

/** The lines that only this dialect has. */
export function signsOf(dialect: ZoningDialect, lines: Line[]): Line[] {
  return lines.filter(({ text }) => DIALECTS[dialect].sign.test(text));
}

export function readZoning(dialect: ZoningDialect, lines: Line[], file: string): ZoningImport {
  const capture = new Capture((message) => refuseFile(file, message));
  DIALECTS[dialect].read(lines, capture);
  const other = dialect === 'fos' ? 'nxos' : 'fos';
  const [foreign] = signsOf(other, lines);
  if (foreign) {
    const message = `the file is read as ${DIALECTS[dialect].title}, so its ${DIALECTS[other].title} lines are left out; import them by themselves`;
    capture.warnings.add(foreign.number, message);
  }
  return finish(capture, dialect);
}
