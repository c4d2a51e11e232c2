import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ZoneAccess } from '../../engine/lab/zone-access.ts';
import { allMembers, databaseFrom, effectiveCopy } from '../../engine/lab/zone-database.ts';
import { patchBetween } from './database-edits.ts';
import { MemberIndex } from './members.ts';
import { setPair } from './pair-edits.ts';
import { pendingChanges, workingConfig } from './pending.ts';

// Virtual ports answer to their physical port's name and domain,port as well as to their own.
const ports = [
  ['db1:p0', 'initiator', 0],
  ['db2:p0', 'initiator', 1],
  ['esx:p0/a', 'initiator', 2],
  ['esx:p0/b', 'initiator', 2],
  ['flash:n1p1', 'target', 8],
  ['flash:n2p1', 'target', 9],
  ['9 tape:p0/lif1', 'target', 10],
  ['9 tape:p0/lif2', 'target', 10],
].map(([id, role, switchPort], count) => {
  const wwpn = `10:00:00:00:00:00:00:a${count}`;
  return { id, role, wwpn, answersTo: [...new Set([id, id.split('/')[0], wwpn, `1,${switchPort}`])] };
});
const index = new MemberIndex(ports);
const initiators = ports.filter((port) => port.role === 'initiator');
const targets = ports.filter((port) => port.role === 'target');
const [db1, , , , flash1] = ports;
const ABSENT = '50:00:00:00:00:00:00:ff';

function pairs(database, config) {
  const zones = config ? effectiveCopy(database.defined, config).zones : (database.effective?.zones ?? {});
  const access = new ZoneAccess(zones, database.defaultZone, ports);
  return initiators.flatMap((i) => targets.filter((t) => access.allows(i, t)).map((t) => `${i.id}>${t.id}`));
}

function click(database, initiator, target) {
  const config = workingConfig(database);
  const allow = !pairs(database, config).includes(`${initiator.id}>${target.id}`);
  const edit = setPair({
    database,
    config,
    index,
    initiator,
    target,
    allow,
    whenActive: database.defaultZone,
  });
  return { ...database, defined: edit.defined, notes: edit.notes };
}

