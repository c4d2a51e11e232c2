import { max, min, sum, symbol } from 'd3';
import { type Curve, headingAt, type Point } from '../../engine/drawing/curve.ts';
import { dotDensity } from '../../engine/drawing/encodings.ts';
import type { Stroke } from '../../engine/drawing/scene.ts';
import { type Figures, TRAFFIC, type Traffic } from '../../engine/runtime/figures.ts';
import type { LinkView } from '../../engine/runtime/view.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';

/** One direction of one cable. */
export interface Stream {
  curve: Curve;
  /** Dots pass under the count that is written here. */
  countAt?: number;
  reversed: boolean;
  density: number;
  /** From 0 to 1; full when absent. */
  opacity?: number;
  /** Shares add up to 1. */
  shares: [Traffic, number][];
}

/** In an open group dozens of cables share a way, and their dots add up. */
const SHARED_WAY_DENSITY = 0.25;
const PITCH = 8;
const CLEAR_OF_PORT = 9;
const CLEAR_OF_COUNT = 12;
const LANE_OFFSET = 2.4;
const DOT_AREA = 19;
// Multiples of an irrational number fall evenly between 0 and 1, so any density spreads well, and a change of rate
// adds or removes dots without moving the rest.
const GOLDEN = 0.618_033_988_75;

const fraction = (value: number): number => value - Math.floor(value);

export function streamsOf(
  strokes: Stroke[],
  links: LinkView[],
  sample: Figures | null,
  opacityAt: (port: string) => number,
): Stream[] {
  return strokes.flatMap(({ members, ports: ends, ends: [from], curve, countAt }) => {
    return ([0, 1] as const).flatMap((end): Stream[] => {
      const ports = ends[end].filter((_, at) => links[members[at] ?? -1]?.state === 'up');
      const rates = TRAFFIC.map(
        (kind) => [kind, sum(ports, (port) => sample?.ports[port]?.txMbPerSecByProtocol[kind])] as const,
      );
      const total = sum(rates, ([, rate]) => rate);
      if (total <= 0) return [];
      return [
        {
          curve,
          countAt,
          reversed: end === 1,
          density: dotDensity(total) * (from.card.framed ? SHARED_WAY_DENSITY : 1),
          opacity: min(ports, opacityAt) === 0 ? 0 : max(ports, opacityAt),
          shares: rates.map(([protocol, rate]) => [protocol, rate / total]),
        },
      ];
    });
  });
}

/** Where a stream's dots are once they have moved `travelled`. Each direction keeps to its right. */
export function* dotsOf(
  { curve, reversed, density, shares, countAt = -Infinity }: Stream,
  travelled: number,
  salt: number,
): Generator<Point & { protocol: Traffic }> {
  const side = reversed ? -LANE_OFFSET : LANE_OFFSET;
  const first = Math.ceil((CLEAR_OF_PORT - travelled) / PITCH);
  for (let place = first; place * PITCH + travelled < curve.length - CLEAR_OF_PORT; place++) {
    if (fraction((place + salt) * GOLDEN) >= density) continue;
    let pick = fraction((place + salt) * Math.SQRT2);
    const chosen = shares.find(([, share]) => {
      pick -= share;
      return pick < 0;
    });
    if (!chosen) continue;
    const distance = place * PITCH + travelled;
    const along = reversed ? curve.length - distance : distance;
    if (Math.abs(along - countAt) < CLEAR_OF_COUNT) continue;
    const { x, y, dx, dy } = headingAt(curve, along);
    yield { x: x - dy * side, y: y + dx * side, protocol: chosen[0] };
  }
}

export function paintTraffic(
  context: CanvasRenderingContext2D,
  streams: Stream[],
  travelled: number,
  colorOf: (protocol: Traffic) => string,
): void {
  const base = context.getTransform();
  const { width, height } = context.canvas;
  const shapes = new Map<Traffic, { path: Path2D; color: string }>();
  for (const [index, stream] of streams.entries()) {
    context.globalAlpha = stream.opacity ?? 1;
    for (const { x, y, protocol } of dotsOf(stream, travelled, index * 7)) {
      const [screenX, screenY] = [base.a * x + base.e, base.d * y + base.f];
      if (screenX < 0 || screenY < 0 || screenX > width || screenY > height) continue;
      const shape = shapes.get(protocol) ?? {
        path: new Path2D(symbol(PROTOCOL_STYLES[protocol].symbol, DOT_AREA)() ?? ''),
        color: colorOf(protocol),
      };
      shapes.set(protocol, shape);
      context.fillStyle = shape.color;
      context.setTransform(base.a, 0, 0, base.d, screenX, screenY);
      context.fill(shape.path);
    }
  }
  context.globalAlpha = 1;
  context.setTransform(base);
}
