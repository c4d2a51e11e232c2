import { describe, expect, it } from 'vitest';
import { simple, twoSwitches } from '../testing/bench.ts';
import { terminalBench } from '../testing/terminal.ts';
import { filterFrom } from './parsing/filters.ts';
import { argsOf, bestReading, matchWords } from './parsing/match.ts';
import { readPipelines } from './parsing/words.ts';

const texts = (line, rules) =>
  readPipelines(line, { comments: '#', ...rules }).map((stages) =>
    stages.map((words) => words.map(({ text }) => text)),
  );

it.each([
  ['a "b c" \'d\'e # no', {}, [[['a', 'b c', 'de']]]],
  ['z "n","1,2; x" y,3,4', { commaParts: true }, [[['z', 'n', '1,2; x', 'y', '3,4']]]],
  ['a;b ; c | d e', { semicolon: 'spaced' }, [[['a;b']], [['c'], ['d', 'e']]]],
  ['a --k=v=w && b', { semicolon: 'any' }, [[['a', '--k', 'v=w']], [['b']]]],
])('cuts %s into words', (line, rules, expected) => expect(texts(line, rules)).toEqual(expected));

describe('matching', () => {
  const dialect = { abbreviates: true, slots: { id: { accepts: (word) => /^\d+$/.test(word) } } };
  const commands = [
    'show zone [vsan <id>]',
    'show zoneset',
    'show vsan',
    'show version',
    'add <name...> -size <size> [{-f|--force}]',
  ].map((syntax) => ({ syntax }));
  const read = (line) => {
    const [[words]] = readPipelines(line, { comments: '' });
    const { readings } = matchWords(dialect, commands, words);
    const best = readings.length > 0 ? bestReading(readings) : undefined;
    return typeof best === 'object' ? { syntax: best.command.syntax, args: argsOf(best, words) } : best;
  };

  it('prefers a whole keyword to an abbreviation, and lets later words settle a doubt', () => {
    expect(read('sh zone').syntax).toBe('show zone [vsan <id>]');
    expect(read('sh z v 7').args.get('id')).toBe('7');
    expect(read('sh v')).toBe(1);
    expect(read('sh zone vsan x')).toBeUndefined();
  });

  it('takes options in any order and spelling, and needs those that are not optional', () => {
    const { args } = read('add -f a b -si 5');
    expect([args.all('name'), args.get('size'), args.has('--force')]).toEqual([['a', 'b'], '5', true]);
    expect(read('add a --force')).toBeUndefined();
  });
});

it.each([
  ['grep -i B', ['b1', 'B2']],
  ['grep "a\\|c"', ['a', 'c']],
  ['grep "a|c"', []],
  ['inc "a|c"', ['a', 'c']],
  ['grep -A1 b1 | tail -1', ['B2']],
  ['ex [0-9] | wc -l', ['2']],
  ['begin B', ['B2', 'c']],
])('| %s', (filter, expected) => {
  const [[, ...stages]] = readPipelines(`x | ${filter}`, { comments: '' });
  expect(filterFrom(stages, true)(['a', 'b1', 'B2', 'c'])).toEqual(expected);
});

it('is not hung by a pattern that would backtrack for ever', () => {
  const [[, ...stages]] = readPipelines('x | egrep "(a+)+$"', { comments: '' });
  expect(filterFrom(stages, false)([`${'a'.repeat(200)}!`])).toEqual([]);
});

describe('a console', () => {
  const paced = (rest) => simple({ workload: { rateIops: 1000 }, ...rest });

  it('holds typed lines while it is busy, and drops them at Ctrl+C', () => {
    const lab = terminalBench(paced());
    lab.sim.typeInto('s', 'sleep 1\nportdisable 0');
    expect(lab.run('900ms').view.ports['s:0'].state).toBe('online');
    expect(lab.run('200ms').view.ports['s:0'].state).toBe('disabled');
    lab.sim.typeInto('s', 'sleep 1\nportenable 0');
    lab.sim.typeInto('s', '\x03');
    expect(lab.run('2s').view.ports['s:0'].state).toBe('disabled');
  });

  it('runs from a timeline, whose mistakes go to the log and whose changes are not saved', () => {
    const timeline = [{ at: '100ms', do: 'console', device: 's', input: 'portdisabel 0\nportdisable 0\n' }];
    const lab = terminalBench(paced({ timeline })).run('200ms');
    expect(lab.texts('refused')).toEqual([expect.stringContaining('portdisabel')]);
    expect(lab.view.ports['s:0'].state).toBe('disabled');
    expect(lab.sim.labToSave().ports).toEqual({});
  });

  it('completes a global command from within a submode', () => {
    const lab = terminalBench(twoSwitches({ model: 'cisco-mds-9132t', workload: { rateIops: 10 } }));
    lab.type('s', 'conf t\nint fc1/1');
    expect(lab.sim.complete('s', 'zone ').options.map(({ word }) => word)).toEqual(
      expect.arrayContaining(['commit', 'name']),
    );
  });

  it('lets no escape sequence through', () => {
    const lab = terminalBench(paced());
    lab.sim.typeInto('s', 'help \x1b[2J\u202e');
    expect(JSON.stringify(lab.run('60ms').sim.takeConsoleOutput())).not.toMatch(/u001b|\u202e/);
  });
});
