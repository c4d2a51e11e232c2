import type { Completion } from '../console/parsing/completion.ts';
import { completed, optionLines } from './completion.ts';
import { type Key, KeyReader, type Stroke, scriptLines } from './keys.ts';
import { Line } from './line.ts';
import { type Display, Screen } from './screen.ts';

export const INTERRUPT = '\x03';

export interface PromptState {
  prompt: string;
  busy: boolean;
  /** The prompt is a command's question. */
  asking: boolean;
  /** The dialect answers `?` as it is typed, without Enter. */
  helpsAtOnce: boolean;
}

/** The console behind the editor. It echoes each line as it starts to run it. */
export interface ConsoleLink {
  send(input: string): void;
  complete(lineSoFar: string): Completion | Promise<Completion>;
  describeNext(lineSoFar: string): string[] | Promise<string[]>;
  /** Ctrl+D on an empty line. */
  hangUp?(): void;
}

/** The keyboard's side of a console, for the app and the command line alike. */
export class LineEditor {
  private readonly reader = new KeyReader();
  private readonly screen: Screen;
  private state: PromptState = { prompt: '', busy: true, asking: false, helpsAtOnce: false };
  /** A line that was sent stays in sight until the console echoes it. */
  private unechoed = '';
  private turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly display: Display,
    private readonly link: ConsoleLink,
    public line = new Line(),
  ) {
    this.screen = new Screen(display);
  }

  /** Takes what the terminal sent. Keys wait their turn behind a completion that is on its way. */
  feed(data: string): Promise<void> {
    return this.take(this.reader.read(data));
  }

  paste(text: string): Promise<void> {
    return this.take([{ pasted: text }]);
  }

  /** Prints the console's lines above the one being typed. */
  show(lines: readonly string[], state: PromptState = this.state): void {
    for (const line of lines) this.screen.print(line);
    if (lines.length > 0 || !state.busy) this.unechoed = '';
    this.state = state;
    this.draw();
  }

  /** Takes the line being typed off the screen, until it is next shown. */
  lift(): void {
    this.screen.draw('', '');
  }

  /** Forgets all that was shown. The history stays. */
  wipe(): void {
    this.screen.clear({ scrollback: true });
  }

  private get prompt(): string {
    return this.state.busy || this.unechoed ? '' : this.state.prompt;
  }

  private draw(): void {
    if (this.unechoed && this.line.text === '') this.screen.draw(this.unechoed, '');
    else this.screen.draw(this.prompt + this.line.before, this.line.after);
  }

  private take(strokes: Stroke[]): Promise<void> {
    const done = this.turn.then(async () => {
      for (const stroke of strokes) {
        if ('pasted' in stroke) this.insertLines(scriptLines(stroke.pasted));
        else if ('key' in stroke) await this.press(stroke.key);
        else if (stroke.typed === '?' && this.wantsHelp()) await this.help();
        else this.line.before += stroke.typed;
      }
      this.draw();
    });
    this.turn = done.catch(() => {});
    return done;
  }

  private async press(key: Key): Promise<void> {
    if (key === 'enter') this.submit([this.line.take()]);
    else if (key === 'tab') await this.complete();
    else if (key === 'interrupt') this.interrupt();
    else if (key === 'clear') this.screen.clear();
    else if (key === 'leave-mode') this.leaveMode();
    else if (key !== 'end-of-input') this.line.edit(key);
    else if (this.line.text === '') this.link.hangUp?.();
    else this.line.edit('delete');
  }

  /** Whole lines go as one input, so that the console can answer its own questions from them. */
  private insertLines([first = '', ...others]: string[]): void {
    const { line } = this;
    line.before += first;
    const unfinished = others.pop();
    if (unfinished === undefined) return;
    const { before, after } = line;
    line.take();
    line.before = unfinished;
    line.after = after;
    this.submit([before, ...others]);
  }

  private submit(lines: string[]): void {
    for (const text of lines.slice(this.state.asking ? 1 : 0)) this.line.remember(text);
    if (this.prompt) this.unechoed = this.prompt + lines[0];
    this.link.send(`${lines.join('\n')}\n`);
  }

  private interrupt(): void {
    const text = this.line.take();
    if (this.state.busy || this.state.asking || this.unechoed) this.link.send(INTERRUPT);
    else this.screen.print(`${this.prompt}${text}^C`);
  }

  /** Ctrl+Z is `end` in NX-OS's configuration modes. */
  private leaveMode(): void {
    if (this.line.text === '' && /\(config[^)]*\)# ?$/.test(this.prompt)) this.link.send('end\n');
  }

  private wantsHelp(): boolean {
    const inQuotes = this.line.before.split('"').length % 2 === 0;
    return this.state.helpsAtOnce && !this.state.asking && !inQuotes;
  }

  private async help(): Promise<void> {
    const lines = await this.link.describeNext(this.line.before);
    this.screen.print([`${this.prompt}${this.line.before}?`, ...lines].join('\n'));
  }

  private async complete(): Promise<void> {
    const { line } = this;
    if (this.state.asking && !this.unechoed) return;
    const completion = await this.link.complete(line.before);
    const longer = completed(line.before, completion);
    if (longer !== undefined) line.before = line.after.startsWith(' ') ? longer.trimEnd() : longer;
    else if (completion.options.length > 0) {
      const options = optionLines(completion, this.display.size().columns);
      this.screen.print([this.prompt + line.text, ...options].join('\n'));
    }
  }
}
