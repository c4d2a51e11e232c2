import { Port, wirePs } from '../fc/port';
import { clock, schedule } from '../kernel/clock';
import { EventKind } from '../kernel/event';
import { create } from '../kernel/memory';
import { sendCommand } from './initiator';
import { Io, IoList } from './io';

/** Spaces a host port's Fibre Channel read commands evenly, so that their data averages a set rate. */
@unmanaged
export class Pacer {
  /** 0 is no limit. */
  rate: i64;
  lastPs: i64;
  lastBytes: i32;
  stamp: u32;
  held: IoList;
}

export function setReadRate(port: Port, rate: i64): void {
  if (!port.pacer) {
    if (rate === 0) return;
    port.pacer = create<Pacer>();
    port.pacer!.held = create<IoList>();
  }
  const pacer = port.pacer!;
  if (rate === pacer.rate) return;
  pacer.rate = rate;
  onPacerDue(pacer, ++pacer.stamp);
}

export function pace(pacer: Pacer, io: Io): void {
  const idle = !pacer.held.head;
  pacer.held.push(io);
  if (idle) onPacerDue(pacer, ++pacer.stamp);
}

export function onPacerDue(pacer: Pacer, stamp: u32): void {
  while (stamp === pacer.stamp && pacer.held.head) {
    // In floating point: a large block at a tiny rate would overflow.
    const duePs = pacer.lastPs + <i64>((<f64>pacer.lastBytes / 1024) * <f64>wirePs(1024, pacer.rate));
    if (duePs > clock.nowPs) {
      schedule(duePs, EventKind.PacerDue, changetype<usize>(pacer), stamp);
      return;
    }
    const io = pacer.held.shift();
    pacer.lastPs = clock.nowPs;
    pacer.lastBytes = io.bytes;
    sendCommand(io);
  }
}
