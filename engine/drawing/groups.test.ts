import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { labFromTemplate } from '../editor/templates.ts';
import { type Lab, labSchema } from '../lab/schema.ts';
import { type Box, overlaps } from './boxes.ts';
import { deviceStates, stateOfAll } from './device-states.ts';
import { mosaicOf } from './group-cards.ts';
import { groupsIn, idOf } from './groups.ts';
import { layOut } from './layout.ts';
import { buildScene, type Scene } from './scene.ts';

const MODELS = { h: 'ideal-host', e: 'ideal-switch', c: 'ideal-switch', a: 'ideal-array' };

/** Devices take their kind from their first letter. */
function labOf(cables: string[][]): Lab {
  const devices = Object.fromEntries(cables.flat().map((name) => [name, { model: MODELS[name[0]] }]));
  const links = cables.map((ends, index) => ({
    ends: ends.map((name, end) => `${name}:${2 * index + end}`),
  }));
  return { ...labSchema.parse({ fabriclab: 1 }), devices, links };
}

/** Two fabrics, with 40 hosts to an edge switch, 6 edges to a core, and an array for every 20 hosts. */
function centre(hosts: number): Lab {
  const nth = (host: number, size: number) => Math.floor(host / size);
  return labOf(
    Array.from({ length: hosts }, (_, host) =>
      ['a', 'b'].flatMap((side) => {
        const [edge, core] = [`e${nth(host, 40)}${side}`, `c${nth(host, 240)}${side}`];
        return [
          [`h${host}`, edge],
          ...(host % 40 === 0 ? [[edge, core]] : []),
          ...(host % 20 === 0 ? [[core, `a${nth(host, 20)}`]] : []),
          ...(host % 240 === 0 ? [[core, `c-backbone-${side}`]] : []),
        ];
      }),
    ).flat(),
  );
}

const allGroups = (lab: Lab) => groupsIn(layOut(lab).parts ?? []).map(idOf);
const sceneOf = (lab: Lab, open?: string[]) => buildScene(lab, layOut(lab, open && new Set(open)));
const holds = (outer: Box, inner: Box) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  outer.x + outer.width >= inner.x + inner.width &&
  outer.y + outer.height >= inner.y + inner.height;

