import { expect, test } from 'vitest';
import { parseLab } from '../../engine/lab/read.ts';
import { deleteEntry, patchBetween, renameEntry } from './database-edits.ts';
import { memberProblem } from './members.ts';
import { freshName, nameProblem } from './names.ts';

const defined = {
  aliases: { db: ['db1:p0'], disk: ['flash:p0'] },
  zones: { plain: ['db', 'disk'], peer: { principals: ['disk'], members: ['db'] } },
  configs: { live: ['plain', 'peer'] },
};

test('renaming an alias changes the zones that hold it, in one patch', () => {
  expect(patchBetween(defined, renameEntry(defined, 'aliases', 'disk', 'array'))).toEqual({
    aliases: { disk: null, array: ['flash:p0'] },
    zones: { plain: ['db', 'array'], peer: { principals: ['array'], members: ['db'] } },
  });
});

test('deleting a zone takes it out of its configurations', () => {
  expect(patchBetween(defined, deleteEntry(defined, 'zones', 'plain'))).toEqual({
    zones: { plain: null },
    configs: { live: ['peer'] },
  });
});

test.each([
  ['', 'Enter a name'],
  ['1st', 'Start with a letter'],
  ['a b', 'Start with a letter'],
  ['a'.repeat(65), '64 characters'],
  ['constructor', 'reserved'],
  ['live', 'already a configuration'],
])('the name "%s" is refused', (name, reason) => {
  expect(nameProblem(defined, name)).toContain(reason);
});

test('a made-up name is unused and fits a switch', () => {
  expect(freshName(defined, 'db')).toBe('db_2');
  const long = 'x'.repeat(64);
  expect(freshName({ ...defined, configs: { [long]: [] } }, long, 'more')).toBe(`${'x'.repeat(62)}_2`);
});

test.each([
  ['zone', 'db1:p0', undefined],
  ['zone', 'db', undefined],
  ['zone', '3, 14', undefined],
  ['zone', '50:00:00:00:00:00:00:01', undefined],
  ['zone', '50:00:00:00:00:00:00:AA', '50:00:00:00:00:00:00:AA is already a member.'],
  ['zone', '50:00:00:01', 'A WWPN is eight hex bytes with colons.'],
  ['zone', '240,1', 'A domain ID is from 1 to 239.'],
  ['zone', 'db9:p0', 'db9:p0 is no host or array port, WWPN, alias or domain,port.'],
  ['zone', 'db1:p1', undefined],
  ['alias', 'aff:n2-2a/nvme', undefined],
  ['zone', 'db1:p11', 'db1:p11 is no host or array port, WWPN, alias or domain,port.'],
  ['alias', 'a:0', 'a:0 is no host or array port, WWPN, or domain,port.'],
  ['alias', 'db', 'An alias cannot hold another alias.'],
])('adding to a %s: %s', (kind, text, problem) => {
  const lab = parseLab({
    fabriclab: 1,
    devices: {
      db1: { model: 'linux-host' },
      aff: { model: 'netapp-aff-a700s' },
      a: { model: 'brocade-g620' },
      b: { model: 'brocade-g620' },
    },
    links: [{ ends: ['db1:p0', 'a:0'] }, { ends: ['db1:p1', 'b:0'] }],
  });
  expect(memberProblem(defined, lab, { kind, members: ['50:00:00:00:00:00:00:aa'] }, text)).toBe(problem);
});
