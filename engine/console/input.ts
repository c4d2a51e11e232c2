// Takes typed input, and feeds it to a device's console line by line.
import type { Device } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { dialectOf } from './dialects.ts';
import { describeNext } from './parsing/completion.ts';
import { plainLine, readPipelines } from './parsing/words.ts';
import { type ConsoleSession, emit, newSession, placeOf, type TypedLine } from './session.ts';
import { Run } from './shell.ts';

const CTRL_C = '\x03';
const LONGEST_LINE = 100_000;

function readLine(world: World, device: Device, session: ConsoleSession, { text, byUser }: TypedLine): void {
  const dialect = dialectOf(device);
  const place = placeOf(world, device, session);
  const [job] = session.jobs;
  const echo = (job?.question ?? dialect.prompt(place)) + text.slice(0, LONGEST_LINE);
  emit(world, device.name, 'echo', echo);
  if (!byUser) world.log('console', device.name, echo);
  if (text.length > LONGEST_LINE) {
    emit(world, device.name, 'output', `A line can be up to ${LONGEST_LINE} characters long.`);
  } else if (job) {
    job.answers.push(text.trim());
    job.question = undefined;
  } else if ((dialect.abbreviates ? /^[^#!"']*\?$/ : /^([^#"']* )?\?$/).test(text.trim())) {
    emit(world, device.name, 'output', describeNext(dialect, place, text.trim().slice(0, -1)).join('\n'));
  } else {
    const line = dialect.rewrite?.(text, place) ?? text;
    session.jobs = readPipelines(line, dialect)
      .filter((pipeline) => pipeline.length > 1 || pipeline[0]?.length)
      .map((pipeline) => ({ text: line, byUser, pipeline, started: false, answers: [] }));
  }
}

/** Runs until the console must wait: for input, or for simulated time. */
export function runConsole(world: World, name: string): void {
  const session = world.state.consoles.get(name);
  if (!session) return;
  session.timer = undefined;
  let read = 0;
  // A command may remove its own device.
  while (session.timer === undefined && world.state.consoles.get(name) === session) {
    const device = need(world.state.devices.get(name));
    const [job] = session.jobs;
    const line = session.typedAhead[read];
    if (job && job.question === undefined) {
      if (new Run(world, device, session, job).go(false)) session.jobs.shift();
    } else if (line) {
      read++;
      readLine(world, device, session, line);
    } else {
      if (job && !job.byUser) {
        const text = `The timeline's “${job.text.trim()}” waits for an answer; add a line with it to the input.`;
        world.log('console', name, text, 'warning');
      }
      break;
    }
  }
  session.typedAhead.splice(0, read);
}

function interrupt(world: World, name: string, session: ConsoleSession): void {
  const device = need(world.state.devices.get(name));
  const [job] = session.jobs;
  world.cancelTimer(session.timer);
  const prompt = job ? (job.question ?? '') : dialectOf(device).prompt(placeOf(world, device, session));
  emit(world, name, 'echo', `${prompt}^C`);
  if (job?.carry !== undefined && job.question === undefined) new Run(world, device, session, job).go(true);
  Object.assign(session, { timer: undefined, jobs: [], typedAhead: [] });
}

export function typeInto(world: World, name: string, input: string, byUser: boolean): void {
  const session = world.state.consoles.get(name) ?? newSession();
  world.state.consoles.set(name, session);
  const pieces = input.split(CTRL_C);
  for (const [index, piece] of pieces.entries()) {
    if (index > 0) interrupt(world, name, session);
    const lines = piece.split(/\r\n|\r|\n/);
    // A final line break starts no new line, and Ctrl+C drops a line that has not been entered.
    if (index < pieces.length - 1 || (lines.at(-1) === '' && input !== '')) lines.pop();
    for (const line of lines) session.typedAhead.push({ text: plainLine(line), byUser });
    if (session.timer === undefined) runConsole(world, name);
  }
}
