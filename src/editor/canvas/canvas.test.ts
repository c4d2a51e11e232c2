import { describe, expect, it } from 'vitest';
import { CATALOG, MODEL_IDS } from '../../../engine/catalog/catalog.ts';
import { overlaps } from '../../../engine/drawing/boxes.ts';
import { addDevice, cable, labFromTemplate } from '../../../engine/editor/index.ts';
import { editedLab } from '../../../engine/lab/edit.ts';
import { parseLab } from '../../../engine/lab/read.ts';
import type { Lab } from '../../../engine/lab/schema.ts';
import { sceneOf } from '../../topology/arrangement.ts';
import { planCable, suitableEnds } from './cable-plans.ts';
import { catalogGroups, describePorts } from './catalog.ts';
import { cardOf, holdingStill, placingNew } from './placement.ts';

const dual = labFromTemplate('dual-fabric', 2, 'brocade');
const covered = (lab: Lab) =>
  sceneOf(lab).cards.filter((a, _, all) => all.some((b) => a !== b && overlaps(a, b)));

describe('placement', () => {
  it.each(['linux-host', 'brocade-g620', 'ideal-array'] as const)(
    'adds a %s clear of the rest, which stay',
    (model) => {
      const next = editedLab(dual, holdingStill(dual, placingNew(dual, addDevice(dual, model))));
      for (const { name, x, y } of sceneOf(dual).cards) {
        const after = cardOf(next, name);
        expect(Math.hypot((after?.x ?? Number.NaN) - x, (after?.y ?? Number.NaN) - y)).toBeLessThan(1);
      }
      expect(covered(next)).toEqual([]);
    },
  );

  it('puts hosts, switches and arrays from left to right, in whatever order they come', () => {
    const lab = (['ideal-array', 'ideal-host', 'ideal-switch'] as const).reduce(
      (each, model) => editedLab(each, placingNew(each, addDevice(each, model))),
      parseLab({ fabriclab: 1 }),
    );
    const kinds = sceneOf(lab)
      .cards.toSorted((a, b) => a.x - b.x)
      .map(({ kind }) => kind);
    expect(kinds).toEqual(['host', 'switch', 'array']);
    expect(covered(lab)).toEqual([]);
  });

  it('writes positions for a cable only if it would change the layout', () => {
    expect(holdingStill(dual, planCable(dual, 'host1:p0', 'switch-a:9')).devices).toBeUndefined();
    expect(holdingStill(dual, cable(dual, 'array1', 'switch-a')).devices).toHaveProperty('host1.position');
  });

  it('keeps a card that has grown from covering its neighbour', () => {
    const devices = { host1: { position: [0, 0] }, host2: { position: [0, 30] } };
    expect(covered(editedLab(dual, { devices }))).toEqual([]);
  });
});

describe('dragged cables', () => {
  it('lights up exactly the devices that would take the cable', () => {
    const lab = parseLab({
      fabriclab: 1,
      devices: Object.fromEntries(MODEL_IDS.map((model) => [model, { model }])),
    });
    const takes = (from: string, to: string) => {
      try {
        return Boolean(planCable(lab, from, to));
      } catch {
        return false;
      }
    };
    for (const from of MODEL_IDS)
      expect(suitableEnds(lab, from, MODEL_IDS), from).toEqual(MODEL_IDS.filter((to) => takes(from, to)));
  });

  it.each(['host1:p0', 'switch-a:0'])('takes a host’s cable to another switch from %s', (from) => {
    const { links } = editedLab(dual, planCable(dual, from, 'switch-b:9'));
    expect(links).toHaveLength(dual.links.length);
    expect(links.find(({ ends }) => ends.includes('host1:p0'))?.ends).toEqual(['host1:p0', 'switch-b:9']);
  });
});

it('lists every model once, and finds one by its ports', () => {
  const listed = (query: string) => catalogGroups(query).flatMap(([, ids]) => ids);
  expect(listed('').toSorted()).toEqual(MODEL_IDS.toSorted());
  expect(listed('netapp 100g')).toEqual(['netapp-aff-a800']);
  expect(describePorts(CATALOG['linux-host'])).toBe('2 × 32G FC, 2 × 25G Ethernet');
});
