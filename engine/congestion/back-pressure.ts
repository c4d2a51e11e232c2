// Follows congestion upstream, by the switches' own queue and credit counters, to the flows that it holds up.
import { portsBetween } from '../fabric/fspf.ts';
import type { Figures, FlowFigures, PortFigures } from '../runtime/figures.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { NPort, Path, Port } from '../runtime/state.ts';
import { PS_PER_US } from '../runtime/units.ts';
import { need, type World } from '../runtime/world.ts';

/** A port that lacks credit for this share of a poll is held up. */
export const HELD_UP_PERCENT = 10;
/** A queue is to blame for a full ingress when it holds this share of that lane's frames. */
const BLAME_SHARE = 0.2;
const ANY_LANE = -1;

/** The frames from one ingress that waited for one lane of an egress, on average over the poll. */
interface Backlog {
  source: Ref<wasm.Egress>;
  lane: number;
  frames: number;
}

/** The sending ports that a congested port holds up, each with the lane that is blocked. */
export type Tree = Map<Port, number>;

/** Time without a credit, or paused. */
export function heldUpPercent({ zeroCreditPercent, pausedPercent }: PortFigures): number {
  return zeroCreditPercent + pausedPercent;
}

export class BackPressure {
  private readonly backlogs = new Map<Ref<wasm.Egress>, Backlog[]>();
  private readonly framesBySource = new Map<Ref<wasm.Egress>, number>();
  private readonly portsByEgress = new Map<Ref<wasm.Egress>, Port[]>();

  /** Call once for each poll: it takes the queues' counters. */
  constructor(
    private readonly world: World,
    private readonly sample: Figures,
  ) {
    const { core } = world;
    for (const port of world.state.ports.values()) {
      const egress = this.egressOf(port);
      if (egress !== 0) this.portsByEgress.set(egress, [...(this.portsByEgress.get(egress) ?? []), port]);
    }
    const spanPs = (sample.untilUs - sample.fromUs) * PS_PER_US;
    for (const egress of this.portsByEgress.keys()) {
      const { voqs, lead } = core.at(wasm.Egress, egress);
      // IP frames are dropped, not held, so they push nothing back.
      const pushesBack = (ref: Ref<wasm.Voq>): boolean =>
        !core.at(wasm.Port, lead).ethernet || core.at(wasm.Voq, ref).laneIndex === wasm.FCOE_LANE;
      const backlogs = core
        .readList<Ref<wasm.Voq>>(voqs)
        .filter(pushesBack)
        .map((ref) => {
          const { source, laneIndex, level } = core.at(wasm.Voq, ref);
          const frames = world.rise(`queue ${ref}`, core.call.levelIntegralPs(level)) / spanPs;
          this.framesBySource.set(source, (this.framesBySource.get(source) ?? 0) + frames);
          return { source, lane: laneIndex, frames };
        });
      this.backlogs.set(egress, backlogs);
    }
  }

  private egressOf(port: Port): Ref<wasm.Egress> | 0 {
    return this.world.core.at(wasm.Port, port.ref).egress;
  }

  private laneAt(port: Port, destination: NPort): number {
    const egress = this.egressOf(port);
    return egress === 0 ? 0 : this.world.core.call.laneFor(egress, destination.ref, wasm.Traffic.Fcp);
  }

  /** The tree behind a switch port, for the frames that it has for `destination`, or for any. */
  tree(root: Port, destination: NPort | undefined): Tree {
    const { world } = this;
    const laneAt = (port: Port): number => (destination ? this.laneAt(port, destination) : ANY_LANE);
    const tree: Tree = new Map([[root, laneAt(root)]]);
    for (const [port, lane] of tree) {
      const egress = this.egressOf(port);
      for (const backlog of (egress !== 0 && this.backlogs.get(egress)) || []) {
        const blamed =
          backlog.frames >= Math.max(0.1, BLAME_SHARE * need(this.framesBySource.get(backlog.source)));
        if (!blamed || (lane !== ANY_LANE && backlog.lane !== lane)) continue;
        for (const sender of (this.portsByEgress.get(backlog.source) ?? []).map((ingress) =>
          world.peer(ingress),
        )) {
          if (!tree.has(sender) && heldUpPercent(need(this.sample.ports[sender.id])) >= HELD_UP_PERCENT) {
            tree.set(sender, laneAt(sender));
          }
        }
      }
    }
    return tree;
  }

  /** A tree of one port, on all its lanes. */
  linkOnly(port: Port): Tree {
    return new Map([[port, ANY_LANE]]);
  }

  flow(path: Path): FlowFigures {
    return need(this.sample.flows[path.id]);
  }

  /** The busy flows with frames, in either direction, on a blocked lane of the tree. */
  crossing(tree: Tree): Path[] {
    const { world } = this;
    const crosses = (from: NPort, to: NPort): boolean =>
      portsBetween(world, from, to).some(
        (port) => tree.get(port) === ANY_LANE || tree.get(port) === this.laneAt(port, to),
      );
    return [...world.state.paths.values()].filter((path) => {
      const { initiator, target } = path.session;
      return this.flow(path).outstanding > 0 && (crosses(target, initiator) || crosses(initiator, target));
    });
  }
}
