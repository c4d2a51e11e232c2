import { List } from '../kernel/list';
import { Stream } from '../tcp/stream';
import { Egress } from './egress';
import { Port } from './port';

@unmanaged
export class Switch {
  npv: bool;
  /** Strides for choosing among equal-cost ways, and among a port channel's members. See `hashBelow`. */
  routeStride: u32;
  channelStride: u32;
  /** By route index: a list of the equal-cost egresses toward it. */
  routes: List;
}

/** A logged-in address or an IP interface, and where the network has it. */
@unmanaged
export class NPort {
  port: Port;
  /** Where its port is one of a port channel, the members that are up. */
  members: List;
  /** The switch whose domain it is in; null while it is logged out, and for IP. */
  home: Switch | null;
  /** The column of the routing tables that leads to it: its domain's, or for IP its own. */
  routeIndex: i32;
  fromHome: Egress | null;
  /** For each NPV switch that it is behind: the switch, the way up that it is pinned to, and the way down. */
  edges: List;
  /** The area byte of its FCID, which picks its virtual channel. */
  area: i32;
  quarantined: bool;

  @inline
  portFor(exchange: u32): Port {
    return this.members.length > 0
      ? this.members.at<Port>(hashBelow(exchange, ADAPTER_STRIDE, this.members.length))
      : this.port;
  }

  wayAt(edge: Switch, up: bool): Egress | null {
    for (let index = 0; index < this.edges.length; index += 3) {
      if (this.edges.at<Switch>(index) === edge)
        return this.edges.at<Egress | null>(up ? index + 1 : index + 2);
    }
    return null;
  }
}

/** One direction between two N_Ports. `permitted` is the switches' access-list entry for the pair. */
@unmanaged
export class Flow {
  source: NPort;
  destination: NPort;
  reverse: Flow;
  /** The largest payload, and what a frame adds to it at the ends. */
  payloadBytes: i32;
  overheadBytes: i32;
  permitted: bool;
  /** Set when the flow is a TCP connection's. */
  stream: Stream | null;
}

/** The golden ratio, as a fraction of 2^32. */
const ADAPTER_STRIDE: u32 = 0x9e3779b1;

/**
 * Steps round a circle by an irrational stride, so that consecutive exchange IDs spread evenly, as they do under a
 * switch's hash. Each choice has a stride of its own, or it would merely repeat the choice before it.
 */
function hashBelow(exchange: u32, stride: u32, limit: i32): i32 {
  return <i32>((<u64>(exchange * stride) * <u64>limit) >> 32);
}

/** All frames of an exchange, or of a TCP connection, make the same choice, so they stay in order. */
function pick(choices: List, exchange: u32, stride: u32): Egress | null {
  return choices.length > 0 ? choices.at<Egress>(hashBelow(exchange, stride, choices.length)) : null;
}

function lookUp(here: Switch, destination: NPort, exchange: u32): Egress | null {
  const index = destination.routeIndex;
  const choices = index < here.routes.length ? here.routes.at<List | null>(index) : null;
  return choices ? pick(choices, exchange, here.routeStride) : null;
}

/** Where a frame that came in at `ingress` goes next; null when zoning forbids it or there is no way. */
export function route(ingress: Port, flow: Flow, exchange: u32): Egress | null {
  const here = ingress.owner!;
  const destination = flow.destination;
  let egress: Egress | null = null;
  if (flow.stream) egress = lookUp(here, destination, exchange);
  else if (here.npv)
    egress = ingress.facesDown ? flow.source.wayAt(here, true) : destination.wayAt(here, false);
  else if (!flow.permitted) return null;
  else if (destination.home === here) egress = destination.fromHome;
  else if (destination.home) egress = lookUp(here, destination, exchange);
  if (!egress) return null;
  return egress.only ? egress : pick(egress.channel, exchange, here.channelStride);
}
