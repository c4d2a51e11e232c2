import { expect, it } from 'vitest';
import { scratch } from '../../app/launcher/testing/scratch.ts';
import { bundledLabs } from './bundled-labs.ts';

it('lists the lab files of a folder, in order, with their text intact', async () => {
  const awkward = 'name: "`é` \\n"\r\n';
  const plugin = bundledLabs(scratch({ 'b.lab.yaml': awkward, 'a.lab.yaml': 'name: a', 'notes.yaml': '' })());
  const code = plugin.load(plugin.resolveId('virtual:bundled-labs'));
  const module = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
  expect(module.bundledLabs).toEqual([
    { id: 'a', text: 'name: a' },
    { id: 'b', text: awkward },
  ]);
});
