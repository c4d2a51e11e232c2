// Follows congestion upstream, by the switches' own queue and credit counters, to the flows that it holds up.

import { portsBetween } from '../fabric/fspf.ts';
import { addTo } from '../lab/groups.ts';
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
const LEAST_BLAMED_FRAMES = 0.1;
const ANY_LANE = -1;

/** The frames from one ingress that waited for one lane of an egress, on average over the poll. */
interface Backlog {
  source: Ref<wasm.Egress>;
  lane: number;
  frames: number;
}

/** One direction of a flow. `place` is the path's among all paths. */
interface Crossing {
  place: number;
  path: Path;
  to: NPort;
}

/** The sending ports that a congested port holds up, each with the lane that is blocked. */
export type Tree = Map<Port, number>;

/** Time without a credit, or paused. */
function heldUpPercent({ zeroCreditPercent, pausedPercent }: PortFigures): number {
  return zeroCreditPercent + pausedPercent;
}

export class BackPressure {
  private readonly backlogs = new Map<Ref<wasm.Egress>, Backlog[]>();
  private readonly framesBySource = new Map<Ref<wasm.Egress>, number>();
  private readonly portsByEgress = new Map<Ref<wasm.Egress>, Port[]>();
  private knownCrossings?: Map<Port, Crossing[]>;
  private pathsByEnd?: Map<Port, Path[]>;

  /** Call once for each poll: it takes the queues' counters. */
  constructor(
    private readonly world: World,
    private readonly sample: Figures,
  ) {
    const { core } = world;
    for (const port of world.state.ports.values()) {
      const egress = this.egressOf(port);
      if (egress !== 0) addTo(this.portsByEgress, egress, port);
    }
    const spanPs = (sample.untilUs - sample.fromUs) * PS_PER_US;
    for (const egress of this.portsByEgress.keys()) {
      const { voqs, lead } = core.at(wasm.Egress, egress);
      const { ethernet } = core.at(wasm.Port, lead);
      for (const ref of core.readList<Ref<wasm.Voq>>(voqs)) {
        const { source, laneIndex: lane, level } = core.at(wasm.Voq, ref);
        // IP frames are dropped, not held, so they push nothing back.
        if (ethernet && lane !== wasm.FCOE_LANE) continue;
        const frames = world.rise(ref, core.call.levelIntegralPs(level)) / spanPs;
        if (frames === 0) continue;
        this.framesBySource.set(source, (this.framesBySource.get(source) ?? 0) + frames);
        if (frames >= LEAST_BLAMED_FRAMES) addTo(this.backlogs, egress, { source, lane, frames });
      }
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
        const blamed = backlog.frames >= BLAME_SHARE * need(this.framesBySource.get(backlog.source));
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

  /** By sending port, the busy flows that it may carry. Most polls never need it. */
  private get crossings(): Map<Port, Crossing[]> {
    if (this.knownCrossings) return this.knownCrossings;
    const crossings = new Map<Port, Crossing[]>();
    for (const [place, path] of [...this.world.state.paths.values()].entries()) {
      if (this.flow(path).outstanding <= 0) continue;
      const { initiator, target } = path.session;
      for (const [from, to] of [
        [target, initiator],
        [initiator, target],
      ] as const) {
        const crossing = { place, path, to };
        for (const port of portsBetween(this.world, from, to)) addTo(crossings, port, crossing);
      }
    }
    this.knownCrossings = crossings;
    return crossings;
  }

  /** The busy flows with frames, in either direction, on a blocked lane of the tree. */
  crossing(tree: Tree): Path[] {
    const blocked = [...tree].flatMap(([port, lane]) =>
      (this.crossings.get(port) ?? []).filter(
        ({ to }) => lane === ANY_LANE || lane === this.laneAt(port, to),
      ),
    );
    return [...new Set(blocked.sort((a, b) => a.place - b.place).map(({ path }) => path))];
  }

  /** The paths that begin or end at a host's or array's port. */
  pathsAt(port: Port): Path[] {
    if (!this.pathsByEnd) {
      this.pathsByEnd = new Map();
      for (const path of this.world.state.paths.values())
        for (const end of [path.session.initiator, path.session.target])
          addTo(this.pathsByEnd, end.port, path);
    }
    return this.pathsByEnd.get(port) ?? [];
  }
}
