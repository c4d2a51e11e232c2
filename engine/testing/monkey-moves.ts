// What a monkey can do to a lab: faults, any action that the schema allows, edits, and lines for a console.
import { CATALOG, MODEL_IDS } from '../catalog/catalog.ts';
import { BUILT_IN } from '../console/built-in.ts';
import { addDevice } from '../editor/add-device.ts';
import { cable, freePorts } from '../editor/cable.ts';
import { withModel } from '../editor/change-model.ts';
import { create, draftOf } from '../editor/create.ts';
import { duplicate } from '../editor/duplicate.ts';
import { editTo, SECTION_OF } from '../editor/edit.ts';
import { remove } from '../editor/remove.ts';
import { rename } from '../editor/rename.ts';
import { actionShapes } from '../editor/timeline.ts';
import { zoneAndMap } from '../editor/zone-and-map.ts';
import { refuse } from '../lab/problems.ts';
import { dialectAt } from '../terminal/console-status.ts';
import { lineFrom, mutated } from './random-commands.ts';
import { randomFault } from './random-fabric.ts';

const ODD_NAMES = [
  '__proto__',
  'constructor',
  'toString',
  '007',
  '12',
  'a b',
  'é😀',
  '<b>',
  'a/b',
  'x'.repeat(128),
];
/** Larger values are sound, but take too long to simulate. */
const MOST_OF = {
  outstanding: 300,
  blockBytes: 2 ** 21,
  bytes: 2 ** 21,
  redoBytes: 2 ** 20,
  rateIops: 5000,
  mbPerSec: 20,
  reads: 20,
};
const SHAPES = [...actionShapes()].filter(([name]) => name !== 'edit-lab' && name !== 'console');

const some = (items, { pick }) => (items.length > 0 ? pick(items) : refuse('the lab has none'));
const ofKind = (lab, kind) =>
  Object.keys(lab.devices).filter((name) => CATALOG[lab.devices[name].model].kind === kind);

function namesFor(lab, key) {
  const ports = lab.links.flatMap(({ ends }) => ends);
  const sections = {
    device: 'devices',
    volume: 'volumes',
    to: 'volumes',
    vm: 'vms',
    workload: 'workloads',
    lan: 'lan',
  };
  const kinds = { host: 'host', hosts: 'host', array: 'array', switch: 'switch', vpcPeer: 'switch' };
  if (sections[key]) return Object.keys(lab[sections[key]]);
  if (kinds[key]) return ofKind(lab, kinds[key]);
  return /port|zones|aliases|members|principals/i.test(key) ? ports : ['one', 'two'];
}

function valueFor(shape, key, lab, random) {
  const { int, pick, chance } = random;
  const of = (inner, innerKey = key) => valueFor(inner, innerKey, lab, random);
  const several = (make) => Array.from({ length: int(0, 3) }, make);
  if (shape.kind === 'choice') return pick(shape.options);
  if (shape.kind === 'flag') return chance(0.5);
  if (shape.kind === 'either') return of(pick(shape.options));
  if (shape.kind === 'list') return several(() => of(shape.item));
  if (shape.kind === 'table')
    return Object.fromEntries(several(() => [pick(['one', 'two']), of(shape.value)]));
  if (shape.kind === 'number') {
    const most = Math.min(shape.max, MOST_OF[key] ?? Number.POSITIVE_INFINITY);
    return pick([shape.min, most, Math.min(most, shape.min + int(1, 9) * 10 ** int(0, 3))]);
  }
  if (shape.kind !== 'group') return chance(0.03) ? pick(ODD_NAMES) : some(namesFor(lab, key), random);
  const extra = pick(shape.fields.filter(({ required }) => !required));
  const fields = shape.fields.filter((field) => field.required || field === extra);
  return Object.fromEntries(
    fields.map((field) => [field.key, field.nullable && chance(0.2) ? null : of(field.shape, field.key)]),
  );
}

function anyAction(lab, random) {
  const settings = SHAPES.filter(([name]) => name.startsWith('set-'));
  const [name, shape] = random.pick(random.pick([SHAPES, settings]));
  return { do: name, ...valueFor(shape, '', lab, random) };
}

function anyThing(lab, random) {
  const named = Object.entries(SECTION_OF).flatMap(([kind, section]) =>
    Object.keys(lab[section]).map((id) => ({ kind, id })),
  );
  return some([...named, ...lab.links.map(({ ends }) => ({ kind: 'link', id: ends[0] }))], random);
}

function anyEdit(lab, random) {
  const { pick, chance, int } = random;
  const device = () => some(Object.keys(lab.devices), random);
  const freePort = (name) => `${name}:${some(freePorts(lab, name), random).split(':').at(-1)}`;
  const kind = pick(['volume', 'datastore', 'vm', 'workload', 'lan']);
  const named = anyThing({ ...lab, links: [] }, random);
  return pick([
    () => addDevice(lab, pick(MODEL_IDS)),
    () => cable(lab, freePort(device()), freePort(some(ofKind(lab, 'switch'), random))),
    () => create(lab, kind, draftOf(lab, kind), { access: chance(0.8), workload: chance(0.5) }),
    () => duplicate(lab, [anyThing(lab, random), anyThing(lab, random)]),
    () => remove(lab, [anyThing(lab, random)]),
    () => rename(lab, named, pick([`n${int(1, 9)}`, ...ODD_NAMES])),
    () => editTo(lab, withModel(lab, device(), pick(MODEL_IDS)), 'Change model'),
    () => zoneAndMap(lab, some(ofKind(lab, 'host'), random)),
  ])();
}

function anyLine(simulation, lab, random) {
  const { pick } = random;
  const device = some(Object.keys(lab.devices), random);
  const state = simulation.consoleState(device);
  const say = (input) => ({ do: 'console', device, input });
  if (state.asking) return say(pick(['y', 'yes', 'n']));
  if (state.busy) return say('\x03');
  const commands = [...Object.values(dialectAt(state).commands).flat(), ...BUILT_IN];
  const command = pick(commands);
  if (command.modes?.[0]?.startsWith('config') && !state.prompt.includes('(config'))
    return say('configure terminal');
  const offered = (line) =>
    simulation.complete(device, line).options.flatMap(({ word, help }) => (help === '' ? word : []));
  return say(mutated(lineFrom(command, pick, offered), pick, '?'));
}

function anyFault(lab, random) {
  if (lab.links.length === 0 || Object.keys(lab.volumes).length === 0) refuse('there is nothing to break');
  return random.pick(randomFault(lab, random));
}

/** An action, which the lab may well refuse. Throws an InputError if the lab has nothing for the one that came up. */
export function randomMove(simulation, random) {
  const { lab } = simulation.save().present;
  const { pick, int } = random;
  const weighted = [
    [4, () => anyFault(lab, random)],
    [5, () => anyAction(lab, random)],
    [3, () => anyEdit(lab, random)],
    [5, () => anyLine(simulation, lab, random)],
    [2, () => ({ do: pick(['undo', 'undo', 'redo']) })],
    [
      1,
      () =>
        pick([
          { do: 'resume' },
          { do: 'next-step' },
          { do: 'take-hint' },
          { do: 'answer', answer: '1' },
          { do: 'go-to-step', step: int(1, 3) },
        ]),
    ],
  ];
  return pick(weighted.flatMap(([weight, make]) => Array(weight).fill(make)))();
}
