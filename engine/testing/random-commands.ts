// Types near-misses of each dialect's own commands at a bundled lab.
import fc from 'fast-check';
import { expect } from 'vitest';
import { BUILT_IN } from '../console/built-in.ts';
import { grammarOf } from '../console/parsing/grammar.ts';
import { readLab } from '../lab/read.ts';
import { writeLab } from '../lab/write.ts';
import { Simulation } from '../runtime/simulation.ts';
import { dialectAt } from '../terminal/console-status.ts';
import { bundledLab } from './bench.ts';
import { terminalBench } from './terminal.ts';

const VALUES = [
  ...['0', '1', '2', '3', '8', '10', '100', '4096', '0-3', '1,12', '10g', '4k', 'a', 'b', 'on', 'off', 'all'],
  ...['"a; b"', '/vol/a/b', '10:00:00:00:c9:00:00:01', 'fc1/1', 'e1/1', '10.0.0.1'],
];
const JUNK = [
  ...[
    '',
    '""',
    '"',
    "'",
    '-1',
    '1e309',
    'NaN',
    '0.5',
    '99999999999999999999',
    '0-4294967295',
    '0x',
    '*',
    '?',
  ],
  ...[
    '__proto__',
    'constructor',
    'toString',
    '|',
    '| grep (a+)+$',
    '| grep [',
    ';',
    '--',
    '-',
    '=',
    '\\',
    '$(',
    '>',
  ],
  ...['\x1b[2J', '\0', 'é😀', '\ud800', 'x'.repeat(300), '../..', 'a:b', 'a b', '#', ','],
];
const MOST_WAITS = 8;
const SLOWEST_LINE_CPU_MS = 3000;

/** The bundled labs, each with a device, that between them reach every dialect. */
export const CONSOLES = [
  ['first-zone', 'sw1'],
  ['path-failover', 'mds-a'],
  ['path-failover', 'db1'],
  ['vm-migration', 'esxi1'],
  ['path-failover', 'aff'],
  ['first-zone', 'flash'],
];

export function lineFrom(command, pick, offered) {
  const { head, tail, options } = grammarOf(command);
  let line = '';
  const say = (part) => {
    if (part.type === 'group') {
      if (!part.optional || pick([true, false])) pick(part.choices).forEach(say);
      return;
    }
    const names = part.type === 'slot' ? offered(line) : [];
    const pool = pick([VALUES, JUNK, ...Array(6).fill(names.length > 0 ? names : VALUES)]);
    line += `${part.type === 'keyword' ? part.word : pick(pool)} `;
  };
  const chosen = options.filter(({ required }) => required || pick([true, false, false]));
  [...head, ...chosen.flatMap(({ parts }) => parts), ...tail].forEach(say);
  return line.trimEnd();
}

export function mutated(line, pick, noise) {
  const words = line.split(' ');
  const at = pick([...words.keys()]);
  return pick([
    ...Array(12).fill(line),
    words.toSpliced(at, 1).join(' '),
    words.toSpliced(at, 1, pick(JUNK)).join(' '),
    words.toSpliced(at, 0, pick(JUNK)).join(' '),
    `${line} ${words[at]}`,
    words.map((word) => word.slice(0, 3)).join(' '),
    line.toUpperCase(),
    noise,
  ]);
}

function runLine(lab, device, line, pick) {
  const { simulation } = lab;
  simulation.complete(device, line);
  simulation.describeNext(device, line);
  simulation.typeInto(device, line);
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    const { busy, asking } = simulation.consoleState(device);
    if (asking) simulation.typeInto(device, pick(['y', 'y', 'yes', 'n', '', pick(JUNK)]));
    else if (busy) lab.run('4ms');
    else return;
  }
  simulation.typeInto(device, '\x03');
  expect(simulation.consoleState(device), 'Ctrl+C frees the console').toMatchObject({
    busy: false,
    asking: false,
  });
}

/** Gives the number of changes that the lines made. Fails with the last lines typed. */
export function fuzzConsole(labName, device, { seed, lines }) {
  const source = bundledLab(labName);
  const lab = terminalBench(labName);
  const { simulation } = lab;
  // Traffic costs time, and the first 60 ms of it are enough to give the counters something to show.
  lab.run('60ms');
  for (const workload of Object.keys(source.workloads)) simulation.apply({ do: 'stop-workload', workload });
  const commands = [
    ...Object.values(dialectAt(simulation.consoleState(device)).commands).flat(),
    ...BUILT_IN,
  ];
  // Most commands only read, and those that change the lab have more to break.
  const changing = commands.filter(({ help }) => !/^(Shows|Lists|Prints|Says)/.test(help));
  const offered = (line) =>
    simulation.complete(device, line).options.flatMap(({ word, help }) => (help === '' ? word : []));
  const dice = fc.tuple(fc.infiniteStream(fc.noBias(fc.nat())), fc.string({ unit: 'binary', maxLength: 40 }));
  const editsBefore = simulation.editCount;
  const typed = [];
  try {
    for (const [rolls, noise] of fc.sample(dice, { seed, numRuns: lines })) {
      const pick = (choices) => choices[rolls.next().value % choices.length];
      const mode = /\((config[^)]*)\)/.exec(lab.prompt(device))?.[1] ?? '';
      const inMode = commands.filter(({ modes = [''] }) => modes !== '*' && modes.includes(mode));
      const command = pick(pick([commands, changing, inMode.length > 0 ? inMode : changing]));
      const configures = mode === '' && command.modes?.[0]?.startsWith('config');
      typed.push(configures ? 'configure terminal' : mutated(lineFrom(command, pick, offered), pick, noise));
      const before = process.cpuUsage();
      runLine(lab, device, typed.at(-1), pick);
      expect(process.cpuUsage(before).user / 1000).toBeLessThan(SLOWEST_LINE_CPU_MS);
      for (const { text } of simulation.takeConsoleOutput()) {
        expect(text).not.toMatch(/[^\P{Cc}\t\n]/u);
        if (!/NaN/i.test(typed.join())) expect(text).not.toMatch(/\bNaN\b/);
        expect(text).not.toMatch(
          /\[object Object\]|\[native code\]|\bundefined\b(?! (alias|member|name|zone))/,
        );
      }
    }
    const saved = simulation.labToSave();
    const reopened = readLab(writeLab(saved), 'saved.lab.yaml');
    expect(reopened.devices).toEqual(saved.devices);
    new Simulation(reopened).advanceTo(1_000_000_000n);
    return simulation.editCount - editsBefore;
  } catch (error) {
    const last = typed.slice(-6).map((line) => JSON.stringify(line));
    throw new Error(`${labName} ${device}, seed ${seed}, after\n${last.join('\n')}\n${error.message}`, {
      cause: error,
    });
  }
}
