// Where each stroke leaves its cards, and the way that it takes between them.
import { groups, mean } from 'd3-array';
import type { Lab, Link } from '../lab/schema.ts';
import { centreOf } from './boxes.ts';
import { curveThrough, type Heading, type Point } from './curve.ts';
import type { Lane, Layout, PlacedCard } from './layout.ts';
import { deviceOf } from './lookups.ts';
import type { Route } from './routes.ts';
import type { Side, Socket, Stroke } from './scene.ts';

const OUTWARD = { left: [-1, 0], right: [1, 0], top: [0, -1], bottom: [0, 1] } as const;
const END_PITCH = 28;
const LEAST_SIDE_GAP = 24;

function sidesFor(a: PlacedCard, b: PlacedCard, cards: PlacedCard[]): [Side, Side] {
  if (b.x - a.x - a.width >= LEAST_SIDE_GAP) return ['right', 'left'];
  if (a.x - b.x - b.width >= LEAST_SIDE_GAP) return ['left', 'right'];
  const [upper, lower] = a.y < b.y ? [a, b] : [b, a];
  const blocked = cards.some(
    ({ x, y, width }) => y > upper.y && y < lower.y && x < a.x + a.width && x + width > a.x,
  );
  if (blocked || a === b || a.seats || b.seats) return ['right', 'right'];
  return a === upper ? ['bottom', 'top'] : ['top', 'bottom'];
}

interface Plug {
  socket: Socket;
  /** Where its cable goes next. */
  toward: Point;
  bundle?: string;
}

/** Spreads one side's ports in the order of where they lead, so that their cables don't cross at the card. A bundle's stay together. */
function spread(plugs: Plug[], card: PlacedCard, side: Side): void {
  const upright = side === 'left' || side === 'right';
  const axis = upright ? 'y' : 'x';
  const room = upright ? card.height - card.portsTop : card.width;
  const middle = upright ? card.y + card.portsTop + room / 2 : card.x + card.width / 2;
  const pitch = Math.min(
    card.kind === 'switch' && !card.compact ? card.portPitch : END_PITCH,
    room / plugs.length,
  );
  const lead = (some: Plug[]): number => mean(some, ({ toward }) => toward[axis]) ?? 0;
  const ordered = groups(plugs, (each) => each.bundle ?? each)
    .map(([, together]) => together.sort((a, b) => a.toward[axis] - b.toward[axis]))
    .sort((a, b) => lead(a) - lead(b));
  for (const [index, { socket }] of ordered.flat().entries()) {
    socket.x = side === 'right' ? card.x + card.width : card.x;
    socket.y = side === 'bottom' ? card.y + card.height : card.y;
    socket[axis] = middle + (index - (plugs.length - 1) / 2) * pitch;
  }
}

function plug(port: string, card: PlacedCard, side: Side, other: PlacedCard, lane: Lane | undefined): Plug {
  const [dx, dy] = OUTWARD[side];
  return {
    socket: { port, card, side, x: 0, y: 0, dx, dy },
    toward: lane ? { x: lane.fromX, y: lane.y } : centreOf(other),
  };
}

/** The ports of a route's members, those on its first card first. */
function portsOf({ links }: Lab, { members }: Route, first: PlacedCard): Stroke['ports'] {
  const own = new Set(first.group?.members ?? [first.name]);
  const pairs = members.map((index) => {
    const { ends } = links[index] as Link;
    return own.has(deviceOf(ends[0])) ? ends : ends.toReversed();
  });
  return [pairs.map(([near = '']) => near), pairs.map(([, far = '']) => far)];
}

/** Where a cable comes clear of its card's column, if that is wider than the card. */
function clearOf(socket: Socket, way: 1 | -1): Heading[] {
  const { x, y, dx, card } = socket;
  return card.margin && dx !== 0 ? [{ x: x + dx * card.margin, y, dx: way * dx, dy: 0 }] : [];
}

export function strokesOf(lab: Lab, layout: Layout, cards: PlacedCard[]): Stroke[] {
  // A cable keeps its lanes while both of its cards are where the layout put them.
  const unmoved = new Set(
    cards.filter(
      ({ x, y }, index) =>
        Math.hypot(x - (layout.cards[index]?.x ?? 0), y - (layout.cards[index]?.y ?? 0)) < 1,
    ),
  );
  const byName = new Map(cards.map((card) => [card.name, card]));
  const routes = layout.routes.map((route) => {
    const { bundle } = lab.links[route.members[0] ?? 0] as Link;
    const [a, b] = route.ends.map((name) => byName.get(name)) as [PlacedCard, PlacedCard];
    const inPlace = unmoved.has(a) && unmoved.has(b);
    const lanes = inPlace ? route.lanes : [];
    const sides = sidesFor(a, b, cards);
    const ports = portsOf(lab, route, a);
    const from = { ...plug(ports[0][0] ?? '', a, sides[0], b, lanes[0]), bundle };
    const to = { ...plug(ports[1][0] ?? '', b, sides[1], a, lanes.at(-1)), bundle };
    return { members: route.members, ports, inPlace, lanes, from, to };
  });
  const plugs = routes.flatMap(({ from, to }) => [from, to]);
  for (const [card, sides] of groups(
    plugs,
    ({ socket }) => socket.card,
    ({ socket }) => socket.side,
  )) {
    for (const [side, onSide] of sides) spread(onSide, card, side);
  }
  return routes.map(
    ({ members, ports, inPlace, lanes, from: { socket: from }, to: { socket: to } }): Stroke => {
      const passes = lanes.flatMap(({ fromX, toX, y }) =>
        [fromX, toX].map((x) => ({ x, y, dx: Math.sign(toX - fromX), dy: 0 })),
      );
      const way = inPlace ? [...clearOf(from, 1), ...passes, ...clearOf(to, -1)] : [];
      return {
        members,
        ports,
        ends: [from, to],
        curve: curveThrough(from, ...way, { ...to, dx: -to.dx, dy: -to.dy }),
      };
    },
  );
}
