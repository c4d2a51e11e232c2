// Reads Fabric OS listings, backups, scripts and transcripts, in any mix and in order.
import { type Capture, type Database, quoted } from '../capture.ts';
import type { Line } from '../lines.ts';
import { changesZoning, runFosCommand } from './commands.ts';
import { Listing, scopeOf } from './listing.ts';
import { FosLogins } from './logins.ts';

const DEFAULT_FID = 128;
const FID =
  /^(?:"[^"]{1,80}" on FID |Fabric ID ?= ?|setcontext |CURRENT CONTEXT -- \d{1,3} ?, ?)(\d{1,3})\b/i;
const SHOW = /^(?:\/fabos\/\w+\/)?([a-z]*show)\b\s*:?(.*)$/i;
const QUESTION = /\(yes, y, no, n\): ?\[no\](.*)$/i;
const FAILURE =
  /^(?:error\b|invalid |usage:|rbash:|.{0,140}(?:duplicate name|not found|does not exist|already contains|is not in |permission denied|operation cancelled))/i;
const SUCCESS = /is in effect|Updating flash/i;
/** A typo of a zoning command, or one that hides in a loop or a remote shell. */
const LOOKS_LIKE_ZONING =
  /^(?:ali|zone|cfg)\w{0,12}\s+["']|\b(?:ali|zone|cfg)(?:create|add|remove|delete|enable)\s+\\?["'$]/i;
const MEMBER_INDENT = 8;
const REPLY_LINES = 20;
const MOST_CONTINUED_LINES = 20_000;

function verbOf(text: string): string {
  return /^[a-z]+(?=$|[\s"';])/i.exec(text)?.[0].toLowerCase() ?? '';
}

/** Scripts pipe in the answer to a question, and send commands by ssh. */
function withoutShell(text: string): string {
  const [, remote] =
    /^(?:ssh|plink)(?: \S{1,200}){1,8}? (["']?(?:ali|zone|cfg|echo |yes ).*)$/i.exec(text) ?? [];
  const command = remote?.replace(/^(["'])(.*)\1$/, '$2').replaceAll('\\"', '"') ?? text;
  return command.replace(/^(?:echo ["']?y(?:es)?["']?|yes) ?\| ?/, '');
}

/** Parts a line at the semicolons that stand between commands, and drops its comment. */
function commandsOn(text: string): string[] {
  const commands: string[] = [];
  let start = 0;
  let quote = '';
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (quote !== '') quote = char === quote ? '' : quote;
    else if (char === '"' || char === "'") quote = char;
    else if (char === '#' || char === '|') return [...commands, text.slice(start, at)];
    else if (char === ';' || char === '&') {
      const verb = verbOf(text.slice(at + 1, at + 40).trimStart());
      if (!changesZoning(verb) && !verb.endsWith('show')) continue;
      commands.push(text.slice(start, at).replace(/&$/, ''));
      start = at + 1;
    }
  }
  return [...commands, text.slice(start)];
}

class FosReader {
  private fid: number | undefined;
  /** A banner names a logical switch for one command's output; this one lasts. */
  private sessionFid: number | undefined;
  private at = 0;
  private readonly database = (): Database => this.capture.database(this.fid);
  private readonly listing: Listing;
  private readonly logins: FosLogins;

  constructor(
    private readonly lines: Line[],
    private readonly capture: Capture,
  ) {
    this.listing = new Listing(this.database, capture.warnings);
    this.logins = new FosLogins(capture, this.database);
  }

  read(): void {
    for (let line = this.lines[0]; line; line = this.lines[++this.at]) this.readLine(line);
    this.listing.close();
  }

  private enterFid(fid: number | undefined): void {
    this.fid = fid === DEFAULT_FID ? undefined : fid;
  }

  private followPrompt({ prompt }: Line): void {
    if (prompt?.of !== 'fos') return;
    const moved = prompt.host !== this.capture.site.name;
    this.capture.moveTo(prompt.host);
    if (prompt.fid !== undefined || moved) this.sessionFid = prompt.fid;
    this.enterFid(this.sessionFid);
  }

  private readLine(line: Line): void {
    const { listing } = this;
    const text = withoutShell(line.text);
    const verb = verbOf(text);
    const show = line.indent < MEMBER_INDENT ? SHOW.exec(text) : null;
    const fid = FID.exec(text)?.[1];
    // "zone config ... is in effect" is a reply, not the zone command.
    const changes = changesZoning(verb) && (verb !== 'zone' || /^zone\s+-/i.test(text));
    if (line.prompt || changes || fid || show || verb === 'switchname' || /^switchName:/i.test(text)) {
      listing.close();
      this.followPrompt(line);
      if (fid) this.enterFid(Number(fid));
      else listing.scope = scopeOf(show?.[2] ?? (verb === 'zone' ? text : ''));
      if (verb === 'setcontext' && fid) this.sessionFid = Number(fid);
    }
    const newName = /^switchname ["']?([\w.-]{1,64})["']?$/i.exec(text)?.[1];
    if (newName) this.capture.rename(newName);
    else if (changes) this.runCommands({ ...line, text });
    else if (!fid && !show && (line.prompt || !listing.read(line)) && !this.logins.read(text))
      this.readOther(line);
  }

  private readOther(line: Line): void {
    const { text, number } = line;
    const access = /^committed - (No|All) Access/i.exec(text)?.[1];
    if (access) this.database().defaultZone = access.toLowerCase() === 'no' ? 'deny' : 'allow';
    else if (
      this.listing.interrupts(line) ||
      (!text.startsWith('#') && LOOKS_LIKE_ZONING.test(text) && !SUCCESS.test(text))
    )
      this.capture.warnings.add(number, `not understood: ${quoted(text)}`);
  }

  /** A command goes on while a quote is open, or after a backslash, a comma or a semicolon. */
  private wholeCommand(first: string): string {
    const parts = [first];
    const quotes = (text: string): number => text.split('"').length - 1;
    let open = quotes(commandsOn(first).join('')) % 2 === 1;
    while (parts.length < MOST_CONTINUED_LINES) {
      const last = parts.at(-1) ?? '';
      const next = this.lines[this.at + 1];
      if (!next || next.prompt?.host || changesZoning(verbOf(next.text)) || SHOW.test(next.text)) break;
      const operand =
        /^(?:,|-(?:members|principal)\b)/.test(next.text) ||
        (/^["']/.test(next.text) && !FAILURE.test(next.text));
      if (!open && !operand && !/[,\\]$/.test(last)) break;
      if (last.endsWith('\\')) parts[parts.length - 1] = last.slice(0, -1);
      parts.push(next.text);
      open = open !== (quotes(next.text) % 2 === 1);
      this.at++;
    }
    return parts.join(' ');
  }

  /** Why the switch did not carry out the command just read, if the transcript shows that it didn't. */
  private refusal(): string | undefined {
    const replies: string[] = [];
    for (const line of this.lines.slice(this.at + 1, this.at + 1 + REPLY_LINES)) {
      const verb = verbOf(withoutShell(line.text));
      if (line.prompt || (changesZoning(verb) && verb !== 'zone') || SHOW.test(line.text)) break;
      if (line.text !== '' && !line.text.startsWith('#')) replies.push(line.text);
    }
    if (replies.some((text) => SUCCESS.test(text))) return undefined;
    const asked = replies.findIndex((text) => QUESTION.test(text));
    if (asked >= 0) {
      const answer = QUESTION.exec(replies[asked] ?? '')?.[1]?.trim() || (replies[asked + 1] ?? '');
      if (!/^y(?:es)?$/i.test(answer)) return 'its question was not answered with yes';
    } else if (/^no?$/i.test(replies[0] ?? '')) return 'its question was answered with no';
    const failure = (asked < 0 ? replies.slice(0, 1) : replies.slice(asked + 1, asked + 3)).find((text) =>
      FAILURE.test(text),
    );
    return failure === undefined ? undefined : `the switch answered ${quoted(failure)}`;
  }

  private runCommands({ text, number }: Line): void {
    const { warnings } = this.capture;
    const commands = commandsOn(this.wholeCommand(text)).map((each) => each.trim());
    const refusal = this.refusal();
    for (const [index, command] of commands.entries()) {
      const verb = verbOf(command);
      if (!changesZoning(verb)) continue;
      if (refusal && index === commands.length - 1) warnings.add(number, `skipped ${verb}: ${refusal}`);
      else
        runFosCommand(
          this.database(),
          { verb, operands: command.slice(verb.length), line: number },
          warnings,
        );
    }
  }
}

export function readFos(lines: Line[], capture: Capture): void {
  new FosReader(lines, capture).read();
}
