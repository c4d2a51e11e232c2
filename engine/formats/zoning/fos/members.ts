// Fabric OS member lists, as commands, listings and backups all write them.
import { quoted, type Warnings } from '../capture.ts';
import type { Entry, Part } from '../draft.ts';
import { isName, memberKind, readWwn } from '../members.ts';

/** No real WWN starts so. The last byte counts the principals' WWNs. */
const PEER_PROPERTY = /^00:0[1-3](?::[0-9a-f]{2}){6}$/;

/** Never splits at a comma: 1,12 is one member. */
export function splitMembers(list: string): string[] {
  return (list.includes(',') ? list.replace(/(\d) ?, (\d)/g, '$1,$2') : list).match(/[^;\s]+/g) ?? [];
}

export function readMember(part: Part, word: string, line: number, warnings: Warnings): string | undefined {
  const wwn = part === 'configs' ? undefined : readWwn(word);
  if (wwn) return wwn;
  const expected = word.includes(':') ? 'a WWN of eight hex bytes' : 'a name, a WWN or domain,index';
  if (isName(word) || (part !== 'configs' && memberKind(word) === 'domain-index')) return word;
  warnings.add(
    line,
    `left out ${quoted(word)}, which is not ${part === 'configs' ? "a zone's name" : expected}`,
  );
  return undefined;
}

/** True when the member is a peer zone's property, which is then noted on the zone. */
export function takeProperty(zone: Entry, member: string): boolean {
  if (zone.members.size > 0 || !PEER_PROPERTY.test(member)) return false;
  zone.principalWwns = Number.parseInt(member.slice(-2), 16);
  return true;
}
