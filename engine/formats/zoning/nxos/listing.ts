// What show zoneset, show zone and show fcalias print. Members there have no `member` keyword.
import { type Capture, type Database, quoted } from '../capture.ts';
import { type Entry, newEntry, type Part } from '../draft.ts';
import type { Line } from '../lines.ts';
import { isName, memberKind } from '../members.ts';
import { readNxosMember, SHOWN_MEMBER } from './members.ts';

/** Someone's remark may follow; a semicolon makes it a line of commands. */
const HEADING = /^(zoneset|zone|fcalias)\s+name\s+(\S+)\s+vsan\s+(\d{1,4})(?:\s[^;]*)?$/i;
const BRIEF_ZONE = /^zone (?:name )?(\S+)$/i;
const PARTS: Record<string, Part> = { zoneset: 'configs', zone: 'zones', fcalias: 'aliases' };
const SKIPPED_LINES = 10;
/** As typed, as show tech-support quotes it, or as a configuration's first line names it. */
export const SHOW = /^(?:[`#!*=-]{1,12} ?|!Command: )?(?:do )?sh(?:ow?)? (.{1,200})$/i;

/** Which database a show command lists. Without the command, marks of logged-in members tell. */
export type Shown = 'active' | 'defined' | 'pending' | 'unknown';

interface Block {
  database: Database;
  config?: { name: string; entry: Entry };
  zones: Map<string, Entry>;
  starred: boolean;
  unstarred: string[];
}

function isShownMember({ text }: Line): boolean {
  return (
    SHOWN_MEMBER.test(text) &&
    !/^(?:device-alias (?:name|database|commit|mode|distribute)\b|fcalias name )/i.test(text)
  );
}

/** Whether the heading at this index starts a listing rather than a configuration. */
export function startsListing(lines: Line[], at: number): boolean {
  if (!HEADING.test(lines[at]?.text ?? '')) return false;
  let interrupted = false;
  for (const line of lines.slice(at + 1, at + SKIPPED_LINES)) {
    if (line.prompt || /^mem\w* /i.test(line.text) || SHOW.test(line.text)) return false;
    if (line.text === '' || HEADING.test(line.text)) continue;
    // No configuration has these, so they decide even below a stray line.
    if (/^(?:\* ?fcid|pwwn) /.test(line.text)) return true;
    if (interrupted) continue;
    // An interface that starts at the margin is the configuration's next section.
    const section = line.indent === 0 && /^interface /i.test(line.text);
    if ((isShownMember(line) && !section) || (BRIEF_ZONE.test(line.text) && !/ name /.test(line.text)))
      return true;
    interrupted = true;
  }
  return false;
}

/** Whether the listing goes on below a line that is no part of it, such as a broadcast message. */
function resumesAfter(lines: Line[], at: number, listingIndent: number): boolean {
  for (const line of lines.slice(at, at + SKIPPED_LINES)) {
    if (line.prompt || SHOW.test(line.text) || /^mem/i.test(line.text)) return false;
    if (HEADING.test(line.text)) return line !== lines[at] && line.indent > listingIndent;
    if (isShownMember(line) && !/^interface /i.test(line.text)) return true;
  }
  return false;
}

export class NxosListing {
  private block: Block | undefined;
  private zone: { entry: Entry; indent: number } | undefined;
  private alias: { entry: Entry; indent: number } | undefined;

  constructor(
    private readonly capture: Capture,
    private readonly shown: Shown,
  ) {}

  /** Reads from a heading to the listing's end, and gives the index of its last line. */
  read(lines: Line[], from: number): number {
    let at = from;
    for (let line = lines[at]; line && !line.prompt; line = lines[++at]) {
      const typed = /^mem/i.test(lines[at + 1]?.text ?? '') && at > from;
      if (line.text === '' || /^(?:[!#]|attribute |qos )/.test(line.text)) continue;
      if (typed) break;
      if (this.readHeading(line) || this.readMember(line)) continue;
      if (!resumesAfter(lines, at, lines[from]?.indent ?? 0)) break;
      this.capture.warnings.add(line.number, `not understood: ${quoted(line.text)}`);
    }
    this.close();
    return Math.max(from, at - 1);
  }

  private readHeading({ text, number, indent }: Line): boolean {
    const brief = BRIEF_ZONE.exec(text)?.[1];
    if (isName(brief) && this.block?.config) {
      this.block.config.entry.members.set(brief, undefined);
      return true;
    }
    const [, kind = '', name, vsan] = HEADING.exec(text) ?? [];
    if (!isName(name)) return false;
    const part = PARTS[kind.toLowerCase()];
    const database = this.capture.database(Number(vsan));
    if (part === 'configs' || this.block?.database !== database) this.close();
    this.block ??= { database, zones: new Map(), starred: false, unstarred: [] };
    const entry = newEntry(number);
    this.alias = undefined;
    if (part === 'configs') this.block.config = { name, entry };
    else if (part === 'zones') {
      this.block.zones.set(name, entry);
      this.block.config?.entry.members.set(name, undefined);
      this.zone = { entry, indent };
    } else {
      if (this.zone && indent > this.zone.indent) this.zone.entry.members.set(name, undefined);
      else this.zone = undefined;
      if (this.shown !== 'pending') database.draft.put('aliases', name, entry);
      this.alias = { entry, indent };
    }
    return true;
  }

  private readMember(line: Line): boolean {
    const { block, capture } = this;
    if (!block || !isShownMember(line)) return false;
    const starred = line.text.startsWith('*');
    // The star stands in the indentation.
    if (this.zone && this.alias && line.indent + (starred ? 2 : 0) <= this.alias.indent)
      this.alias = undefined;
    const holder = (this.alias ?? this.zone)?.entry;
    const read = readNxosMember(line.text);
    if (!read || !holder) {
      capture.warnings.add(line.number, `not understood: ${quoted(line.text)}`);
      return true;
    }
    const { member, role, wwpn, label, fcid } = read;
    holder.members.set(member, role);
    block.starred ||= starred;
    if (!wwpn) return true;
    if (starred)
      block.database.login(wwpn, { fcid, role: role && role !== 'both' ? ROLES[role] : undefined });
    else block.unstarred.push(wwpn);
    const { labels, deviceAliases } = capture.site;
    if (label) labels.set(wwpn, label);
    if (memberKind(member) === 'alias' && !deviceAliases.get('aliases', member))
      deviceAliases.put('aliases', member, newEntry(line.number, [wwpn]));
    return true;
  }

  private close(): void {
    const { block, shown } = this;
    this.block = this.zone = this.alias = undefined;
    if (!block || shown === 'pending') return;
    const { database, config, zones } = block;
    const { draft } = database;
    if (shown === 'active' || block.starred) {
      if (block.starred) for (const wwpn of block.unstarred) database.loggedOut.add(wwpn);
      if (config && zones.size === 0) {
        if (!draft.get('configs', config.name)) draft.put('configs', config.name, config.entry);
        database.enforced = { config: config.name, mark: draft.mark, line: config.entry.line };
      } else if (config || !database.enforced)
        database.enforced = { config: config?.name ?? '', zones, line: config?.entry.line ?? 1 };
      // Zones under no zone set's heading are the rest of a broken listing, or show zone active.
      else if ('zones' in database.enforced)
        for (const [name, zone] of zones) database.enforced.zones.set(name, zone);
    } else {
      for (const [name, zone] of zones) draft.put('zones', name, zone);
      if (config) draft.put('configs', config.name, config.entry);
    }
    database.savedMark = draft.mark;
  }
}

const ROLES = { init: 'initiator', target: 'target' } as const;
