import { expect, it } from 'vitest';
import { faultIn, runCapped } from './capped-cli.ts';
import { PAST_A_LIMIT, WORKS_HARD } from './inputs.ts';

it.each(PAST_A_LIMIT)('refuses $title under a memory cap', (input) => {
  expect(faultIn(input, runCapped(input))).toBeUndefined();
});

it.each(['run FILE --until 100ms', 'sweep FILE --values 100 --workers 1'])(
  '%s says so when the engine traps',
  (command) => {
    // Too little memory for the I/Os, so the trap is a real one.
    const { exitCode, stderr } = runCapped({ ...WORKS_HARD, command }, ['--wasm-max-mem-pages=100']);
    expect([exitCode, stderr]).toEqual([
      1,
      expect.stringMatching(/^fabriclab: the engine ran out of memory; .*\n$/),
    ]);
  },
);
