// Runs one command, until it ends, asks a question or waits for simulated time.
import { FIRST_LOGINS_US } from '../fabric/first-logins.ts';
import { InputError } from '../lab/problems.ts';
import { perform } from '../runtime/perform.ts';
import type { Device } from '../runtime/state.ts';
import { PS_PER_MS, PS_PER_US } from '../runtime/units.ts';
import type { World } from '../runtime/world.ts';
import type { Shell } from './dialect.ts';
import { dialectOf } from './dialects.ts';
import { type Filter, filterFrom } from './parsing/filters.ts';
import { lookUp } from './parsing/lookup.ts';
import { type ConsoleSession, emit, type Job, placeOf } from './session.ts';

/** Nobody types faster than a fabric settles, so a script's next look at it waits too. */
const SETTLE_US = 10_000;

class Failure extends Error {}
class Question extends Error {}

export class Run {
  private lines: string[] = [];
  private wait?: { delayPs: number; carry: unknown };

  constructor(
    private readonly world: World,
    private readonly device: Device,
    private readonly session: ConsoleSession,
    private readonly job: Job,
  ) {}

  /** True when the job has ended. */
  go(interrupted: boolean): boolean {
    const { world, device, session, job } = this;
    const dialect = dialectOf(device);
    const [words = [], ...stages] = job.pipeline;
    if (world.state.lab.devices[device.name]?.failed)
      return this.complain(`${device.name} has failed, and its console does not answer.`);
    const found = lookUp(dialect, placeOf(world, device, session), job.text, words);
    if ('error' in found) return this.complain(found.error.join('\n'));
    const unsettledUs = Math.max(FIRST_LOGINS_US, world.state.lastChangeUs + SETTLE_US) - world.nowUs;
    if (!job.started && !found.command.immediate && unsettledUs > 0)
      return this.sleep(unsettledUs * PS_PER_US);
    job.started = true;
    let filter: Filter;
    try {
      filter = filterFrom(stages, dialect.abbreviates ?? false);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.complain(error.message);
    }
    const shell = this.shell(found.mode, interrupted);
    try {
      found.command.run(shell, found.args);
    } catch (error) {
      if (!(error instanceof Question || error instanceof Failure || error instanceof InputError))
        throw error;
      this.show(filter);
      if (error instanceof Question) return this.pose(error.message);
      return this.complain(error instanceof Failure ? error.message : dialect.refusal(error.message));
    }
    session.mode = shell.mode;
    this.show(filter);
    if (!this.wait || interrupted) return true;
    job.carry = this.wait.carry;
    job.answers = [];
    return this.sleep(this.wait.delayPs);
  }

  private shell(mode: string, interrupted: boolean): Shell {
    const { world, device, session, job } = this;
    const answers = [...job.answers];
    const origin = { byUser: job.byUser, console: device.name };
    return {
      ...placeOf(world, device, session),
      mode,
      carry: job.carry,
      interrupted,
      print: (lines) => {
        // What came before the last question has been shown already.
        if (answers.length > 0) return;
        for (const line of typeof lines === 'string' ? [lines] : lines) this.lines.push(line);
      },
      act: (action) => perform(world, action, origin),
      actLater(delayMs, action) {
        world.setTimer(delayMs * PS_PER_MS, { kind: 'later', action, origin });
      },
      ask(question) {
        const answer = answers.shift();
        if (answer === undefined) throw new Question(question);
        return answer;
      },
      again: (delayMs, carry) => {
        this.wait = { delayPs: delayMs * PS_PER_MS, carry };
      },
      fail(message) {
        throw new Failure(message);
      },
    };
  }

  private sleep(delayPs: number): false {
    const { world, device, session, job } = this;
    job.started = true;
    session.timer = world.setTimer(Math.max(PS_PER_US, delayPs), { kind: 'console', device: device.name });
    return false;
  }

  private pose(question: string): false {
    const lines = question.split('\n');
    this.job.question = lines.pop();
    this.lines = lines;
    this.show((all) => all);
    return false;
  }

  private show(filter: Filter): void {
    const lines = this.lines.length > 0 ? filter(this.lines.join('\n').split('\n')) : [];
    this.lines = [];
    if (lines.length === 0) return;
    const text = lines.join('\n');
    emit(this.world, this.device.name, 'output', text);
    if (!this.job.byUser) this.world.log('console', this.device.name, text);
  }

  private complain(text: string): true {
    const { world, device, job } = this;
    emit(world, device.name, 'output', text);
    if (!job.byUser)
      world.log(
        'refused',
        device.name,
        `The timeline's “${job.text.trim()}” failed: ${text.trim()}`,
        'error',
      );
    return true;
  }
}
