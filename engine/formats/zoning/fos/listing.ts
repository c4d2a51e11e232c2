// What cfgshow, zoneshow, alishow and cfgactvshow print, and the [Zoning] part of a backup.
import { type Database, quoted, type Warnings } from '../capture.ts';
import { type Entries, type Entry, newEntry, noEntries, type Part, type Role } from '../draft.ts';
import type { Line } from '../lines.ts';
import { isName, memberKind, readWwn } from '../members.ts';
import { readMember, splitMembers, takeProperty } from './members.ts';

const PARTS: Record<string, Part> = { cfg: 'configs', zone: 'zones', alias: 'aliases' };
const ENTRY = /^(cfg|zone|alias):(?:\s+|$|(?=\w))(\S*)(.*)$/i;
const BACKUP_ENTRY = /^(cfg|zone|alias)\.([^:\s]+):(.*)$/;
const LABEL = /^(Property Member|Created by|Principal Member\(s\)|(?:Peer )?Member\(s\)):(.*)$/i;
const NONE_EFFECTIVE = /^no (?:effective configuration|configuration in effect)/i;
/** zoneshow --validate marks members that are not logged in or not valid. */
const MARKS = /[*~#+]{1,3}$/;
/** A broadcast message is this short; another command's output is longer. */
const MOST_STRAY_LINES = 3;

/** How much of the database a command lists. `validated` has aliases written out, and `changes` is no listing of it. */
type Scope = 'whole' | 'part' | 'validated' | 'changes';

/** From what follows a show command's name. */
export function scopeOf(operands: string): Scope {
  if (/--transdiff/i.test(operands)) return 'changes';
  if (/--validate/i.test(operands)) return 'validated';
  return /^(?:["']?\*["']?|--sort)? ?(?:\| ?(?:no-)?more)?$/.test(operands.trim()) ? 'whole' : 'part';
}

interface OpenEntry {
  part: Part;
  /** Empty while a wrapped line still owes it. */
  name: string;
  entry: Entry;
  indent: number;
  role?: Role;
  /** Its last line ended with a semicolon, or held no member. */
  expectsMore: boolean;
  /** Lines of something else since its last line. */
  strays: number;
}

export class Listing {
  private section: 'defined' | 'effective' | 'ignored' | undefined;
  private entries: Entries = noEntries();
  private open: OpenEntry | undefined;
  /** The bracketed section of a backup. */
  private backup: 'zoning' | 'other' | undefined;
  scope: Scope = 'whole';

  constructor(
    private readonly database: () => Database,
    private readonly warnings: Warnings,
  ) {}

  /** True when the line is part of a listing. */
  read(line: Line): boolean {
    return this.readHeading(line) || this.readBackup(line) || this.readEntry(line) || this.readMore(line);
  }

  /** Hands what has been listed to the database. */
  close(reachedTheEnd = false): void {
    const { section, entries } = this;
    this.section = this.open = undefined;
    this.entries = noEntries();
    const size = entries.aliases.size + entries.zones.size + entries.configs.size;
    if (
      section === 'ignored' ||
      this.scope === 'changes' ||
      (size === 0 && !(section === 'defined' && reachedTheEnd))
    )
      return;
    const database = this.database();
    if (section === 'effective') {
      this.enforce(database, entries);
      return;
    }
    const { draft } = database;
    const unsaved = draft.mark > database.savedMark;
    if (this.scope === 'whole' && reachedTheEnd) {
      this.warnOfLosses(database, entries);
      draft.replaceAll(entries);
      database.complete = true;
    } else {
      for (const part of Object.values(PARTS))
        for (const [name, entry] of entries[part])
          if (this.scope !== 'validated' || !draft.get(part, name)) draft.put(part, name, entry);
    }
    if (!unsaved) database.savedMark = draft.mark;
  }

  private warnOfLosses({ draft }: Database, entries: Entries): void {
    const lost = [...draft.entries.zones].filter(([name]) => !entries.zones.has(name));
    const [name, entry] = lost[0] ?? [];
    const others = lost.length > 1 ? ` and ${lost.length - 1} more` : '';
    if (entry) this.warnings.add(entry.line, `left out zone ${name}${others}, which a later listing lacks`);
  }

  private enforce(database: Database, { zones, configs }: Entries): void {
    const [config = '', entry] = [...configs][0] ?? [];
    const known = database.enforced;
    if (this.scope !== 'whole' && known && (config === '' || config === known.config)) return;
    database.enforced = { config, zones, line: entry?.line ?? 1 };
    // A filter may have let through only the name.
    if (this.scope !== 'whole' && database.draft.get('configs', config))
      database.enforced = { config, mark: database.savedMark, line: entry?.line ?? 1 };
  }

  private readHeading({ text, number }: Line): boolean {
    if (NONE_EFFECTIVE.test(text)) {
      this.close(true);
      const database = this.database();
      database.enforced = null;
      if (/\((?:no|all) access\)/i.test(text))
        database.defaultZone = /no access/i.test(text) ? 'deny' : 'allow';
      return true;
    }
    const heading = /^(defined|effective|enabled) (TI zone |zone )?configuration ?:?(.*)$/i.exec(text);
    if (!heading || (heading[3] && !/^\s*(?:no conf|cfg:)/i.test(heading[3]))) return false;
    const defined = heading[1]?.toLowerCase() === 'defined';
    this.close(!defined);
    this.section = defined ? 'defined' : 'effective';
    if (/^TI/i.test(heading[2] ?? '')) {
      this.section = 'ignored';
      this.warnings.add(number, 'left out the traffic isolation zones, which are not simulated');
    }
    if (heading[3]) this.read({ number, text: heading[3].trim(), indent: 0 });
    return true;
  }

  private readBackup({ text, number, indent }: Line): boolean {
    if (/^\[[A-Za-z][\w :]{0,60}\]$/.test(text)) {
      this.close(this.backup === 'zoning');
      this.backup = /^\[zoning\]$/i.test(text) ? 'zoning' : 'other';
      if (this.backup === 'zoning') this.section = 'defined';
      return true;
    }
    const [, kind = '', name = '', list = ''] = BACKUP_ENTRY.exec(text) ?? [];
    if (kind !== '') {
      this.start(kind, name, { text: list, number, indent });
      return true;
    }
    const [, key, value = ''] = /^(defzone|enable):\s?(\S*)$/.exec(text) ?? [];
    if (key === undefined || this.backup === 'other') return false;
    this.close();
    const database = this.database();
    database.complete = true;
    if (key === 'defzone') database.defaultZone = value.toLowerCase() === 'allaccess' ? 'allow' : 'deny';
    // It may stand before the entries that it names.
    else database.enforced = isName(value) ? { config: value, mark: Infinity, line: number } : null;
    return true;
  }

  private readEntry(line: Line): boolean {
    const [, kind, name = '', list = ''] = ENTRY.exec(line.text) ?? [];
    if (kind === undefined) return false;
    this.start(kind, name, { ...line, text: list });
    return true;
  }

  private start(kind: string, markedName: string, rest: Line): void {
    const name = markedName.replace(MARKS, '');
    const part = PARTS[kind.toLowerCase()] ?? 'zones';
    this.open = undefined;
    if (this.scope === 'changes') return;
    if (name !== '' && !isName(name)) {
      this.warnings.add(rest.number, `left out ${quoted(name)}, which is not a name`);
      return;
    }
    this.open = {
      part,
      name,
      entry: newEntry(rest.number),
      indent: rest.indent,
      expectsMore: true,
      strays: 0,
    };
    if (name !== '') this.entries[part].set(name, this.open.entry);
    this.take(this.open, rest);
  }

  private readMore(line: Line): boolean {
    const { open } = this;
    if (!open) return false;
    if (line.text === '' || line.text.startsWith('#')) return true;
    const [, label, rest = ''] = LABEL.exec(line.text) ?? [];
    if (label !== undefined) {
      if (this.scope === 'whole') this.scope = 'part';
      if (/^(?:property|created)/i.test(label)) return true;
      open.role = /^principal/i.test(label) ? 'target' : 'init';
      open.expectsMore = true;
      this.take(open, { ...line, text: rest });
      return true;
    }
    if (!this.continues(open, line)) return false;
    this.take(open, line);
    return true;
  }

  /** Members have semicolons between them; prose has only blanks. */
  private continues(open: OpenEntry, { text, indent }: Line): boolean {
    if (open.strays === 0 && indent > open.indent + 1 && /^\w[^\s]*$|^\w.*;/.test(text)) return true;
    const words = splitMembers(text).map((word) => word.replace(MARKS, ''));
    const addresses = words.every((word) => readWwn(word) || memberKind(word) === 'domain-index');
    if (open.strays > 0) return addresses && indent > open.indent + 1;
    if (words.length > 0 && addresses) return true;
    if (/^[-=*~#]/.test(text)) return false;
    const listLike = words.length === 1 || text.includes(';') || open.name === '';
    if (indent > open.indent + 1) return listLike || (open.expectsMore && words.every(isName));
    if (open.name !== '' && /\w\s+\w/.test(text)) return false;
    return listLike && (text.includes(';') || (open.expectsMore && this.section !== 'effective'));
  }

  private take(open: OpenEntry, { text, number }: Line): void {
    open.strays = 0;
    const words = splitMembers(text).filter((word) => word !== '\\');
    if (open.name === '' && isName(words[0])) {
      open.name = words.shift() ?? '';
      this.entries[open.part].set(open.name, open.entry);
    }
    if (words.length > 0) open.expectsMore = /[;\\]/.test(text.trimEnd().slice(-1));
    for (const word of words) {
      const bare = word.replace(MARKS, '');
      const member = bare === '' ? undefined : readMember(open.part, bare, number, this.warnings);
      if (member !== undefined) {
        if (word.endsWith('*') && memberKind(member) === 'wwn') this.database().loggedOut.add(member);
        if (open.part !== 'zones' || !takeProperty(open.entry, member))
          open.entry.members.set(member, open.role);
      }
    }
  }

  /** Whether a line that nothing could read stands where members do. */
  interrupts({ text, indent }: Line): boolean {
    const { open } = this;
    if (!open) return false;
    // The effective part names its configuration and lists no zones there.
    const owesMembers = open.expectsMore && (open.entry.members.size > 0 || open.part !== 'configs');
    const hurts = open.strays === 0 && (indent > open.indent + 1 || owesMembers);
    if (!hurts && ++open.strays > MOST_STRAY_LINES) this.open = undefined;
    return hurts && text !== '';
  }
}