function expectSound(lab: Lab, { cards, groups, strokes, leads, cables, holders }: Scene) {
  const solid = [...cards, ...groups.filter(({ seats }) => !seats)];
  const shown = solid.flatMap(({ name, group }) => group?.members ?? name);
  expect(shown.sort()).toEqual(Object.keys(lab.devices).sort());
  expect(solid.filter((a) => solid.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
  for (const frame of groups.filter(({ seats }) => seats)) {
    const inside = solid.filter((card) => overlaps(frame, card));
    expect(inside.every((card) => holds(frame, card))).toBe(true);
    expect(inside.flatMap(({ name, group }) => group?.members ?? name).sort()).toEqual(
      frame.group.members.toSorted(),
    );
  }
  expect(strokes.flatMap(({ members }) => members).sort((a, b) => a - b)).toEqual([...lab.links.keys()]);
  const stretches = leads.flatMap(({ curve: { points } }) =>
    points.slice(1).map((to, at) => ({
      x: Math.min(to.x, points[at].x),
      y: Math.min(to.y, points[at].y),
      width: Math.abs(to.x - points[at].x) - 1e-6,
      height: Math.abs(to.y - points[at].y),
    })),
  );
  expect(stretches.filter((stretch) => solid.some((card) => overlaps(card, stretch))).length).toBe(0);
  const astray = cables.filter(({ ends, curve: { points } }, index) =>
    [points[0], points.at(-1)].some(({ x, y }, end) => {
      const { port, card, ...socket } = ends[end];
      const isOwn = port === lab.links[index].ends[end] && card === holders.get(port.split(':')[0]);
      return !isOwn || socket.x !== x || socket.y !== y;
    }),
  );
  expect(astray.length).toBe(0);
}

describe('a large lab', () => {
  const hundred = labFromTemplate('core-edge', 100, 'brocade');

  it('gathers the hosts of each pair of edge switches, and their links', () => {
    const { groups, strokes, cards } = sceneOf(hundred);
    expect(groups.map(({ group }) => [group.members[0], group.members.length])).toEqual([
      ['host001', 34],
      ['host035', 34],
      ['host069', 32],
    ]);
    const fromHosts = strokes.filter(({ ends }) => ends[0].card.group).map(({ members }) => members.length);
    expect(fromHosts.sort()).toEqual([32, 32, 34, 34, 34, 34]);
    const array = cards.find(({ name }) => name === 'array1');
    expect([array.rows.length, array.unlisted.length]).toEqual([6, 94]);
  });

  it('leaves a dozen hosts alone, opens twenty, and keeps a placed host out of its group', () => {
    const shape = (lab: Lab) => [sceneOf(lab).groups.length, sceneOf(lab).cards.length];
    expect(shape(labFromTemplate('single-switch', 12, 'ideal'))).toEqual([0, 14]);
    expect(shape(labFromTemplate('single-switch', 20, 'ideal'))).toEqual([1, 22]);
    const placed = labFromTemplate('single-switch', 30, 'ideal');
    placed.devices.host07.position = [0, -300];
    expect(sceneOf(placed).cards.map(({ name }) => name)).toEqual(['host07', 'switch1', 'array1']);
  });

  it.each([100, 410, 2200])('with %i hosts, fits the smallest window’s panel at a readable size', (hosts) => {
    const lab = centre(hosts);
    const scene = sceneOf(lab);
    expectSound(lab, scene);
    expect(Math.min(690 / scene.bounds.width, 300 / scene.bounds.height)).toBeGreaterThan(0.6);
    for (const card of scene.groups) {
      const cells = mosaicOf(card.group, card);
      expect(cells.flatMap(({ devices }) => devices).sort()).toEqual(card.group.members.toSorted());
      expect(cells.every((cell) => holds({ ...card, x: 0, y: 0 }, cell))).toBe(true);
    }
    const { width, height } = sceneOf(lab, allGroups(lab)).bounds;
    expect(width / height).toBeGreaterThan(1);
    expect(width / height).toBeLessThan(5);
  });

  it('has every device and link in one place, however it is cabled and whichever groups are open', () => {
    const name = (prefix: string, most: number) => fc.nat(most).map((number) => prefix + number);
    const cable = fc.oneof(
      { weight: 12, arbitrary: fc.tuple(name('h', 150), name('e', 3)) },
      { weight: 2, arbitrary: fc.tuple(name('c', 3), name('e', 9)) },
      fc.tuple(name('a', 8), name('c', 3)),
      fc.tuple(name('e', 9), name('e', 9)).filter(([a, b]) => a !== b),
    );
    fc.assert(
      fc.property(
        fc.array(cable, { minLength: 40, maxLength: 260, size: 'max' }),
        fc.func(fc.boolean()),
        (cables, isOpen) => {
          const lab = labOf(cables);
          expectSound(
            lab,
            sceneOf(
              lab,
              allGroups(lab).filter((id) => isOpen(id)),
            ),
          );
        },
      ),
      { seed: 1, numRuns: 30 },
    );
  });

  it('adds up a group’s traffic, and tells its worst condition', () => {
    const lab = labOf([
      ['h1', 'e1'],
      ['h2', 'e1'],
      ['h3', 'e1'],
    ]);
    const port = (device: string, peer: string, state = 'online') => ({ device, peer, state });
    const rate = (txMbPerSec: number, rxMbPerSec: number, zeroCreditPercent = 0) => ({
      txMbPerSec,
      rxMbPerSec,
      zeroCreditPercent,
      pausedPercent: 0,
      queueUs: 0,
    });
    const ports = {
      'h1:0': port('h1', 'e1:1'),
      'h2:2': port('h2', 'e1:3'),
      'e1:3': port('e1', 'h2:2'),
      'h3:4': port('h3', 'e1:5', 'offline'),
    };
    const sample = { ports: { 'h1:0': rate(10, 5), 'h2:2': rate(0, 20), 'e1:3': rate(20, 7, 90) } };
    const states = deviceStates({ lab, ports, workloads: {} }, sample);
    expect(stateOfAll(states, ['h1'])).toEqual({ mbPerSec: 15, condition: 'busy' });
    expect(stateOfAll(states, ['h1', 'h2'])).toMatchObject({ mbPerSec: 35, trouble: '1 congested' });
    expect(stateOfAll(states, ['h3', 'h1', 'h2']).trouble).toBe('1 with a link down');
    expect(states.get('e1').mbPerSec).toBe(20);
  });
});
