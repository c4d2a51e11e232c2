import type { Lab, Link } from '../lab/schema.ts';
import { type Curve, curveAlong, type Point } from './curve.ts';
import type { Lead } from './leads.ts';
import type { Cable, Socket, Stroke } from './scene.ts';

const wayOut = (lead: Lead | undefined): Point[] =>
  lead ? [...lead.curve.points, ...wayOut(lead.onward)] : [];

/** Each link from end to end: along its stroke, and the leads of any open group at either end. */
export function traceCables({ links }: Lab, strokes: Stroke[], leads: Lead[]): Cable[] {
  // The innermost lead of a port comes last.
  const leadAt = new Map(leads.flatMap((lead) => lead.ports[0].map((port) => [port, lead] as const)));
  const cables: Cable[] = [];
  for (const stroke of strokes) {
    for (const [at, index] of stroke.members.entries()) {
      const ports = (links[index] as Link).ends;
      const reversed = stroke.ports[0][at] !== ports[0];
      const [from, to] = ports.map((port) => leadAt.get(port));
      const socketAt = (end: 0 | 1, lead: Lead | undefined): Socket => ({
        ...(lead?.ends[0] ?? stroke.ends[reversed === (end === 0) ? 1 : 0]),
        port: ports[end],
      });
      let curve = from || to || reversed ? undefined : stroke.curve;
      cables[index] = {
        ends: [socketAt(0, from), socketAt(1, to)],
        // Of a large lab's thousands, only a few are ever drawn whole.
        get curve(): Curve {
          const middle = reversed ? stroke.curve.points.toReversed() : stroke.curve.points;
          curve ??= curveAlong([...wayOut(from), ...middle, ...wayOut(to).reverse()]);
          return curve;
        },
      };
    }
  }
  return cables;
}
