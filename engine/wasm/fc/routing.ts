import { List } from '../kernel/list';
import { Egress } from './egress';
import { Port } from './port';

@unmanaged
export class Switch {
  npv: bool;
  /** Makes this switch's choices independent of its neighbours'. */
  salt: u32;
  /** By domain index: a list of the equal-cost egresses toward it. */
  routes: List;
}

/** A logged-in address, and where the fabric has it. */
@unmanaged
export class NPort {
  /** The switch whose domain it is in; null while it is logged out. */
  home: Switch | null;
  domainIndex: i32;
  /** The way to it from its home, and from the NPV switch that it may be behind. */
  fromHome: Egress | null;
  fromEdge: Egress | null;
  /** The NPV uplink that its login is pinned to. */
  uplink: Egress | null;
  /** The area byte of its FCID, which picks its virtual channel. */
  area: i32;
  quarantined: bool;
}

/** One direction between two N_Ports. `permitted` is the switches' access-list entry for the pair. */
@unmanaged
export class Flow {
  source: NPort;
  destination: NPort;
  payloadBytes: i32;
  permitted: bool;
}

/** All frames of an exchange make the same choice, so they stay in order. */
function pick(choices: List, exchange: u32, salt: u32): Egress | null {
  if (choices.length <= 1) return choices.length === 1 ? choices.at<Egress>(0) : null;
  let hash = (exchange ^ salt) * 0x9e3779b1;
  hash = (hash ^ (hash >> 15)) * 0x85ebca6b;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35;
  return choices.at<Egress>(<i32>((<u64>hash * <u64>choices.length) >> 32));
}

/** Where a frame that came in at `ingress` goes next; null when zoning forbids it or there is no way. */
export function route(ingress: Port, flow: Flow, exchange: u32): Egress | null {
  const here = ingress.owner!;
  const destination = flow.destination;
  let egress: Egress | null = null;
  if (here.npv) {
    egress = ingress.facesDevice ? flow.source.uplink : destination.fromEdge;
  } else if (!flow.permitted || !destination.home) {
    return null;
  } else if (destination.home === here) {
    egress = destination.fromHome;
  } else if (destination.domainIndex < here.routes.length) {
    const choices = here.routes.at<List | null>(destination.domainIndex);
    if (choices) egress = pick(choices, exchange, here.salt);
  }
  if (egress && !egress.only) return pick(egress.channel, exchange, ~here.salt);
  return egress;
}
