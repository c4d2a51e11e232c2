import type { Lab } from '../lab/schema.ts';
import { type Box, boxAround, boxOfCurve, centreOf, overlaps } from './boxes.ts';
import { traceCables } from './cables.ts';
import { placeCounts } from './count-places.ts';
import type { Curve, Heading } from './curve.ts';
import type { Part } from './groups.ts';
import type { Layout, PlacedCard } from './layout.ts';
import { insides, type Lead } from './leads.ts';
import { strokesOf } from './strokes.ts';

export type Side = 'left' | 'right' | 'top' | 'bottom';

/** A port on its card's edge, heading outwards. */
export interface Socket extends Heading {
  port: string;
  side: Side;
  card: PlacedCard;
}

export interface Cable {
  ends: [Socket, Socket];
  curve: Curve;
}

/** What is drawn: a cable, or several links between two cards that share one curve. */
export interface Stroke extends Cable {
  /** Indices of the lab's links. */
  members: number[];
  /** At each end, the port of each member. */
  ports: [string[], string[]];
  /** How far along it the count of its members is written, if it has several. */
  countAt?: number;
}

/** Places by name. */
export type Positions = Record<string, [number, number]>;

/** Everything that the topology draws, in its own coordinates. */
export interface Scene {
  /** The devices in sight. */
  cards: PlacedCard[];
  /** The groups in sight, each before those that it holds. */
  groups: PlacedCard[];
  /** For each device its card, or that of the closed group which hides it. */
  holders: Map<string, PlacedCard>;
  /** In the order of the lab's links. */
  cables: Cable[];
  strokes: Stroke[];
  leads: Lead[];
  bounds: Box;
  /** What stands in the columns of a large lab. */
  parts?: Part[];
}

const LEAST_STACK_GAP = 8;

function centredOn(card: PlacedCard, position: [number, number] | undefined): PlacedCard {
  return position ? { ...card, x: position[0] - card.width / 2, y: position[1] - card.height / 2 } : card;
}

/** A placed card grows with its rows and cables. Where it would then cover another, the lower one gives way. */
function apart(cards: PlacedCard[]): PlacedCard[] {
  const settled = new Map<string, PlacedCard>();
  for (const card of cards.toSorted((a, b) => centreOf(a).y - centreOf(b).y)) {
    const moved = { ...card };
    for (const above of settled.values()) {
      if (overlaps(moved, above)) moved.y = above.y + above.height + LEAST_STACK_GAP;
    }
    settled.set(card.name, moved);
  }
  return cards.map((card) => settled.get(card.name) ?? card);
}

const placeIn = (positions: Positions, name: string): Positions[string] | undefined =>
  Object.hasOwn(positions, name) ? positions[name] : undefined;

/**
 * The layout with each device that has a position (its centre) moved there, and cables routed to suit. `held` places
 * those that have none, and `dragged` overrides both.
 */
export function buildScene(lab: Lab, layout: Layout, dragged: Positions = {}, held: Positions = {}): Scene {
  const placed = layout.cards.map((card) =>
    centredOn(card, lab.devices[card.name]?.position ?? placeIn(held, card.name)),
  );
  const resting = placed.some((card, index) => card !== layout.cards[index]) ? apart(placed) : placed;
  const outer = resting.map((card) => centredOn(card, placeIn(dragged, card.name)));
  const strokes = placeCounts(strokesOf(lab, layout, outer));
  const { cards: inner, leads } = insides(outer, strokes);
  const all = [...outer, ...inner];
  return {
    cards: all.filter(({ group }) => !group),
    groups: all.filter(({ group }) => group),
    holders: new Map(
      all.flatMap((card) => (card.group?.members ?? [card.name]).map((name) => [name, card] as const)),
    ),
    cables: traceCables(lab, strokes, leads),
    strokes,
    leads,
    bounds: boxAround([...outer, ...strokes.map(({ curve }) => boxOfCurve(curve))]),
    parts: layout.parts,
  };
}
