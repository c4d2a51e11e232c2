// The NX-OS commands that change zoning, carried out on drafts.
import { type Capture, type Database, quoted } from '../capture.ts';
import { type Entry, NOUNS, newEntry, noEntries, type Part } from '../draft.ts';
import { isName, readWwn } from '../members.ts';
import { abbreviates, type NxosMember, readNxosMember, readTypedMember } from './members.ts';

const HIGHEST_VSAN = 4093;
/** Settings that change nothing about who may talk. */
const HARMLESS =
  /^(?:dist|confirm|gs$|broadcast|merge-control|rscn|overwrite|capab|attrib|single|fast|export|status|mode|smart)/i;

interface Submode {
  database: Database;
  part: Part;
  name: string;
  entry: Entry;
  /** The zoneset in whose submode this zone was opened. */
  outer?: Submode;
}

export class NxosCommands {
  /** Null in a zone whose heading could not be read. */
  private submode: Submode | null | undefined;
  private line = 0;
  private text = '';
  private readonly uncommitted = new Map<Database, number>();
  /** A running-config clears the active section's zones away, but they are all there is if no full section follows. */
  private readonly awaitingFullSection = new Set<Database>();
  private aliasesSavedMark = 0;
  private systemDefaultZone: 'allow' | undefined;
  private systemSmartZoning = false;
  /** A running-config defines zones whole, where a script adds to what the switch may have. */
  listsConfig = false;
  /** A whole running-config, and no excerpt, shows that smart zoning is off by not turning it on. */
  listsSettings = false;

  constructor(private readonly capture: Capture) {}

  startSection(vsan: number): void {
    this.listsConfig = true;
    this.awaitingFullSection.add(this.capture.database(vsan));
  }

  leaveListing(): void {
    this.listsConfig = false;
    this.awaitingFullSection.clear();
  }

  /** True when it is a zoning command. */
  run(text: string, line: number): boolean {
    this.line = line;
    this.text = text;
    const words = text.split(/\s+/);
    if (words[0] === 'member') return this.member(words.slice(1), false);
    const viaDo = words[0]?.toLowerCase() === 'do';
    if (viaDo) words.shift();
    const no = words[0]?.toLowerCase() === 'no';
    const [first, ...rest] = no ? words.slice(1) : words;
    if (abbreviates(first, 'member')) return this.member(rest, no);
    if (abbreviates(first, 'exit', 2) || abbreviates(first, 'end', 2)) {
      this.submode = abbreviates(first, 'exit') ? this.submode?.outer : undefined;
      return false;
    }
    if (abbreviates(first, 'zone', 3)) this.object('zones', rest, no);
    else if (abbreviates(first, 'zoneset', 5)) this.object('configs', rest, no);
    else if (abbreviates(first, 'fcalias', 3)) this.object('aliases', rest, no);
    else if (abbreviates(first, 'device-alias', 3)) this.deviceAlias(rest, no);
    else if (abbreviates(first, 'clear', 3) && abbreviates(rest[1], 'database')) this.clear(rest, viaDo);
    else if (/^system default zone /i.test(text)) {
      if (/default-zone permit/i.test(text)) this.systemDefaultZone = 'allow';
      if (/smart-zone enable/i.test(text)) this.systemSmartZoning = true;
    } else {
      if (/^(?:interface|vsan|port-channel|role|fcdomain|ivr|zone-attribute-group)$/i.test(first ?? ''))
        this.submode = undefined;
      if (/^ivr zone(?:set)? name/i.test(text)) {
        this.warn('left out inter-VSAN zoning, which is not simulated');
        this.submode = null;
      }
      return false;
    }
    return true;
  }

  finish(): void {
    for (const [{ id }, line] of this.uncommitted)
      this.capture.warnings.add(
        line,
        `VSAN ${id} is in enhanced mode, and no zone commit follows this change; it is read as committed`,
      );
    for (const { databases } of this.capture.sites) {
      for (const database of databases.values()) {
        database.defaultZone ??= this.systemDefaultZone;
        if (this.systemSmartZoning) database.smartZoning = true;
      }
    }
  }

