import { expect, it } from 'vitest';
import { labFromTemplate } from '../../engine/editor/templates.ts';
import { packed, unpacked } from './packing.ts';
import { Runner } from './runner.ts';

it('gives the page every batch just as it was made', async () => {
  const messages = [];
  const lab = labFromTemplate('converged', 2, 'ideal');
  await new Runner(1, { lab }, (message) => messages.push(message)).advance(200_000_000_000n);
  const ports = messages
    .flatMap(({ batch }) => batch.samples)
    .flatMap((sample) => Object.values(sample.ports));
  expect(ports.some(({ txMbPerSecByProtocol }) => txMbPerSecByProtocol.iscsi > 0)).toBe(true);
  expect(messages.map((message) => unpacked(structuredClone(packed(message))))).toEqual(messages);
});
