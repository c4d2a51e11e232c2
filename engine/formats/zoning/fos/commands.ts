// The Fabric OS commands that change zoning, carried out on a draft.
import { type Database, quoted, type Warnings } from '../capture.ts';
import { type Entry, NOUNS, newEntry, noEntries, type Part, type Role } from '../draft.ts';
import { isName } from '../members.ts';
import { readMember, splitMembers, takeProperty } from './members.ts';

export interface FosCommand {
  /** In lower case. */
  verb: string;
  operands: string;
  line: number;
}

const PARTS: Record<string, Part> = { ali: 'aliases', zone: 'zones', cfg: 'configs' };
const EDIT = /^(ali|zone|cfg)(create|add|remove|delete)$/;
const OTHER =
  /^(?:cfg(?:save|enable|disable|clear|transabort)|defzone|zoneobject(?:rename|copy|expunge|replace)|zone)$/;

export function changesZoning(verb: string): boolean {
  return EDIT.test(verb) || OTHER.test(verb);
}

interface Operands {
  name: string | undefined;
  members: string[];
  principals: string[];
  peer: boolean;
}

function readOperands(text: string): Operands {
  const words = splitMembers(text.replace(/["']/g, ' '));
  const operands: Operands = { name: undefined, members: [], principals: [], peer: false };
  let list = operands.members;
  for (const word of words) {
    const option = /^[-–—]{1,2}([a-z]+)$/i.exec(word)?.[1]?.toLowerCase();
    if (option === 'peerzone') operands.peer = true;
    else if (option?.startsWith('principal')) list = operands.principals;
    else if (option?.startsWith('member')) list = operands.members;
    else if (option === 'f' || option === 'force' || word === ',') continue;
    else if (operands.name !== undefined) list.push(word.replace(/^,|,$/g, ''));
    else {
      const comma = word.indexOf(',');
      operands.name = comma < 0 ? word : word.slice(0, comma);
      if (comma >= 0 && comma < word.length - 1) list.push(word.slice(comma + 1));
    }
  }
  return operands;
}

class Edit {
  private readonly operands: Operands;

  constructor(
    private readonly database: Database,
    private readonly command: FosCommand,
    private readonly warnings: Warnings,
  ) {
    this.operands = readOperands(command.operands);
  }

  run(): void {
    const [, prefix = '', action] = EDIT.exec(this.command.verb) ?? [];
    const part = PARTS[prefix];
    const { name } = this.operands;
    if (!part) this.runOther();
    else if (!isName(name))
      this.skip(name === undefined ? 'it names nothing' : `${quoted(name)} is not a name`);
    else if (action === 'delete') this.delete(part, name);
    else if (this.operands.members.length + this.operands.principals.length === 0)
      this.skip('it lists no members');
    else if (action === 'remove') this.remove(part, name);
    else this.add(part, name, action === 'create');
  }

  private warn(message: string): void {
    this.warnings.add(this.command.line, message);
  }

  private skip(cause: string): void {
    this.warn(`skipped ${this.command.verb}: ${cause}`);
  }

  private members(part: Part, words: string[]): string[] {
    return words
      .map((word) => readMember(part, word, this.command.line, this.warnings))
      .filter((member) => member !== undefined);
  }

  private add(part: Part, name: string, creates: boolean): void {
    const { draft, complete } = this.database;
    let entry = draft.get(part, name);
    const what = `${NOUNS[part]} ${name}`;
    if (creates ? entry : !entry && complete) {
      this.skip(entry ? `${what} exists already, since line ${entry.line}` : `there is no ${what}`);
      return;
    }
    if (!entry && !creates)
      this.warn(`the file adds to ${what} but does not define it, so it may have more members`);
    entry ??= draft.put(part, name, { ...newEntry(this.command.line), partial: !creates });
    const { members, principals, peer } = this.operands;
    const role: Role | undefined = peer || isPeerZone(entry) ? 'init' : undefined;
    for (const member of this.members(part, principals)) draft.add(entry, member, 'target');
    for (const member of this.members(part, members))
      if (part !== 'zones' || !takeProperty(entry, member)) draft.add(entry, member, role);
  }

  private remove(part: Part, name: string): void {
    const { draft } = this.database;
    const entry = draft.get(part, name);
    const members = this.members(part, [...this.operands.principals, ...this.operands.members]);
    const absent = members.filter((member) => !entry || !draft.remove(entry, member));
    if (!entry || (entry.partial && absent.length > 0)) this.outside('remove', part, name, absent);
    else if (absent.length > 0)
      this.warn(`${NOUNS[part]} ${name} does not hold ${quoted(absent.join('; '))}`);
    // The switch deletes what has lost its last member.
    if (entry?.members.size === 0 && !entry.partial) draft.delete(part, name);
  }

  private delete(part: Part, name: string): void {
    const entry = this.database.draft.get(part, name);
    this.database.draft.delete(part, name);
    if (!entry || entry.partial) this.outside('delete', part, name, []);
  }

  private outside(edit: 'remove' | 'delete', of: Part, name: string, members: string[]): void {
    if (this.database.complete) {
      this.skip(`there is no ${NOUNS[of]} ${name}`);
      return;
    }
    this.database.outsideEdits.push({ edit, of, name, members });
    this.warn(
      `the file does not define ${NOUNS[of]} ${name}, so ${this.command.verb} counts only when merged into a lab that does`,
    );
  }

  private runOther(): void {
    const { database, command } = this;
    const { draft } = database;
    const { name } = this.operands;
    switch (command.verb) {
      case 'cfgenable':
        this.enable(name);
        break;
      case 'cfgdisable':
        database.enforced = null;
        database.savedMark = draft.mark;
        break;
      case 'cfgsave':
        database.savedMark = draft.mark;
        break;
      case 'cfgtransabort':
        draft.rewind(database.savedMark);
        break;
      case 'cfgclear':
        draft.replaceAll(noEntries());
        database.complete = true;
        break;
      case 'defzone':
        if (/noaccess/i.test(command.operands)) database.defaultZone = 'deny';
        if (/allaccess/i.test(command.operands)) database.defaultZone = 'allow';
        break;
      default:
        this.changeObject();
    }
  }

  private enable(config: string | undefined): void {
    const { database } = this;
    const known = isName(config) && database.draft.get('configs', config);
    if (!isName(config) || (!known && database.complete)) {
      this.skip(config === undefined ? 'it names nothing' : `there is no configuration ${quoted(config)}`);
      return;
    }
    if (!known) this.warn(`the file enables ${config} but does not define it`);
    database.savedMark = database.draft.mark;
    database.enforced = { config, mark: database.savedMark, line: this.command.line };
  }

  private changeObject(): void {
    const { draft } = this.database;
    const { verb } = this.command;
    const { name = '', members } = this.operands;
    const part = Object.values(PARTS).find((each) => draft.get(each, name));
    const [old] = this.members('zones', verb.endsWith('replace') || verb.endsWith('expunge') ? [name] : []);
    const [other] = verb === 'zone' ? [] : this.members('zones', members);
    if (verb === 'zone') {
      if (!/^--(?:show|validate|help)/.test(name)) this.skip(`${quoted(name)} is not understood`);
    } else if (old !== undefined && (other !== undefined || verb.endsWith('expunge'))) {
      if (part && other === undefined) draft.delete(part, name);
      draft.relink(part ?? 'aliases', old, other);
      for (const alias of draft.entries.aliases.values())
        if (draft.remove(alias, old) && other !== undefined) draft.add(alias, other);
    } else if (!part || !isName(other))
      this.skip(part ? 'it gives no new name' : `the file does not define ${quoted(name)}`);
    else if (verb.endsWith('copy')) draft.copy(part, name, other);
    else draft.rename(part, name, other);
  }
}

function isPeerZone({ members, principalWwns }: Entry): boolean {
  return principalWwns === undefined
    ? members.values().next().value !== undefined
    : members.size >= principalWwns;
}

export function runFosCommand(database: Database, command: FosCommand, warnings: Warnings): void {
  if (command.verb !== 'cfgclear') database.adoptEnforced();
  // A backup's enable line stands for the database as the backup leaves it.
  if (database.enforced && 'mark' in database.enforced && database.enforced.mark === Infinity)
    database.enforced.mark = database.draft.mark;
  new Edit(database, command, warnings).run();
}
