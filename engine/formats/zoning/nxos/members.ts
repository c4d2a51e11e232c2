// NX-OS keywords, which may be cut short, and members as they are typed or shown.
import type { Role } from '../draft.ts';
import { isName, readWwn } from '../members.ts';

export function abbreviates(word: string | undefined, keyword: string, fewest = 1): boolean {
  if (word === undefined || word.length < fewest || word.length > keyword.length) return false;
  return word === keyword || keyword.startsWith(word.toLowerCase());
}

export interface NxosMember {
  member: string;
  role?: Role;
  /** The WWPN and the device alias, when the line shows both. */
  wwpn?: string;
  label?: string;
  fcid?: string;
}

const OTHER_TYPES = ['fcid', 'fwwn', 'interface', 'domain-id', 'ip-address', 'symbolic-nodename'];
export const SHOWN_MEMBER = new RegExp(
  `^(?:\\*\\s*)?(?:pwwn|device-alias|fcalias|${OTHER_TYPES.join('|')})\\s`,
  'i',
);

function roleOf(word: string | undefined): Role | undefined {
  if (abbreviates(word, 'initiator')) return 'init';
  if (abbreviates(word, 'target')) return 'target';
  return abbreviates(word, 'both') ? 'both' : undefined;
}

function typedMember([type, value, ...rest]: string[]): string | undefined {
  if (abbreviates(type, 'pwwn')) return readWwn(value);
  if (abbreviates(type, 'device-alias', 2) || abbreviates(type, 'fcalias', 3))
    return isName(value) ? value : undefined;
  const other = OTHER_TYPES.find((each) => abbreviates(type, each, 2));
  if (other === undefined || value === undefined) return undefined;
  if (other === 'domain-id' && /^\d{1,3}$/.test(value) && /^\d{1,4}$/.test(rest[1] ?? ''))
    return `${value},${rest[1]}`;
  const text = [other, value, ...rest].join(' ').toLowerCase();
  return /^[\w :./-]{1,200}$/.test(text) ? text : undefined;
}

/** Reads the words that follow `member`. */
export function readTypedMember(words: string[]): NxosMember | undefined {
  const role = words.length > 2 ? roleOf(words.at(-1)) : undefined;
  const member = typedMember(role ? words.slice(0, -1) : words);
  return member === undefined ? undefined : { member, role };
}

/** Reads a member with the hints that a show command adds in brackets. */
export function readNxosMember(text: string): NxosMember | undefined {
  const hints = [...text.matchAll(/\[([^[\]]{1,200})\]/g)].map(([, hint = '']) => hint.trim().split(/\s+/));
  const words = text
    .replace(/\[[^[\]]{0,200}\]|^\*/g, ' ')
    .trim()
    .split(/\s+/);
  const role = words.length > 2 ? roleOf(words.at(-1)) : undefined;
  if (role) words.pop();
  // A member that is logged in shows as its FCID, with what was configured in the first brackets.
  const resolved = words[0]?.toLowerCase() === 'fcid' && (hints[0]?.length ?? 0) > 1;
  const member = typedMember(resolved ? (hints[0] ?? []) : words);
  if (member === undefined) return undefined;
  const forms = [words, ...hints];
  const wwpn = readWwn(forms.find(([type]) => abbreviates(type, 'pwwn'))?.[1]);
  const label =
    forms.find(([type]) => type === 'device-alias')?.[1] ?? hints.find((hint) => hint.length === 1)?.[0];
  const fcid = resolved ? /^0x([0-9a-f]{6})$/i.exec(words[1] ?? '')?.[1]?.toLowerCase() : undefined;
  return { member, role, wwpn, label: isName(label) ? label : undefined, fcid };
}
