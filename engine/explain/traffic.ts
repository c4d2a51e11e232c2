// What a span of figures says of one host's I/O to one volume: where it goes, and how long it waits there.

import { portsBetween } from '../fabric/fspf.ts';
import { cached } from '../lab/groups.ts';
import type { Figures, FlowFigures, PortFigures } from '../runtime/figures.ts';
import type { Disk, Path, Port, Session } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { diskPaths } from '../storage/multipath.ts';
import { ipPortsBetween } from './ip-pair.ts';
import { chosenPaths } from './volume-causes.ts';

/** A slower link backs up in every burst, long before it is full on average. */
export const BURSTING_PERCENT = 30;

type Load = Pick<
  PortFigures,
  'utilizationPercent' | 'crcErrors' | 'txFramesPerSec' | 'txMbPerSec' | 'fcoeDrops'
>;
const NO_LOAD: Load = { utilizationPercent: 0, crcErrors: 0, txFramesPerSec: 0, txMbPerSec: 0, fcoeDrops: 0 };

/** The figures may be older than a port or a path, which then counts as idle. */
export class Traffic {
  private readonly routes = new Map<Session, Port[]>();
  private feeders?: Map<Port, Set<Port>>;

  constructor(
    readonly world: World,
    readonly figures: Figures,
  ) {}

  load(port: Port): Load {
    return this.figures.ports[port.id] ?? NO_LOAD;
  }

  /** Time without a credit, or paused. */
  stalledPercent(port: Port): number {
    const { zeroCreditPercent = 0, pausedPercent = 0 } = this.figures.ports[port.id] ?? {};
    return zeroCreditPercent + pausedPercent;
  }

  flow(path: Path): FlowFigures | undefined {
    return this.figures.flows[path.id];
  }

  /** Those that carried I/O, or else those that would. */
  paths(disk: Disk): Path[] {
    const busy = diskPaths(this.world, disk).filter((path) => (this.flow(path)?.outstanding ?? 0) > 0);
    return busy.length > 0 ? busy : chosenPaths(this.world, disk);
  }

  private route(session: Session): Port[] {
    const { initiator, target } = session;
    const between = initiator.ip ? ipPortsBetween : portsBetween;
    return cached(this.routes, session, () => [
      ...between(this.world, initiator, target),
      ...between(this.world, target, initiator),
    ]);
  }

  /** The sending ports, in both directions. */
  ports(disk: Disk): Port[] {
    return [...new Set(this.paths(disk).flatMap(({ session }) => this.route(session)))];
  }

  /** The share of its commands' time spent waiting in the fabric; all of it when none completes. */
  waitShare(disk: Disk): number {
    const flows = this.paths(disk).flatMap((path) => this.flow(path) ?? []);
    const total = (key: 'completionUs' | 'fabricWaitUs'): number =>
      flows.reduce((sum, flow) => sum + flow.iops * flow[key], 0);
    if (total('completionUs') > 0) return total('fabricWaitUs') / total('completionUs');
    return Number(flows.some(({ outstanding }) => outstanding > 0));
  }

  /** For each switch port to a device that is busy or stalled: the ports that Fibre Channel flows cross on their way to it. */
  get upstream(): Map<Port, Set<Port>> {
    if (this.feeders) return this.feeders;
    const { world } = this;
    this.feeders = new Map();
    const busy = [...world.state.paths.values()].filter((path) => (this.flow(path)?.outstanding ?? 0) > 0);
    for (const { initiator, target } of new Set(busy.map(({ session }) => session))) {
      for (const [from, to] of [
        [initiator, target],
        [target, initiator],
      ] as const) {
        const edges = to.members
          .map((port) => world.peer(port))
          .filter(
            (edge) => this.stalledPercent(edge) > 0 || this.load(edge).utilizationPercent >= BURSTING_PERCENT,
          );
        const route = edges.length > 0 ? portsBetween(world, from, to) : [];
        for (const edge of edges) {
          const feeders = cached(this.feeders, edge, () => new Set<Port>());
          for (const port of route) feeders.add(port);
        }
      }
    }
    return this.feeders;
  }
}