  private warn(message: string): void {
    this.capture.warnings.add(this.line, message);
  }

  private notUnderstood(cause = ''): void {
    this.warn(`not understood: ${quoted(this.text)}${cause && `; ${cause}`}`);
  }

  private databaseOf(words: string[]): Database | undefined {
    const at = words.findLastIndex(
      (word, index) => abbreviates(word, 'vsan') && /^\d+$/.test(words[index + 1] ?? ''),
    );
    const vsan = Number(words[at + 1]);
    return at >= 0 && vsan >= 1 && vsan <= HIGHEST_VSAN ? this.capture.database(vsan) : undefined;
  }

  private beforeEdit(database: Database): void {
    if (this.awaitingFullSection.delete(database)) {
      database.draft.replaceAll(noEntries());
      database.complete = true;
    } else if (!this.listsConfig) database.adoptEnforced();
    if (this.listsSettings) database.smartZoning ??= false;
    if (!this.listsConfig && database.enhanced && !this.uncommitted.has(database)) {
      this.uncommitted.set(database, this.line);
      database.savedMark = database.draft.mark;
    }
  }

  private object(part: Part, words: string[], no: boolean): void {
    const [verb, name, other] = words;
    const outer = this.submode?.part === 'configs' ? this.submode : this.submode?.outer;
    const nested = part === 'zones' && words.length === 2 && abbreviates(verb, 'name') ? outer : undefined;
    const database = this.databaseOf(words) ?? nested?.database;
    this.submode = abbreviates(verb, 'name') ? null : undefined;
    if (!database) {
      if (abbreviates(verb, 'name') || abbreviates(verb, 'activate') || /\bvsan\b/i.test(this.text))
        if (!HARMLESS.test(verb ?? '')) this.notUnderstood(`it needs a VSAN from 1 to ${HIGHEST_VSAN}`);
    } else if (abbreviates(verb, 'name') && isName(name)) {
      this.beforeEdit(database);
      if (no) this.delete(database, part, name);
      else this.open(database, part, name, nested);
    } else if (part === 'configs' && abbreviates(verb, 'activate') && (no || isName(other))) {
      this.activate(database, no ? undefined : other);
    } else if (
      (abbreviates(verb, 'rename', 2) || abbreviates(verb, 'clone', 2)) &&
      isName(name) &&
      isName(other)
    ) {
      this.beforeEdit(database);
      const done = database.draft[abbreviates(verb, 'clone') ? 'copy' : 'rename'](part, name, other);
      if (!done) this.warn(`skipped ${verb}: the file does not define ${NOUNS[part]} ${name}`);
    } else this.setting(database, words, no);
  }

  private open(database: Database, part: Part, name: string, outer: Submode | undefined): void {
    const { draft } = database;
    const known = draft.get(part, name);
    const entry =
      known ??
      draft.put(part, name, { ...newEntry(this.line), partial: !this.listsConfig && !database.complete });
    if (outer) draft.add(outer.entry, name);
    this.submode = { database, part, name, entry, outer };
  }

  private delete(database: Database, of: Part, name: string): void {
    const entry = database.draft.get(of, name);
    database.draft.delete(of, name);
    database.draft.relink(of, name);
    if (!entry || entry.partial) database.outsideEdits.push({ edit: 'delete', of, name, members: [] });
    if (!entry)
      this.warn(
        `the file does not define ${NOUNS[of]} ${name}, so deleting it counts only when merged into a lab that does`,
      );
  }

  private activate(database: Database, config: string | undefined): void {
    this.awaitingFullSection.delete(database);
    this.beforeEdit(database);
    if (config !== undefined && !database.draft.get('configs', config)) {
      this.warn(`the file activates ${config} but does not define it`);
      if (database.complete) return;
    }
    database.enforced = config === undefined ? null : { config, mark: database.draft.mark, line: this.line };
  }

