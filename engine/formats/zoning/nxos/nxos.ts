// Reads NX-OS configurations, show output, scripts and transcripts, in any mix and in order.
import { type Capture, quoted } from '../capture.ts';
import type { Line } from '../lines.ts';
import { readWwn } from '../members.ts';
import { NxosCommands } from './commands.ts';
import { NxosListing, SHOW, type Shown, startsListing } from './listing.ts';
import { NxosLogins } from './logins.ts';
import { readNxosMember, SHOWN_MEMBER } from './members.ts';

const PLAIN_COMMAND = /^(?:member|device-alias name) [\w :-]+$/;
const SECTION = /^! ?(?:Active|Full) Zone Database Section for vsan (\d{1,4})/i;
const FAILURE =
  /^(?:\^$|% ?(?:Invalid|Incomplete|Ambiguous|Permission)|(?:Zone|Zoneset|Alias|vsan|Member) not present|Illegal character|Another device-alias|Invalid |Error)/i;

function shownBy(command: string): Shown {
  if (/\bpend/i.test(command)) return 'pending';
  if (!/^(?:zon|fca)/i.test(command)) return 'unknown';
  return /\sac(?:t|ti|tiv|tive)?\b/i.test(command) ? 'active' : 'defined';
}

class NxosReader {
  private readonly commands: NxosCommands;
  private readonly logins: NxosLogins;
  private shown: Shown = 'unknown';
  /** Output that only looks like commands: a saved configuration, a log of commands, or uncommitted changes. */
  private skipping = false;
  private listed = false;
  private lastCommand = '';
  private statusVsan: number | undefined;
  private at = 0;

  constructor(
    private readonly lines: Line[],
    private readonly capture: Capture,
  ) {
    this.commands = new NxosCommands(capture);
    this.logins = new NxosLogins(capture);
  }

  read(): void {
    for (let line = this.lines[0]; line; line = this.lines[++this.at]) this.readLine(line);
    this.commands.finish();
  }

  private startOutput(command: string): void {
    this.commands.leaveListing();
    this.shown = shownBy(command);
    const startup = /^start/i.test(command);
    this.skipping =
      this.shown === 'pending' ||
      /^(?:acc|logg|cli hist|zone (?:internal|analysis))/i.test(command) ||
      (startup && this.listed);
    this.commands.listsConfig = startup || /^ru/i.test(command);
    this.commands.listsSettings = this.commands.listsConfig && !command.includes('|');
    this.listed ||= this.commands.listsConfig;
  }

  private readLine(line: Line): void {
    const { text, prompt } = line;
    // Most lines of a large configuration are plain members and aliases.
    if (!prompt && text === '') return;
    if (!prompt && !this.skipping && PLAIN_COMMAND.test(text)) {
      this.lastCommand = text;
      this.commands.run(text, line.number);
      return;
    }
    const show = SHOW.exec(text)?.[1];
    if (prompt?.of === 'nxos') this.capture.moveTo(prompt.host);
    if (prompt || show !== undefined) this.startOutput(show ?? '');
    if (text === '' || show !== undefined || this.skipping) return;
    if (text.startsWith('!') || text.startsWith('#')) this.readComment(text);
    else if (!prompt && startsListing(this.lines, this.at))
      this.at = new NxosListing(this.capture, this.shown).read(this.lines, this.at);
    else if (!this.logins.read(text) && !this.readStatus(text)) this.runCommands(line);
  }

  private readComment(text: string): void {
    const vsan = SECTION.exec(text)?.[1];
    if (vsan !== undefined) this.commands.startSection(Number(vsan));
    const label = /^!\s*\[([\w$^.-]{1,64})\]/.exec(text)?.[1];
    const wwpn = readWwn(/^member pwwn (\S+)/i.exec(this.lastCommand)?.[1]);
    if (label && wwpn) this.capture.site.labels.set(wwpn, label);
    // A member's role tag may follow its hint.
    const role = /\]\s+(init|target|both)$/.exec(text)?.[1];
    if (role && wwpn) this.commands.run(`member pwwn ${wwpn} ${role}`, 0);
  }

  private readStatus(text: string): boolean {
    const { capture } = this;
    const name = /^(?:switchname|hostname) ([\w.-]{1,64})$/.exec(text)?.[1];
    if (name !== undefined) capture.rename(name);
    const [, vsan, access] = /^VSAN: (\d{1,4}) default-zone: (deny|permit)/.exec(text) ?? [];
    if (vsan !== undefined) {
      this.statusVsan = Number(vsan);
      capture.database(this.statusVsan).defaultZone = access === 'permit' ? 'allow' : 'deny';
    }
    const smart = /^smart-zoning: (enabled|disabled)/.exec(text)?.[1];
    if (smart && this.statusVsan) capture.database(this.statusVsan).smartZoning = smart === 'enabled';
    return (name ?? vsan ?? smart) !== undefined;
  }

  private runCommands({ text, number, prompt }: Line): void {
    const { warnings } = this.capture;
    const reply = this.lines[this.at + 1];
    if (prompt && reply && !reply.prompt && FAILURE.test(reply.text)) {
      const answer = reply.text === '^' ? '% Invalid command' : reply.text;
      if (/^(?:no )?(?:zon|mem|fca|dev)/i.test(text))
        warnings.add(number, `skipped: the switch answered ${quoted(answer)}`);
      return;
    }
    // Replies and the rows of show zone status start with these words too.
    if (
      !prompt &&
      /^(?:Zone(?:set)? (?:[a-z]+ )?(?:not|initiated|activation|deactivation|session|database)\b|Zones?(?:ets)?:)/.test(
        text,
      )
    )
      return;
    for (const part of text.split(';')) {
      const command = part.replace(/\s[!#].*/, '').trim();
      const known = this.commands.run(command, number);
      this.lastCommand = command;
      if (known) continue;
      const stray =
        SHOWN_MEMBER.test(command) &&
        /^(?:\*|pwwn)/.test(command) &&
        !/ vsan \d/.test(command) &&
        readNxosMember(command);
      if (stray || /^(?:zo|me|dev)[\w-]* (?:name \S+ (?:vsan|pwwn)|pwwn|device-alias) /.test(command))
        warnings.add(number, `not understood: ${quoted(command)}`);
    }
  }
}

export function readNxos(lines: Line[], capture: Capture): void {
  new NxosReader(lines, capture).read();
}
