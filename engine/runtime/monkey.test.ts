import { expect, it } from 'vitest';
import { BUNDLED, runMonkey } from '../testing/monkey.ts';

it.each(BUNDLED)('%s stands up to random faults, edits, commands and rewinds', (name) => {
  expect(runMonkey(name, 1, 16)).toBeGreaterThan(0);
});
