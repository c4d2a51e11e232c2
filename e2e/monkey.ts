// A seeded monkey at the real mouse and keyboard, and what it must never see.
import type { Page } from '@playwright/test';
import { type Action, expect, type LabDriver } from 'fabric-lab/playwright';
import { dice } from '../engine/testing/dice.ts';

type Random = ReturnType<typeof dice>;
interface Control {
  x: number;
  y: number;
  label: string;
  takesText: boolean;
}

const KEYS = [
  ...', . < > a b c f g l m n p s t x [ ] Space Space Delete F2 Escape Escape Enter Tab Shift+Tab Home End'.split(
    ' ',
  ),
  ...'ArrowUp ArrowDown ArrowLeft ArrowRight Shift+B Shift+E Shift+R Shift+X'.split(' '),
  ...'a b d f k z z Shift+Z'.split(' ').map((key) => `ControlOrMeta+${key}`),
];
const TEXTS = [
  '',
  '0',
  '1',
  '7',
  '64',
  '-1',
  '1e999',
  'NaN',
  '0.5',
  '2s',
  'a',
  'zone',
  '__proto__',
  '<b>é😀',
  'a:b',
  'x'.repeat(150),
];
const COMMANDS = [
  ...[
    'help',
    'switchshow',
    'portdisable 1',
    'portenable 1',
    'cfgshow',
    'cfgdisable',
    'y',
    'zonecreate "z", "1,1"',
  ],
  ...[
    'show flogi database',
    'conf t',
    'interface fc1/1',
    'shutdown',
    'multipath -ll',
    'nvme list',
    'iostat 1',
    'lun show',
  ],
];
const CONTROLS =
  'button, summary, input, textarea, canvas, .chart-surface, .xterm-screen, [role=button], [role=tab], [role^=menuitem], [role=option], [role=slider], [role=gridcell], [role=row], [role=separator]';
/** What a program's own fault looks like on screen. The monkey types NaN, so it counts only as a figure. */
const LEAKS =
  /Cannot read prop|is not (a function|iterable|defined)|\[object Object\]|\bundefined (ms|µs|MB|IOPS)|NaN ?(%|[mµ]?s\b|MB|k\b)|WebAssembly|The simulation (stopped|was interrupted)/;

/** Runs in the page. A region comes first, or the fullest panel would take all the clicks. */
function controlAt([selector, regionRoll, roll]: readonly [string, number, number]): Control | undefined {
  const regions = new Map<Element | null, Control[]>();
  for (const element of document.querySelectorAll<HTMLElement>(selector)) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const label = (element.ariaLabel ?? element.textContent ?? '').slice(0, 50);
    // A study or the evidence would keep every core busy for minutes.
    if (width === 0 || element.matches(':disabled') || /^Run\b/.test(label)) continue;
    if (!element.contains(document.elementFromPoint(x, y))) continue;
    const region = element.closest('[role=tabpanel], section, header, [role=dialog], [role=menu]');
    const takesText = element.matches('textarea, input:not([type=checkbox], [type=radio])');
    regions.set(region, [...(regions.get(region) ?? []), { x, y, label, takesText }]);
  }
  const controls = [...regions.values()][regionRoll % regions.size];
  return controls?.[roll % controls.length];
}

export class Monkey {
  /** What it has done in this lab. */
  done: string[] = [];
  private readonly complaints: string[] = [];
  private random: Random = dice(0);
  private readonly page: Page;

  constructor(private readonly lab: LabDriver) {
    this.page = lab.page;
    this.page.on('pageerror', (error) => this.complaints.push(error.stack ?? error.message));
    this.page.on('console', (line) => line.type() === 'error' && this.complaints.push(line.text()));
  }

  async play(labName: string, seed: number, moves: number): Promise<void> {
    this.random = dice(seed);
    this.done = [];
    await this.lab.open(labName);
    await this.lab.advance('110ms');
    const kinds = [
      ...Array(9).fill(() => this.click()),
      ...Array(4).fill(() => this.press(this.random.pick(KEYS))),
      () => this.menu(),
      () => this.drag(),
      () => this.search(),
      () => this.type(),
      () => this.fault(),
      () => this.fault(),
      () => this.travel(),
    ];
    for (let move = 0; move < moves; move++) {
      await this.random.pick(kinds)();
      await this.inspect();
    }
    for (const key of ['Escape', 'Escape', 'Escape']) await this.press(key);
    await this.lab.stopPresenting();
    await this.inspect();
  }

