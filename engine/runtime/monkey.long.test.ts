import { expect, it } from 'vitest';
import { BUNDLED, runMonkey } from '../testing/monkey.ts';

const seed = Number(process.env.MONKEY_SEED ?? 2);

it.each(BUNDLED)(`%s stands up to a long run of the monkey: seed ${seed}`, (name) => {
  expect(runMonkey(name, seed, 100)).toBeGreaterThan(0);
});
