// Where new devices go, and how the others are kept still.
import { greatest, max, mean, min } from 'd3';
import type { DeviceKind } from '../../../engine/catalog/model.ts';
import { type Box, centreOf, overlaps } from '../../../engine/drawing/boxes.ts';
import { layOut, type PlacedCard } from '../../../engine/drawing/layout.ts';
import type { Positions } from '../../../engine/drawing/scene.ts';
import type { Edit } from '../../../engine/editor/edit.ts';
import { editedLab } from '../../../engine/lab/edit.ts';
import type { Lab } from '../../../engine/lab/schema.ts';
import { sceneOf } from '../../topology/arrangement.ts';

const KINDS: DeviceKind[] = ['host', 'switch', 'array'];
const COLUMN_PITCH = 310;
/** A switch grows with each cable, and a host or array with each row. */
const ROOM = 60;
/** A card that grows by a row or a port shifts its neighbours about this much, which is no reshuffle. */
const SLIGHT_SHIFT = 30;

export const cardOf = (lab: Lab, name: string): PlacedCard | undefined =>
  sceneOf(lab).cards.find((card) => card.name === name);

export function positionOf(box: Box): [number, number] {
  const { x, y } = centreOf(box);
  return [Math.round(x), Math.round(y)];
}

/** Under the others of its kind, or in a column of its own in the order of hosts, switches and arrays. */
function freeSpot(cards: PlacedCard[], card: PlacedCard, like?: PlacedCard): PlacedCard {
  const above =
    like ??
    greatest(
      cards.filter(({ kind }) => kind === card.kind),
      ({ y }) => y,
    );
  const columns = cards.map(
    (each) => centreOf(each).x + (KINDS.indexOf(card.kind) - KINDS.indexOf(each.kind)) * COLUMN_PITCH,
  );
  const alone = { host: min, switch: mean, array: max }[card.kind] as (
    values: number[],
  ) => number | undefined;
  const x = above ? centreOf(above).x : (alone(columns) ?? (KINDS.indexOf(card.kind) - 1) * COLUMN_PITCH);
  const spot = { ...card, x: x - card.width / 2, y: above?.y ?? min(cards, ({ y }) => y) ?? -100 };
  const gap = card.dense && card.kind === 'host' ? ROOM / 5 : ROOM;
  for (const other of cards.toSorted((a, b) => a.y - b.y)) {
    if (overlaps(spot, other, gap)) spot.y = other.y + other.height + gap;
  }
  return spot;
}

function withPositions(edit: Edit, positions: Positions): Edit {
  const devices = { ...edit.devices };
  for (const [name, position] of Object.entries(positions)) devices[name] = { ...devices[name], position };
  return Object.keys(devices).length > 0 ? { ...edit, devices } : edit;
}

/** If the automatic layout would move devices after the edit, they all get the positions that they have now. */
export function holdingStill(lab: Lab, edit: Edit): Edit {
  // A position would take a device out of its group.
  if (sceneOf(lab).parts) return edit;
  const next = editedLab(lab, edit);
  const after = new Map(layOut(next).cards.map((card) => [card.name, centreOf(card)]));
  const loose = sceneOf(lab).cards.filter(({ name }) => after.has(name) && !next.devices[name]?.position);
  const shifts = loose.some((card) => {
    const [from, to = from] = [centreOf(card), after.get(card.name)];
    return Math.hypot(to.x - from.x, to.y - from.y) > SLIGHT_SHIFT;
  });
  const adds = after.size > sceneOf(lab).cards.length;
  return shifts || adds
    ? withPositions(edit, Object.fromEntries(loose.map((card) => [card.name, positionOf(card)])))
    : edit;
}

/** Gives each device that the edit adds a free spot: under its original, if `originals` names them in order. */
export function placingNew(lab: Lab, edit: Edit, originals: string[] = []): Edit {
  const cards = [...sceneOf(lab).cards, ...sceneOf(lab).groups].filter(({ framed }) => !framed);
  const next = editedLab(lab, edit);
  const added = layOut(next).cards.filter(
    ({ name }) => Object.hasOwn(next.devices, name) && !Object.hasOwn(lab.devices, name),
  );
  const positions: Positions = {};
  for (const [index, card] of added.entries()) {
    const spot = freeSpot(cards, card, cardOf(lab, originals[index] ?? ''));
    cards.push(spot);
    positions[card.name] = positionOf(spot);
  }
  return withPositions(edit, positions);
}
