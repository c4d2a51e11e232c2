import { readFileSync } from 'node:fs';
import { groups } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readLab } from '../lab/read.ts';
import { type Lab, labSchema } from '../lab/schema.ts';
import { type Box, centreOf } from './boxes.ts';
import { layOut } from './layout.ts';
import { buildScene } from './scene.ts';

const MODELS = { h: 'ideal-host', s: 'ideal-switch', a: 'ideal-array' };

/** Devices take their kind from their first letter; "h1-s1" is a cable. */
function labOf(devices: string, cables: string): Lab {
  const links = cables
    .split(' ')
    .filter(Boolean)
    .map((cable, index) => ({ ends: cable.split('-').map((name, end) => `${name}:${2 * index + end}`) }));
  const entries = devices.split(' ').map((name) => [name, { model: MODELS[name[0] as 'h'] }]);
  return labSchema.parse({ fabriclab: 1, devices: Object.fromEntries(entries), links });
}

const sceneOf = (lab: Lab) => buildScene(lab, layOut(lab));
const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

describe('automatic layout', () => {
  it('runs from hosts along a chain to arrays, whatever the order in the file', () => {
    const { cards } = sceneOf(labOf('a1 s3 s1 h1 s2', 'a1-s3 s2-s3 s1-s2 h1-s1'));
    expect(cards.toSorted((a, b) => a.x - b.x).map(({ name }) => name)).toEqual([
      'h1',
      's1',
      's2',
      's3',
      'a1',
    ]);
  });

  it('untangles a tree completely', () => {
    const { cables } = sceneOf(
      labOf('h1 h2 h3 h4 s1 s2 s3 a1', 'h1-s2 h2-s1 h3-s2 h4-s1 s1-s3 s2-s3 s1-s3 s3-a1'),
    );
    const crossing = cables.flatMap(({ ends: [a, b] }) =>
      cables.filter(({ ends: [c, d] }) => a.x === c.x && a.y < c.y && b.y > d.y),
    );
    expect(crossing).toEqual([]);
  });

  it('keeps two fabrics in bands of their own, however the file interleaves them', () => {
    const { cards } = sceneOf(
      labOf(
        'h1 h2 sa1 sb1 sa2 sb2 sa3 sb3 sb4 a1',
        'h1-sa1 h1-sb1 h2-sa2 h2-sb1 sa1-sa3 sa2-sa3 sb1-sb2 sb1-sb3 sb1-sb4 sa3-a1 sb2-a1 sb3-a1 sb4-a1',
      ),
    );
    const fabric = (prefix: string) => cards.filter(({ name }) => name.startsWith(prefix));
    expect(Math.max(...fabric('sa').map(({ y, height }) => y + height))).toBeLessThan(
      Math.min(...fabric('sb').map(({ y }) => y)),
    );
  });

  it('stands a vPC pair between the two fabrics that it joins', () => {
    const { cards } = sceneOf(readLab(readFileSync('public/labs/flexpod.lab.yaml'), 'flexpod'));
    const columns = groups(
      cards.toSorted((a, b) => a.x - b.x || a.y - b.y),
      ({ x }) => x,
    );
    expect(columns.slice(1).map(([, column]) => column.map(({ name }) => name).join(' '))).toEqual([
      'fex-a fex-b',
      'fi-a fi-b',
      'mds-a nexus-a nexus-b mds-b',
      'aff',
    ]);
  });

  it('never overlaps cards, shares a socket or runs a cable through a card', () => {
    const names = 'h1 h2 h3 h4 h5 s1 s2 s3 s4 a1 a2';
    const cable = fc
      .tuple(fc.constantFrom(...names.split(' ')), fc.constantFrom('s1', 's2', 's3', 's4'))
      .filter(([a, b]) => a !== b)
      .map((ends) => ends.join('-'));
    fc.assert(
      fc.property(fc.array(cable, { maxLength: 24, size: 'max' }), (wiring) => {
        const { cards, cables } = sceneOf(labOf(names, wiring.join(' ')));
        expect(cards.filter((a) => cards.some((b) => a !== b && overlap(a, b)))).toEqual([]);
        expect(new Set(cables.flatMap(({ ends }) => ends.map(({ x, y }) => `${x},${y}`))).size).toBe(
          2 * cables.length,
        );
        const inner = cables.flatMap(({ curve }) => curve.points.slice(1, -1));
        expect(
          inner.filter((point) => cards.some((card) => overlap(card, { ...point, width: 0, height: 0 }))),
        ).toEqual([]);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it('puts a device at its position, and a dragged one where it was dropped', () => {
    const lab = labOf('h1 s1', 'h1-s1');
    lab.devices.h1 = { model: 'ideal-host', position: [900, -40] };
    const { cards, cables } = buildScene(lab, layOut(lab), { s1: [10, 20] });
    expect(cards.map(centreOf)).toEqual([
      { x: 900, y: -40 },
      { x: 10, y: 20 },
    ]);
    expect(cables[0]?.ends.map(({ side }) => side)).toEqual(['left', 'right']);
  });
});
