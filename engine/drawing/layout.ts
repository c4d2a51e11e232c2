import { max, range, rollup } from 'd3-array';
import type { Lab } from '../lab/schema.ts';
import { type Card, type CardStyle, cardMeasurer } from './cards.ts';
import { type Tiers, tiersOf } from './columns.ts';
import { measureGroup } from './group-cards.ts';
import { groupDevices, membersOf, openAtFirst, type Part } from './groups.ts';
import { levelColumns, orderColumns, type Slot } from './ordering.ts';
import { portCounter, type Route, routesOf } from './routes.ts';

/** A card and its top left corner. */
export interface PlacedCard extends Card {
  x: number;
  y: number;
  /** It is in an open group, which gives it its place. */
  framed?: boolean;
  /** How far its cables run level, to clear wider cards of its column. */
  margin?: number;
}

/** A level stretch on which a cable passes a column, in the direction from its first end. */
export interface Lane {
  fromX: number;
  toX: number;
  y: number;
}

export interface Layout {
  /** Those in the columns. An open group's card holds others. */
  cards: PlacedCard[];
  routes: (Route & { lanes: Lane[] })[];
  /** What stands in the columns of a large lab. */
  parts?: Part[];
}

/** The room below a card: usually, when it is cabled to the next, and when that is in another fabric. Then between fabrics' bands, and columns. */
const GAPS: Record<
  CardStyle,
  { card: number; joined: number; fabric: number; band: number; column: number }
> = {
  roomy: { card: 20, joined: 64, fabric: 20, band: 36, column: 96 },
  flat: { card: 13, joined: 34, fabric: 13, band: 13, column: 96 },
  narrow: { card: 13, joined: 34, fabric: 30, band: 36, column: 36 },
};
const DENSE_HOST_GAP = 8;
const COLUMN_GAP = { amongMany: 68, widest: 260 };
const LANE_HEIGHT = 4;
/** A lab with more of both is drawn compactly, or its text would be too small to read when fitted. */
const MOST_ROOMY = { columns: 4, links: 16 };
/** So is one with more switches than this in a column. */
const MOST_ROOMY_SWITCHES = 4;
const MOST_ROWS = { small: 16, large: 7, framed: 4 };

function newSlot(height: number, portsMiddle: number, fabric: number | undefined): Slot {
  return { height, portsMiddle, fabric, before: [], after: [], beside: [], rank: 0, top: 0 };
}

/** Joins a cable's two cards, through a lane in each column between them. */
function thread(columns: Slot[][], from: [Slot, number], to: [Slot, number]): [Slot, number][] {
  if (from[1] === to[1]) {
    if (from[0] !== to[0]) {
      from[0].beside.push(to[0]);
      to[0].beside.push(from[0]);
    }
    return [];
  }
  if (from[1] > to[1]) return thread(columns, to, from).reverse();
  const lanes = range(from[1] + 1, to[1]).map((column): [Slot, number] => [
    newSlot(LANE_HEIGHT, LANE_HEIGHT / 2, from[0].fabric ?? to[0].fabric),
    column,
  ]);
  for (const [lane, column] of lanes) columns[column]?.push(lane);
  let previous = from[0];
  for (const [slot] of [...lanes, to]) {
    previous.after.push(slot);
    slot.before.push(previous);
    previous = slot;
  }
  return lanes;
}

/** Cables that climb far need a wider gap to stay apart. */
function gapAfterColumn(column: Slot[], narrowest: number): number {
  const level = (slot: Slot): number => slot.top + slot.portsMiddle;
  const climb = max(column, (slot) => max(slot.after, (next) => Math.abs(level(next) - level(slot)))) ?? 0;
  return Math.round(Math.min(COLUMN_GAP.widest, narrowest + climb * 0.3));
}

function styleOf(lab: Lab, { columns, fabrics }: Tiers, large: boolean): CardStyle {
  const columnCount = 1 + (max(columns.values()) ?? 0);
  const switches = rollup(
    fabrics.keys(),
    ({ length }) => length,
    (name) => columns.get(name),
  );
  if (large) return 'flat';
  if (columnCount > MOST_ROOMY.columns && lab.links.length > MOST_ROOMY.links) return 'narrow';
  return (max(switches.values()) ?? 0) > MOST_ROOMY_SWITCHES ? 'flat' : 'roomy';
}

