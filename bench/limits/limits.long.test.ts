import { expect, it } from 'vitest';
import { faultIn, runCapped } from './capped-cli.ts';
import { FAR_PAST_A_LIMIT, JUST_INSIDE } from './inputs.ts';

it.each(FAR_PAST_A_LIMIT)('refuses $title under a memory cap', (input) => {
  expect(faultIn(input, runCapped(input))).toBeUndefined();
});

it.each(JUST_INSIDE)('runs $title', (input) => {
  expect(faultIn(input, runCapped(input, []))).toBeUndefined();
});
