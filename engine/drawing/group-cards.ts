// A group's card: closed, a mosaic of its devices; open, a frame with their cards in rows.

import { cumsum, least, max } from 'd3-array';
import type { DeviceKind } from '../catalog/model.ts';
import type { Box } from './boxes.ts';
import { type Card, FLAT_WIDTHS } from './cards.ts';
import { type Group, membersOf, type Part } from './groups.ts';

/** A card in an open group, from the frame's top left corner. */
export interface Seat {
  card: Card;
  x: number;
  y: number;
  /** The level below its row, along which its cables leave. */
  gutterY: number;
  first: boolean;
  last: boolean;
}

export const FRAME = { header: 34, pad: 26, across: 28, down: 16 };
const FRAME_ASPECT = 2.2;
/** Left for the columns beside a frame, which makes a small one squarer. */
const BESIDE_FRAME = 250;
/** A group of switches is too narrow for its rate to stand beside its title, and has a line for it. */
const MOSAIC_TOP: Record<DeviceKind, number> = { host: 41, switch: 55, array: 41 };
const CLOSED = { pad: 8, leastMosaic: 15, mostHeight: 150, nestedHeight: 68 };
/** Closed groups in one column share about this height. */
const COLUMN_HEIGHT = 290;
const CELL_PITCH = { least: 3, most: 13 };
const PORT_PITCH = 13;

/** The largest pitch at which so many cells fit. */
function pitchFor(count: number, width: number, height: number): number {
  let pitch = CELL_PITCH.most;
  while (pitch > 1 && Math.floor(width / pitch) * Math.floor(height / pitch) < count) pitch -= 0.5;
  return pitch;
}

/** A closed group's cells, from its card's corner: one for each device, or for each part if there is no room for that. */
export function mosaicOf(
  { kind, members, parts }: Group,
  card: Pick<Card, 'width' | 'height'>,
): (Box & { devices: string[] })[] {
  const [width, height] = [card.width - 2 * CLOSED.pad, card.height - MOSAIC_TOP[kind] - CLOSED.pad + 1];
  const cells: Part[] = pitchFor(members.length, width, height) >= CELL_PITCH.least ? members : parts;
  const pitch = pitchFor(cells.length, width, height);
  const across = Math.floor(width / pitch);
  const size = Math.round(pitch * 7.8) / 10;
  return cells.map((cell, index) => ({
    devices: membersOf(cell),
    x: CLOSED.pad + (index % across) * pitch,
    y: MOSAIC_TOP[kind] + Math.floor(index / across) * pitch,
    width: size,
    height: size,
  }));
}

function closedSize(group: Group, roomHeight: number, ports: number): Pick<Card, 'width' | 'height'> {
  const width = FLAT_WIDTHS[group.kind];
  const height = Math.min(
    CLOSED.mostHeight,
    Math.max(MOSAIC_TOP[group.kind] + CLOSED.leastMosaic, roomHeight),
  );
  const bottom = max(mosaicOf(group, { width, height }), (cell) => cell.y + cell.height) ?? 0;
  return { width, height: Math.ceil(Math.max(bottom + CLOSED.pad, (ports + 0.5) * PORT_PITCH)) };
}

type Frame = Pick<Card, 'width' | 'height' | 'seats'>;

function seatedWithin(cards: Card[], room: number): Frame {
  const rows: Card[][] = [];
  let used = Infinity;
  for (const card of cards) {
    if (used + card.width > room) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(card);
    used += card.width + FRAME.across;
  }
  const seats: Seat[] = [];
  let y = FRAME.header;
  for (const row of rows) {
    const gutterY = y + (max(row, ({ height }) => height) ?? 0) + FRAME.down / 2;
    let x = FRAME.pad;
    for (const card of row) {
      seats.push({ card, x, y, gutterY, first: card === row[0], last: card === row.at(-1) });
      x += card.width + FRAME.across;
    }
    y = gutterY + FRAME.down / 2;
  }
  const right = max(seats, ({ x, card }) => x + card.width) ?? 0;
  return { width: right + FRAME.pad, height: y + FRAME.down / 2, seats };
}

/** In the rows that let it be drawn largest in a wide panel. */
function seated(cards: Card[]): Frame {
  const rooms = Array.from(cumsum(cards, ({ width }) => width + FRAME.across));
  const frames = rooms.map((room) => seatedWithin(cards, room));
  return least(frames, ({ width, height }) => Math.max(width + BESIDE_FRAME, height * FRAME_ASPECT)) as Frame;
}

interface GroupSizing {
  open: ReadonlySet<string>;
  cardOf: (device: string, framed: boolean) => Card;
  portsOnBusierSide: (devices: string[]) => number;
}

/** `inColumn` counts the cards of its column, for a group that is inside no other. */
export function measureGroup(group: Group, sizing: GroupSizing, inColumn?: number): Card {
  const measure = (part: Part): Card =>
    typeof part === 'string' ? sizing.cardOf(part, true) : measureGroup(part, sizing);
  const roomHeight = inColumn ? COLUMN_HEIGHT / inColumn - FRAME.down : CLOSED.nestedHeight;
  const size = sizing.open.has(group.id)
    ? seated(group.parts.map(measure))
    : closedSize(group, roomHeight, sizing.portsOnBusierSide(group.members));
  const style = {
    headerHeight: FRAME.header,
    portsTop: 0,
    portPitch: PORT_PITCH,
    dense: true,
    compact: true,
  };
  return { name: group.id, kind: group.kind, group, ...size, ...style, rowHeight: 0, rows: [], unlisted: [] };
}