  private setting(database: Database, [verb, value]: string[], no: boolean): void {
    if (abbreviates(verb, 'commit', 3)) {
      if (this.uncommitted.delete(database) && no) database.draft.rewind(database.savedMark);
    } else if (abbreviates(verb, 'default-zone', 2)) database.defaultZone = no ? 'deny' : 'allow';
    else if (abbreviates(verb, 'smart-zoning', 2)) database.smartZoning = !no;
    else if (abbreviates(verb, 'mode')) database.enhanced = !no && abbreviates(value, 'enhanced');
    else if (!HARMLESS.test(verb ?? '')) this.notUnderstood();
  }

  private member(words: string[], no: boolean): boolean {
    const { submode } = this;
    if (submode === undefined) {
      const stray =
        readNxosMember(words.join(' ')) !== undefined &&
        /^(?:no )?member (?:pwwn|device-alias|fcalias)/i.test(this.text);
      if (stray) this.notUnderstood('no zone is open');
      return stray;
    }
    if (submode === null) return true;
    const { database, part, name, entry } = submode;
    const zone = words.length === 1 && isName(words[0]) ? { member: words[0] } : undefined;
    const read: NxosMember | undefined =
      part === 'configs'
        ? zone
        : this.text.includes('[')
          ? readNxosMember(words.join(' '))
          : readTypedMember(words);
    if (!read) {
      if (/^(?:no )?mem/i.test(this.text)) this.notUnderstood();
      return true;
    }
    this.beforeEdit(database);
    if (words.includes('lun')) this.warn('LUN zoning is not simulated; the whole port is a member');
    if (!no) database.draft.add(entry, read.member, read.role);
    else if (!database.draft.remove(entry, read.member)) {
      database.outsideEdits.push({ edit: 'remove', of: part, name, members: [read.member] });
      this.warn(
        `the file does not put ${read.member} in ${name}, so removing it counts only when merged into a lab that does`,
      );
    }
    return true;
  }

  private deviceAlias([verb, name, keyword, value]: string[], no: boolean): void {
    const { deviceAliases, databases } = this.capture.site;
    const wwpn = abbreviates(keyword, 'pwwn') ? readWwn(value) : undefined;
    this.submode = undefined;
    if (abbreviates(verb, 'name') && isName(name) && (no || wwpn)) {
      const known = deviceAliases.get('aliases', name);
      if (no && !known) this.warn(`skipped: the file does not define the device alias ${name}`);
      else if (no) deviceAliases.delete('aliases', name);
      else if (wwpn && !known) deviceAliases.put('aliases', name, newEntry(this.line, [wwpn]));
      else if (wwpn && known && !known.members.has(wwpn))
        this.warn(`skipped: the device alias ${name} has another pWWN, since line ${known.line}`);
    } else if (abbreviates(verb, 'rename') && isName(name) && isName(keyword)) {
      if (!deviceAliases.rename('aliases', name, keyword))
        this.warn(`skipped: the file does not define the device alias ${name}`);
      for (const { draft } of databases.values()) draft.relink('aliases', name, keyword);
    } else if (abbreviates(verb, 'commit', 3) || abbreviates(verb, 'database', 2)) {
      if (abbreviates(verb, 'commit')) this.aliasesSavedMark = deviceAliases.mark;
    } else if (abbreviates(verb, 'abort')) deviceAliases.rewind(this.aliasesSavedMark);
    else if (!HARMLESS.test(verb ?? '')) this.notUnderstood();
  }

  private clear(words: string[], viaDo: boolean): void {
    const database = abbreviates(words[0], 'zone') ? this.databaseOf(words) : undefined;
    if (abbreviates(words[0], 'device-alias', 3)) this.capture.site.deviceAliases.replaceAll(noEntries());
    if (!database) return;
    this.submode = undefined;
    this.awaitingFullSection.add(database);
    if (!viaDo || !database.enforced) this.beforeEdit(database);
  }
}
