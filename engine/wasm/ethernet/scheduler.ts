// Enhanced transmission selection (802.1Qaz), the same at a switch's port and an adapter's.
import { Lane } from '../fc/credits';
import { hasWork, nextFrame } from '../fc/device-port';
import { FrameKind } from '../fc/frame';
import { Port, transmit, wakeAt } from '../fc/port';
import { sendQueued } from '../fc/switch-port';
import { clock } from '../kernel/clock';
import { NEVER_PS } from '../kernel/event';
import { takeTurn } from '../tcp/sender';
import { sendPauseFrame } from './pfc';

function isWaiting(port: Port, lane: Lane): bool {
  return port.owner ? port.egress!.rota(lane.index).head !== null : hasWork(lane.sequences);
}

/** A strict class if it can send; else the one furthest behind its share. A class that cannot send lends its share. */
function chooseClass(port: Port): Lane | null {
  let chosen: Lane | null = null;
  let freePs = NEVER_PS;
  let paused = false;
  for (let index = 0; index < port.lanes.length; index++) {
    const lane = port.laneAt(index);
    if (!isWaiting(port, lane)) continue;
    const limiter = lane.limiter;
    const blockedUntilPs = limiter ? max(lane.pausedUntilPs, limiter.nextPs) : lane.pausedUntilPs;
    if (blockedUntilPs > clock.nowPs) {
      if (lane.pausedUntilPs > clock.nowPs) paused = true;
      freePs = min(freePs, blockedUntilPs);
    } else if (!chosen || lane.cost === 0 || (chosen.cost !== 0 && lane.service() < chosen.service())) {
      chosen = lane;
    }
  }
  port.setStalled(paused);
  if (!chosen) wakeAt(port, freePs);
  return chosen;
}

/** False when the stream whose turn it was had nothing to send after all. */
function sendFromAdapter(port: Port, lane: Lane): bool {
  const sequences = lane.sequences;
  const frame = sequences.head!.kind === FrameKind.Turn ? takeTurn(port, sequences) : nextFrame(sequences);
  if (!frame) return false;
  const bytes = port.wireBytesOf(frame);
  lane.charge(bytes);
  const limiter = lane.limiter;
  if (limiter) limiter.onSent(bytes, port.rate);
  transmit(port, lane, frame);
  return true;
}

export function pumpEthernetPort(port: Port): void {
  if (clock.nowPs >= port.busyUntilPs) {
    if (port.pauseDue) {
      sendPauseFrame(port);
    } else {
      let lane = chooseClass(port);
      if (lane && port.owner) sendQueued(port, lane);
      else while (lane && !sendFromAdapter(port, lane)) lane = chooseClass(port);
      if (!lane) return;
    }
  }
  let waiting = port.pauseDue;
  for (let index = 0; index < port.lanes.length && !waiting; index++)
    waiting = isWaiting(port, port.laneAt(index));
  if (waiting) wakeAt(port, port.busyUntilPs);
}