/** Hosts stand against the switches, and so do arrays. */
function inColumn(card: Card, left: number, width: number): Pick<PlacedCard, 'x' | 'margin'> {
  const spare = width - card.width;
  if (card.kind === 'switch') return { x: left + spare / 2, margin: spare / 2 };
  return { x: card.kind === 'host' ? left + spare : left };
}

function inColumns(cards: Card[], routes: Route[], tiers: Tiers, style: CardStyle): Layout {
  const unordered: Slot[][] = range(1 + (max(tiers.columns.values()) ?? 0)).map(() => []);
  const widths = unordered.map(() => 0);
  const places = new Map<string, [Slot, number]>();
  const tight = new Set<Slot>();
  for (const { name, kind, group, dense, width, height, portsTop } of cards) {
    const first = group?.members[0] ?? name;
    const slot = newSlot(height, (portsTop + height) / 2, tiers.fabrics.get(first));
    const column = tiers.columns.get(first) ?? 0;
    places.set(name, [slot, column]);
    unordered[column]?.push(slot);
    widths[column] = Math.max(widths[column] ?? 0, width);
    if (dense && kind === 'host' && !group) tight.add(slot);
  }
  const placeOf = (name: string): [Slot, number] => places.get(name) as [Slot, number];
  const threads = routes.map(({ ends }) => thread(unordered, placeOf(ends[0]), placeOf(ends[1])));

  const columns = orderColumns(unordered);
  const gaps = GAPS[style];
  const gapAfter = (slot: Slot, next: Slot | undefined): number => {
    if (next && slot.beside.includes(next)) return gaps.joined;
    if (tight.has(slot)) return DENSE_HOST_GAP;
    return slot.fabric === next?.fabric ? gaps.card : gaps.fabric;
  };
  levelColumns(columns, gapAfter, gaps.band);
  const narrowest = Math.min(gaps.column, columns.length > 3 ? COLUMN_GAP.amongMany : Infinity);
  const lefts = [0];
  for (const [index, column] of columns.entries())
    lefts.push((lefts[index] ?? 0) + (widths[index] ?? 0) + gapAfterColumn(column, narrowest));

  const lanesOf = ({ ends }: Route, index: number): Lane[] =>
    (threads[index] ?? []).map(([slot, column]) => {
      const left = lefts[column] ?? 0;
      const right = left + (widths[column] ?? 0);
      const y = slot.top + slot.portsMiddle;
      return placeOf(ends[0])[1] < column ? { fromX: left, toX: right, y } : { fromX: right, toX: left, y };
    });
  return {
    cards: cards.map((card) => {
      const [slot, column] = placeOf(card.name);
      return { ...card, ...inColumn(card, lefts[column] ?? 0, widths[column] ?? 0), y: Math.round(slot.top) };
    }),
    routes: routes.map((route, index) => ({ ...route, lanes: lanesOf(route, index) })),
  };
}

/**
 * Places every device in layers from hosts to arrays; those of a large lab in groups, of which `open` names the ones
 * that show what they hold. It moves nothing to its `position`: see scene.ts.
 */
export function layOut(lab: Lab, open?: ReadonlySet<string>): Layout {
  const tiers = tiersOf(lab);
  const parts = groupDevices(lab, tiers);
  const style = styleOf(lab, tiers, parts !== undefined);
  const routes = routesOf(lab, parts, style !== 'roomy');
  const portsOnBusierSide = portCounter(lab, tiers, routes);
  const measure = cardMeasurer(lab, style);
  const cardOf = (name: string, framed: boolean): Card =>
    measure(name, portsOnBusierSide([name]), MOST_ROWS[framed ? 'framed' : parts ? 'large' : 'small']);
  const sizing = { open: open ?? openAtFirst(parts ?? []), cardOf, portsOnBusierSide };
  const columnOf = (part: Part): number | undefined => tiers.columns.get(membersOf(part)[0] ?? '');
  const counts = rollup(parts ?? [], ({ length }) => length, columnOf);
  const cards = (parts ?? Object.keys(lab.devices)).map((part) =>
    typeof part === 'string' ? cardOf(part, false) : measureGroup(part, sizing, counts.get(columnOf(part))),
  );
  return { ...inColumns(cards, routes, tiers, style), parts };
}
