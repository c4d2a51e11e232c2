import { refuse } from '../../../../engine/lab/problems.ts';
import type { Lab } from '../../../../engine/lab/schema.ts';
import { closest } from '../../../../engine/lab/wording.ts';
import { SAMPLE_PS, type SavedRun, Simulation } from '../../../../engine/runtime/simulation.ts';
import { type ConsoleStatus, statusOf } from '../../../../engine/terminal/console-status.ts';

/** Logins are over, and the last sample holds none of them. */
const START_PS = 2n * SAMPLE_PS;
const MOST_NAMED = 12;

/** A running lab, and the device whose console is in use. */
export class ConsoleRun {
  readonly simulation: Simulation;
  device = '';

  constructor(from: Lab | SavedRun, device: string, seed?: number) {
    this.simulation = new Simulation(from, { seed });
    this.connect(device);
    this.advanceTo(this.simulation.nowPs + START_PS);
    this.simulation.takeConsoleOutput();
  }

  get devices(): string[] {
    return this.simulation.inspect(({ state }) => Object.keys(state.lab.devices));
  }

  get status(): ConsoleStatus {
    return statusOf(this.simulation, this.device) ?? refuse(`${this.device} is no longer in the lab`);
  }

  /** The device that a line asks to move to. No dialect has a `connect` of its own. */
  destinationOf(line: string): string | undefined {
    const match = /^\s*connect(?:\s+(.*))?$/.exec(line);
    return match && !this.status.asking ? (match[1] ?? '').trim().replace(/^"(.*)"$/, '$1') : undefined;
  }

  connect(device: string): void {
    if (!statusOf(this.simulation, device)) {
      const { devices } = this;
      const meant = device && closest(device, devices);
      const all = `${devices.slice(0, MOST_NAMED).join(', ')}${devices.length > MOST_NAMED ? ' and more' : ''}`;
      const hint = meant ? `did you mean ${meant}?` : `the lab has ${all || 'none'}`;
      refuse(`${device ? `no device named ${device}` : 'name a device'}; ${hint}`);
    }
    this.device = device;
  }

  advanceTo(untilPs: bigint): void {
    this.simulation.advanceTo(untilPs);
    this.simulation.takeSamples();
  }

  /** What this console has printed since the last call. The timeline's work at the others is dropped. */
  takeLines(): { kind: 'echo' | 'output'; text: string }[] {
    return this.simulation.takeConsoleOutput().filter(({ device }) => device === this.device);
  }
}
