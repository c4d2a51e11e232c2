// What the TypeScript side does to ports: building them, bringing links up and down, and faults.
import { clock, fitClock } from '../kernel/clock';
import { EventKind, NEVER_PS } from '../kernel/event';
import { List } from '../kernel/list';
import { create, createSized } from '../kernel/memory';
import { Random } from '../kernel/random';
import { Lane } from './credits';
import { dropUnsent, flushReceived, sendFromDevice } from './device-port';
import { Egress, egressBytes, LANES, LOW_PRIORITY_LANE } from './egress';
import { FCOE_OVERHEAD_BYTES, FRAME_OVERHEAD_BYTES, FrameKind, FrameQueue, newFrame, Traffic } from './frame';
import { Port, portBytes, pump } from './port';
import { Flow, NPort, Switch } from './routing';
import { sendFromSwitch } from './switch-port';

/** A busy low-priority lane gets one byte in this many of a busy ordinary lane's. */
const LOW_PRIORITY_COST = 4;

export const allPorts = changetype<List>(memory.data(offsetof<List>(), 8));
export const allLanes = changetype<List>(memory.data(offsetof<List>(), 8));

export function newSwitch(): Switch {
  const created = create<Switch>();
  created.routes = create<List>();
  return created;
}

export function newPort(owner: Switch | null, isl: bool, ethernet: bool): Port {
  const laneCount = ethernet ? LANES : isl ? LOW_PRIORITY_LANE + 1 : 1;
  const port = createSized<Port>(portBytes(laneCount));
  port.happening = EventKind.PortWakes;
  port.ethernet = ethernet;
  port.overheadBytes = ethernet ? FCOE_OVERHEAD_BYTES : FRAME_OVERHEAD_BYTES;
  port.owner = owner;
  port.wakePs = NEVER_PS;
  port.errorRandom = create<Random>();
  port.undrained = create<FrameQueue>();
  port.lanes = create<List>();
  for (let index = 0; index < laneCount; index++) {
    const lane = port.laneAt(index);
    lane.port = port;
    lane.index = index;
    lane.cost = index === LOW_PRIORITY_LANE ? LOW_PRIORITY_COST : 1;
    lane.review();
    port.lanes.push<Lane>(lane);
    allLanes.push<Lane>(lane);
  }
  allPorts.push<Port>(port);
  fitClock(allPorts.length);
  return port;
}

export function newEgress(lead: Port, index: i32): Egress {
  const egress = createSized<Egress>(egressBytes(LANES));
  egress.lead = lead;
  egress.index = index;
  egress.laned = lead.lanes.length > 1;
  egress.dataLanes = 1;
  egress.readyPs = -1;
  egress.ports = create<List>();
  egress.channel = create<List>();
  egress.voqTable = create<List>();
  egress.voqs = create<List>();
  return egress;
}

export function newNPort(port: Port): NPort {
  const nPort = create<NPort>();
  nPort.port = port;
  nPort.members = create<List>();
  nPort.edges = create<List>();
  return nPort;
}

/** Makes both directions, and gives the one from `source`. */
export function newFlow(source: NPort, destination: NPort): Flow {
  const flow = create<Flow>();
  const reverse = create<Flow>();
  flow.source = reverse.destination = source;
  flow.destination = reverse.source = destination;
  flow.reverse = reverse;
  reverse.reverse = flow;
  return flow;
}

export function grantCredits(port: Port, laneIndex: i32, credits: i32): void {
  port.laneAt(laneIndex).grant(credits);
  pump(port);
}

/** Restores the port's credits. What it had sent that is still on the wire or undrained is lost. */
export function resetPort(port: Port): void {
  port.epoch++;
  if (port.up) port.linkResets++;
  port.nextCreditPs = 0;
  port.pausing = false;
  port.pauseDue = false;
  port.setStalled(false);
  for (let index = 0; index < port.lanes.length; index++) port.laneAt(index).refill();
  const peer = port.peer;
  if (peer) flushReceived(peer);
  pump(port);
}

