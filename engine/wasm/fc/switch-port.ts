import { sampleQueue } from '../ethernet/qcn';
import { clock, post } from '../kernel/clock';
import { EventKind, NEVER_PS } from '../kernel/event';
import { NoticeKind, notify } from '../kernel/notices';
import { Lane } from './credits';
import { Egress, LOW_PRIORITY_LANE } from './egress';
import { Frame, freeFrame, Traffic } from './frame';
import { Port, transmit, wakeAt, wakeLater, wirePs } from './port';
import { admit, discard, retire } from './receive';
import { NPort, route } from './routing';

export function laneFor(egress: Egress, destination: NPort, traffic: Traffic): i32 {
  if (!egress.laned) return 0;
  if (egress.lead.ethernet) return egress.lead.laneOf(traffic);
  return destination.quarantined ? LOW_PRIORITY_LANE : destination.area % egress.dataLanes;
}

function turnAway(frame: Frame, ingress: Port): void {
  const flow = frame.flow!;
  if (flow.permitted || flow.stream || ingress.owner!.npv) ingress.unroutable++;
  else ingress.zoneMisses++;
  discard(frame, ingress);
}

function holdBack(frame: Frame, untilPs: i64): void {
  frame.happening = EventKind.FrameReady;
  post(frame, untilPs);
}

export function onFrameAtSwitch(frame: Frame): void {
  const ingress = admit(frame);
  if (!ingress) return;
  const flow = frame.flow;
  if (!flow) {
    holdBack(frame, max(clock.nowPs, frame.tailPs));
    return;
  }
  const egress = route(ingress, flow, frame.exchange);
  if (!egress) {
    turnAway(frame, ingress);
    return;
  }
  // Cutting through to a faster link must not outrun the frame's own tail.
  const source = ingress.egress!;
  const port = egress.only!;
  const readyPs = frame.tailPs - wirePs(port.wireBytesOf(frame), port.rate);
  if (readyPs > clock.nowPs || source.readyPs >= clock.nowPs) {
    source.readyPs = max(source.readyPs, readyPs);
    holdBack(frame, source.readyPs);
    return;
  }
  forward(frame, source, egress);
}

export function onFrameReady(frame: Frame): void {
  const ingress = frame.lane!.port.peer!;
  const flow = frame.flow;
  if (!flow) {
    if (frame.stamp !== 0) notify(NoticeKind.Message, frame.stamp, 0);
    retire(frame);
    return;
  }
  const egress = route(ingress, flow, frame.exchange);
  if (egress) forward(frame, ingress.egress!, egress);
  else turnAway(frame, ingress);
}

export function forward(frame: Frame, source: Egress, egress: Egress): void {
  const port = egress.only!;
  // Without short cuts, since each costs V8 a second branch.
  const mustQueue = egress.waiting | <i32>egress.laned | <i32>(clock.nowPs < port.busyUntilPs);
  if (mustQueue === 0 && port.lane.hasCredit()) transmit(port, port.lane, frame);
  else queueAtEgress(frame, source, egress);
}

function queueAtEgress(frame: Frame, source: Egress, egress: Egress): void {
  const port = egress.only!;
  const flow = frame.flow;
  if (flow && egress.congestionPoint && !frame.ip) sampleQueue(egress, frame);
  egress.enqueue(
    frame,
    source,
    flow ? laneFor(egress, flow.destination, frame.traffic) : port.laneOf(frame.traffic),
  );
}

/** Sends the frame whose turn it is in one lane. */
export function sendQueued(port: Port, lane: Lane): void {
  const egress = port.egress!;
  const frame = egress.dequeue(lane.index);
  port.queueWaitPs += <f64>(clock.nowPs - frame.queuedPs);
  if (egress.laned) lane.charge(port.wireBytesOf(frame));
  transmit(port, lane, frame);
}

/** A frame of the switch's own, such as a login reply, takes its turn like one from another port. */
export function sendFromSwitch(port: Port, frame: Frame): void {
  const egress = port.egress!;
  if (port.up) forward(frame, egress, egress);
  else freeFrame(frame);
}

/** The lane with a frame and a credit that has had the least service. Marks the lanes that lack a credit. */
function chooseLane(port: Port, egress: Egress): Lane | null {
  let chosen: Lane | null = null;
  let creditPs = NEVER_PS;
  const waitingLanes = egress.waitingLanes;
  for (let left = waitingLanes | port.starvedLanes; left !== 0; left &= left - 1) {
    const index = <i32>ctz(left);
    const lane = port.laneAt(index);
    const waiting = ((waitingLanes >> index) & 1) !== 0;
    lane.setStarved(waiting && !lane.hasCredit());
    if (lane.starved) {
      creditPs = min(creditPs, lane.nextReturnPs());
    } else if (waiting && (!chosen || lane.service() < chosen.service())) {
      chosen = lane;
    }
  }
  port.setStalled(port.starvedLanes !== 0);
  if (creditPs !== NEVER_PS && !chosen) wakeLater(port, creditPs);
  return chosen;
}

export function pumpSwitchPort(port: Port): void {
  const egress = port.egress!;
  if (clock.nowPs >= port.busyUntilPs) {
    const lane = chooseLane(port, egress);
    if (!lane) return;
    sendQueued(port, lane);
  }
  if (egress.waiting > 0) wakeAt(port, port.busyUntilPs);
}