  private async inspect(): Promise<void> {
    const shown = await this.page.evaluate((pattern) => {
      const broken = document.querySelector('.ui-crash')?.textContent;
      const text = document.getElementById('root')?.hasChildNodes() ? (document.body.textContent ?? '') : '';
      const at = text.search(new RegExp(pattern));
      return (
        broken ?? (text === '' ? 'an empty window' : at < 0 ? [] : text.slice(Math.max(0, at - 80), at + 80))
      );
    }, LEAKS.source);
    expect([...this.complaints.splice(0), shown].flat()).toEqual([]);
  }

  private async control(verb: string, selector = CONTROLS): Promise<Control | undefined> {
    const { int } = this.random;
    const control = await this.page.evaluate(controlAt, [selector, int(0, 9999), int(0, 9999)] as const);
    this.done.push(`${verb} “${control?.label}”`);
    return control;
  }

  private async click(): Promise<void> {
    const control = await this.control('click');
    if (!control) return this.press('Escape');
    await this.page.mouse.click(control.x, control.y, { clickCount: this.random.chance(0.1) ? 2 : 1 });
    if (!control.takesText) return;
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.enter(this.random.pick(TEXTS));
  }

  private async menu(): Promise<void> {
    const control = await this.control('right-click', 'svg [role=button]');
    if (!control) return;
    await this.page.mouse.click(control.x, control.y, { button: 'right' });
    await this.click();
  }

  private async drag(): Promise<void> {
    const [from, to] = [await this.control('drag'), await this.control('to', 'svg [role=button]')];
    if (!from) return;
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to?.x ?? 600, to?.y ?? 200, { steps: 2 });
    await this.page.mouse.up();
    await this.page.mouse.wheel(0, this.random.int(-300, 300));
  }

  private async search(): Promise<void> {
    await this.press('ControlOrMeta+k');
    await this.page.keyboard.insertText(this.random.pick([...'abcdefghilmnoprstuvz']));
    await this.click();
  }

  private async type(): Promise<void> {
    await this.control('select', 'svg [role=button]').then((at) => at && this.page.mouse.click(at.x, at.y));
    await this.press('c');
    await this.enter(this.random.pick(COMMANDS));
  }

  private async enter(text: string): Promise<void> {
    this.done.push(`type “${text}”`);
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press('Enter');
  }

  private async press(key: string): Promise<void> {
    this.done.push(`press ${key}`);
    await this.page.keyboard.press(key);
  }

  private async fault(): Promise<void> {
    const { pick } = this.random;
    const { lab } = await this.lab.view();
    const port: string = pick(lab.links.flatMap(({ ends }) => ends)) ?? 'no:port';
    const device = port.split(':')[0] as string;
    const action = pick([
      { do: pick(['link-down', 'link-up', 'reset-link', 'fail-hba']), port },
      { do: pick(['fail-switch', 'restore-switch', 'deactivate-zoning']), switch: device },
      { do: 'set-port', port, [pick(['crcErrorPercent', 'drainMbPerSec'])]: pick([0, 5, 100]) },
      { do: 'takeover', array: device, node: 1 },
      { do: 'migrate-vm', vm: pick(Object.keys(lab.vms)), to: pick(Object.keys(lab.volumes)) },
      { do: 'edit-lab', links: { [port]: null } },
      { do: 'edit-lab', workloads: { [pick(Object.keys(lab.workloads))]: null } },
      { do: 'undo' },
    ]) as Action;
    this.done.push(JSON.stringify(action));
    await this.lab.send(action).catch(({ message }: Error) => expect(message).not.toMatch(LEAKS));
  }

  private async travel(): Promise<void> {
    const atUs = Math.floor((await this.lab.nowUs()) * this.random.pick([0, 0.5, 0.9]));
    const rewinds = this.random.chance(0.5);
    this.done.push(rewinds ? `rewind to ${atUs} µs` : 'advance');
    const moved = rewinds ? this.lab.rewind(`${atUs}us`) : this.lab.advance('110ms');
    await moved.catch(({ message }: Error) => expect(message).not.toMatch(LEAKS));
  }
}
