// The inside of open groups: where their cards stand, and how each one's cables run between the rows to the frame.
import { group } from 'd3-array';
import { curveAlong, type Point } from './curve.ts';
import { FRAME } from './group-cards.ts';
import type { PlacedCard } from './layout.ts';
import { deviceOf } from './lookups.ts';
import type { Socket, Stroke } from './scene.ts';

/** A stroke from a card to the frame round it, where it goes on as part of another. */
export interface Lead extends Stroke {
  /** The lead that it goes on in, when the frame is inside another. */
  onward?: Lead;
}

/** One end of a stroke, and the links that it gathers there. */
interface Outlet {
  socket: Socket;
  links: { index: number; near: string; far: string }[];
  lead?: Lead;
}

const TRACK_PITCH = 3.5;
const TRACKS_WIDTH = 9;

function seatedIn(frame: PlacedCard): PlacedCard[] {
  return (frame.seats ?? []).map((seat) => ({
    ...seat.card,
    x: frame.x + seat.x,
    y: frame.y + seat.y,
    framed: true,
  }));
}

/** `shift` keeps each outlet's leads on a track of their own. */
function route(from: Socket, to: Socket, place: number, shift: number): Point[] {
  const frame = to.card;
  const seat = frame.seats?.[place];
  const railX = to.x - from.dx * (FRAME.pad / 2 - shift);
  const besideX = from.x + from.dx * (FRAME.across / 2 - shift);
  const gutterY = frame.y + (seat?.gutterY ?? 0) + shift;
  const way = (from.dx > 0 ? seat?.last : seat?.first)
    ? [{ x: railX, y: from.y }]
    : [
        { x: besideX, y: from.y },
        { x: besideX, y: gutterY },
        { x: railX, y: gutterY },
      ];
  return [from, ...way, { x: railX, y: to.y }, to];
}

/** The leads from the card at a place in a frame to those outlets, all on one side, that it has links in. */
function leadsFrom(card: PlacedCard, place: number, outlets: Outlet[], own: Outlet['links'][]): Outlet[] {
  const used = own.flatMap((links, track) => (links.length > 0 ? { links, track } : []));
  const portPitch = Math.min(card.seats ? 28 : 18, card.height / used.length);
  const trackPitch = Math.min(TRACK_PITCH, TRACKS_WIDTH / outlets.length);
  return used.map(({ links, track }, index): Outlet => {
    const { socket: to, lead: onward } = outlets[track] as Outlet;
    const socket = {
      ...to,
      card,
      port: links[0]?.near ?? '',
      x: to.dx > 0 ? card.x + card.width : card.x,
      y: card.y + card.height / 2 + (index - (used.length - 1) / 2) * portPitch,
    };
    const lead: Lead = {
      members: links.map((link) => link.index),
      ports: [links.map(({ near }) => near), links.map(({ far }) => far)],
      ends: [socket, to],
      curve: curveAlong(route(socket, to, place, (track - (outlets.length - 1) / 2) * trackPitch)),
      onward,
    };
    return { socket, links, lead };
  });
}

function unfold(frame: PlacedCard, outlets: Outlet[], found: { cards: PlacedCard[]; leads: Lead[] }): void {
  const cards = seatedIn(frame);
  const places = new Map(
    cards.flatMap((card, place) =>
      (card.group?.members ?? [card.name]).map((name) => [name, place] as const),
    ),
  );
  const sides = [...group(outlets, ({ socket }) => socket.side).values()].map((onSide) => {
    const sorted = onSide.sort((a, b) => a.socket.y - b.socket.y);
    const byPlace = sorted.map(({ links }) => group(links, ({ near }) => places.get(deviceOf(near))));
    return { sorted, byPlace };
  });
  for (const [place, card] of cards.entries()) {
    const inner = sides.flatMap(({ sorted, byPlace }) =>
      leadsFrom(
        card,
        place,
        sorted,
        byPlace.map((links) => links.get(place) ?? []),
      ),
    );
    found.cards.push(card);
    found.leads.push(...inner.flatMap(({ lead }) => lead ?? []));
    if (card.seats) unfold(card, inner, found);
  }
}

/** All that is inside the open groups among `cards`. A frame comes before what it holds, and so does its lead. */
export function insides(cards: PlacedCard[], strokes: Stroke[]): { cards: PlacedCard[]; leads: Lead[] } {
  const found = { cards: [], leads: [] };
  for (const frame of cards.filter(({ seats }) => seats)) {
    const outlets = strokes.flatMap(({ ends, members, ports }) =>
      ends.flatMap((socket, end): Outlet[] => {
        if (socket.card !== frame) return [];
        const [near = [], far = []] = end === 0 ? ports : ports.toReversed();
        return [
          {
            socket,
            links: members.map((index, at) => ({ index, near: near[at] ?? '', far: far[at] ?? '' })),
          },
        ];
      }),
    );
    unfold(frame, outlets, found);
  }
  return found;
}
