// The spellings of a zone member.
import type { ImportedZone } from '../result.ts';

const WWN = /^[0-9a-f]{2}(?::[0-9a-f]{2}){7}$/;
const OTHER_WWN =
  /^(?:0x)?[0-9a-f]{16}$|^[0-9a-f]{2}(?:[-:. ][0-9a-f]{2}){7}$|^[0-9a-f]{4}(?:[-:.][0-9a-f]{4}){3}$|^[0-9a-f]{8}[-:.][0-9a-f]{8}$/;
const SPACED_WWN =
  /(?<![\w,.-]|\b[0-9a-f]{2} |(?<![\w.])[0-9a-f]{2}:)[0-9a-f]{2}(?: [0-9a-f]{2}){7}(?![\w:,.-]| [0-9a-f]{2}\b)/gi;
const SPACED_BYTES = / \w\w \w\w \w\w /;
const DOMAIN_INDEX = /^\d{1,3},\d{1,4}$/;

/** A WWN in any case and with any usual separator, in lower case with colons. */
export function readWwn(text: string | undefined): string | undefined {
  if (text === undefined || text.length < 16 || text.length > 23) return undefined;
  const lower = text.toLowerCase();
  if (WWN.test(lower)) return lower;
  if (!OTHER_WWN.test(lower)) return undefined;
  return lower.replace(/^0x|[-:. ]/g, '').replace(/..(?!$)/g, '$&:');
}

/** Blanks also part members, so a WWN that is written with them is joined before its line is read. */
export function withJoinedWwns(line: string): string {
  return SPACED_BYTES.test(line) ? line.replace(SPACED_WWN, (wwn) => wwn.replaceAll(' ', ':')) : line;
}

/** `other` is what only NX-OS has, such as "interface fc1/1". */
export function memberKind(member: string): 'wwn' | 'domain-index' | 'other' | 'alias' {
  if (WWN.test(member)) return 'wwn';
  if (DOMAIN_INDEX.test(member)) return 'domain-index';
  return member.includes(' ') ? 'other' : 'alias';
}

/** Looser than any switch's rule, so that a file is read even if its switch would object. */
export function isName(text: string | undefined): text is string {
  return text !== undefined && /^[\p{L}\p{N}_][\p{L}\p{N}_$^.-]{0,127}$/u.test(text);
}

export function mapValues<T, U>(
  record: Record<string, T>,
  map: (value: T, key: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

/** Puts none, one or several members in the place of each, with its role. */
export function replaceMembers(zone: ImportedZone, replace: (member: string) => string[]): ImportedZone {
  const all = (members: string[]): string[] => {
    const replaced = new Set<string>();
    for (const member of members) for (const each of replace(member)) replaced.add(each);
    return [...replaced];
  };
  return {
    members: all(zone.members),
    ...(zone.principals && { principals: all(zone.principals) }),
    ...(zone.both && { both: all(zone.both) }),
  };
}

/** Writes out an alias. An fcalias may hold device aliases, so there are two levels. */
export function aliasExpander(aliases: Record<string, string[]>): (member: string) => string[] {
  const lists = new Map(Object.entries(aliases));
  const expand = (member: string): string[] => lists.get(member) ?? [member];
  return (member) => {
    const members = lists.get(member);
    return members?.some((each) => lists.has(each)) ? members.flatMap(expand) : (members ?? [member]);
  };
}

/** Whether two zones let the same ports talk, whatever the order of their members. */
export function sameZone(a: ImportedZone, b: ImportedZone | undefined): boolean {
  const key = (zone: ImportedZone): string =>
    [zone.members, zone.principals ?? ['-'], zone.both ?? []].map((list) => [...list].sort()).join('|');
  return b !== undefined && key(a) === key(b);
}