export function setPortUp(port: Port, up: bool): void {
  if (up === port.up) return;
  if (!up) port.linkFailures++;
  port.up = false;
  resetPort(port);
  for (let index = 0; index < port.lanes.length; index++) {
    const sequences = port.laneAt(index).sequences;
    while (sequences.head) dropUnsent(sequences.shift());
  }
  port.up = up;
}

/** Call after changing the egress's `ports`. With none left, its queues are discarded. */
export function refreshEgress(egress: Egress): void {
  egress.only = egress.ports.length > 0 ? egress.ports.at<Port>(0) : null;
  if (egress.only) egress.pumpPorts();
  else egress.discardUpTo(NEVER_PS);
}

/** Spreads the loss over the data lanes. */
export function loseCredits(port: Port, credits: i32, dataLanes: i32): void {
  let left = credits;
  for (let index = 0; index < dataLanes; index++) {
    const share = (left + dataLanes - index - 1) / (dataLanes - index);
    left -= share - port.laneAt(index).lose(share);
  }
}

/** What a BB_SC audit finds: R_RDYs that the peer has sent and that this port never got. */
export function lostCredits(port: Port): i32 {
  let lost = 0;
  for (let index = 0; index < port.lanes.length; index++) lost += port.laneAt(index).lost;
  return lost;
}

export function reviewLanes(port: Port): void {
  for (let index = 0; index < port.lanes.length; index++) port.laneAt(index).review();
}

export function setIngressRate(port: Port, rate: i64): void {
  const lifted = rate === 0 && port.ingressRate !== 0;
  port.ingressRate = rate;
  const sender = port.peer;
  if (!sender) return;
  reviewLanes(sender);
  if (!lifted) return;
  port.nextCreditPs = 0;
  for (let index = 0; index < sender.lanes.length; index++) {
    sender.laneAt(index).hurry(clock.nowPs + sender.propagationPs);
  }
  pump(sender);
}

export function busyPs(port: Port): f64 {
  const storagePs = port.txFcpPs + port.txNvmePs + port.txIscsiPs + port.txNfsPs + port.txSmbPs;
  return <f64>(storagePs + port.txLanPs + port.txPausePs - max<i64>(0, port.busyUntilPs - clock.nowPs));
}

export function frameHops(): f64 {
  let hops: i64 = 0;
  for (let index = 0; index < allPorts.length; index++) hops += allPorts.at<Port>(index).txFrames;
  return <f64>hops;
}

export function stalledPs(port: Port): f64 {
  return <f64>(port.stalled ? port.stalledPs + clock.nowPs - port.stalledSincePs : port.stalledPs);
}

export function laneStarvedPs(port: Port, laneIndex: i32): f64 {
  const lane = port.laneAt(laneIndex);
  return <f64>(lane.starved ? lane.starvedPs + clock.nowPs : lane.starvedPs);
}

/** Credits in hand now. Unlike `hasCredit`, it moves nothing. */
export function creditsInHand(port: Port, dataLanes: i32): i32 {
  let credits = 0;
  for (let index = 0; index < dataLanes; index++) credits += port.laneAt(index).inHand();
  return credits;
}

/** Sends a piece of a control message. The arrival of the last is noticed. */
export function sendControl(
  port: Port,
  flow: Flow | null,
  message: u32,
  offsetBytes: i32,
  payloadBytes: i32,
  last: bool,
): void {
  const frame = newFrame(FrameKind.Control, flow, payloadBytes);
  frame.stamp = last ? message : 0;
  frame.message = message;
  frame.behindBytes = offsetBytes;
  const stream = flow ? flow.stream : null;
  frame.exchange = stream ? stream.connection : 0;
  frame.traffic = stream ? stream.traffic : Traffic.Fcp;
  if (stream) {
    frame.sequence = stream.sentBytes;
    frame.acknowledged = stream.reverse.receivedBytes;
    frame.controlBytes = stream.controlBytes;
    stream.controlBytes += payloadBytes;
  }
  if (port.owner) sendFromSwitch(port, frame);
  else sendFromDevice(flow ? flow.source.portFor(frame.exchange) : port, frame);
}