describe('clicking a cell', () => {
  test('in an empty fabric makes two aliases, a zone and a configuration', () => {
    expect(click(databaseFrom(), db1, flash1).defined).toEqual({
      aliases: { db1_p0: [db1.wwpn], flash_n1p1: [flash1.wwpn] },
      zones: { z_db1_p0_flash_n1p1: ['db1_p0', 'flash_n1p1'] },
      configs: { fabric_cfg: ['z_db1_p0_flash_n1p1'] },
    });
  });

  test.each([
    ['an empty fabric', {}],
    ['a zoned pair', { zones: { a: ['db1:p0', 'flash:n1p1'] }, configs: { c: ['a'] }, effective: 'c' }],
  ])('twice leaves %s as it was', (_, entry) => {
    const start = databaseFrom(entry);
    expect(patchBetween(start.defined, click(click(start, db1, flash1), db1, flash1).defined)).toEqual({});
  });

  test('splits a shared zone, says so, and keeps the member that is absent', () => {
    const all = ['db1:p0', 'db2:p0', 'flash:n1p1', 'flash:n2p1', ABSENT];
    const start = databaseFrom({ zones: { all }, configs: { c: ['all'] }, effective: 'c' });
    const after = click(start, db1, flash1);
    expect(after.defined.zones).toEqual({ all: all.slice(1), all_db1_p0: ['db1_p0', 'flash_n2p1'] });
    expect(after.notes).toEqual(['Split all: db1:p0 keeps its other targets in all_db1_p0.']);
    expect(pendingChanges(after, 'c', ports, 'deny')).toMatchObject({
      gained: [],
      lost: [['db1:p0', 'flash:n1p1']],
      differs: true,
    });
  });

  test('leaves unzoned ports apart where an active configuration shuts the default zone', () => {
    const zones = { a: ['db1:p0', 'flash:n1p1'] };
    const database = databaseFrom({ zones, configs: { c: ['a'] }, effective: 'c', defaultZone: 'allow' });
    const [initiator, target] = [initiators[1], targets[1]];
    expect(pendingChanges(database, 'c', ports, 'allow').now.allows(initiator, target)).toBe(true);
    expect(pendingChanges(database, 'c', ports, 'deny').now.allows(initiator, target)).toBe(false);
    const { defined } = setPair({
      database,
      config: 'c',
      index,
      initiator,
      target,
      allow: true,
      whenActive: 'deny',
    });
    expect(pendingChanges({ ...database, defined }, 'c', ports, 'deny')).toMatchObject({
      gained: [[initiator.id, target.id]],
      lost: [],
    });
    // With nothing active all 16 pairs talk, and activation keeps only the zoned one.
    expect(pendingChanges({ ...database, effective: null }, 'c', ports, 'deny').lost).toHaveLength(15);
  });

  test('under an open default zone writes out the access that the others had', () => {
    const after = click(databaseFrom({ defaultZone: 'allow' }), db1, flash1);
    expect(pairs(after, 'fabric_cfg')).toHaveLength(4 * 4 - 1);
    expect(after.notes[0]).toContain('default zone');
  });

  test('changes that pair and no other, whatever the zones', () => {
    const texts = [...new Set(ports.flatMap((port) => port.answersTo)), db1.wwpn.toUpperCase(), ABSENT];
    const address = fc.constantFrom(...texts);
    const list = fc.uniqueArray(fc.oneof(address, fc.constantFrom('a1', 'db1_p0')), { maxLength: 6 });
    const zone = fc.oneof(
      list,
      fc.record({ members: list, principals: list }),
      fc.record({ members: list, smart: fc.constant(true) }),
    );
    const alias = fc.uniqueArray(address, { maxLength: 4 });
    const zoneNames = fc.subarray(['z1', 'z2', 'z3']);
    const entry = fc.record({
      aliases: fc.record({ a1: alias, db1_p0: alias }),
      zones: fc.record({ z1: zone, z2: zone, z3: zone }),
      configs: fc.record({ live: zoneNames, spare: zoneNames }),
      effective: fc.constant('live'),
      defaultZone: fc.constantFrom('deny', 'allow'),
    });
    const clicks = fc.array(fc.tuple(fc.constantFrom(...initiators), fc.constantFrom(...targets)), {
      minLength: 1,
      maxLength: 6,
    });
    const property = fc.property(entry, fc.boolean(), clicks, (given, deleteConfigs, cells) => {
      let database = databaseFrom(given);
      if (deleteConfigs) database = { ...database, defined: { ...database.defined, configs: {} } };
      const spare = deleteConfigs ? undefined : pairs(database, 'spare');
      for (const [initiator, target] of cells) {
        const expected = new Set(pairs(database, workingConfig(database)));
        const pair = `${initiator.id}>${target.id}`;
        if (!expected.delete(pair)) expected.add(pair);
        database = click(database, initiator, target);
        expect(new Set(pairs(database, workingConfig(database)))).toEqual(expected);
      }
      if (spare) expect(pairs(database, 'spare')).toEqual(spare);
      const { aliases, zones, configs } = database.defined;
      const names = [aliases, zones, configs].flatMap(Object.keys);
      expect(names.filter((name) => !/^[A-Za-z]\w{0,63}$/.test(name))).toEqual([]);
      expect(new Set(names).size).toBe(names.length);
      const members = Object.values(zones).flatMap(allMembers);
      expect(members.filter((member) => !aliases[member] && !texts.includes(member))).toEqual([]);
      expect(
        Object.values(configs)
          .flat()
          .filter((name) => !zones[name]),
      ).toEqual([]);
    });
    fc.assert(property, { seed: 7, numRuns: 400 });
  });
});
