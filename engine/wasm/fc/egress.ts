import { CongestionPoint } from '../ethernet/qcn';
import { clock, schedule } from '../kernel/clock';
import { EventKind, NEVER_PS } from '../kernel/event';
import { Level } from '../kernel/level';
import { List } from '../kernel/list';
import { create } from '../kernel/memory';
import { Frame, FrameQueue } from './frame';
import { Port, pump } from './port';
import { discard } from './receive';

/** Lanes 0 to 3 carry ordinary data on an ISL; quarantined traffic takes this one. */
export const LOW_PRIORITY_LANE: i32 = 4;
/** Enough for an Ethernet port's classes too. */
export const LANES: i32 = 6;

/** A virtual output queue: the frames from one ingress that wait for one lane of one egress. */
@unmanaged
export class Voq extends FrameQueue {
  level: Level;
  source: Egress;
  laneIndex: i32;
  /** The next in line to be served. */
  next: Voq | null;
}

/** The queues of one lane that hold frames, served a frame each in turn. */
@unmanaged
export class Rota {
  head: Voq | null;
  private tail: Voq | null;

  @inline
  append(voq: Voq): void {
    voq.next = null;
    if (this.head) this.tail!.next = voq;
    else this.head = voq;
    this.tail = voq;
  }

  @inline
  take(): Frame {
    const voq = this.head!;
    this.head = voq.next;
    const frame = voq.shift();
    voq.level.add(-1);
    if (voq.head) this.append(voq);
    return frame;
  }
}

/** A way out of a switch: one port, a trunk whose ports share these queues, or a port channel. */
@unmanaged
export class Egress {
  /** As an ingress: when its latest held-back frame may move on. Later frames must not pass it. */
  readyPs: i64;
  /** The first of `ports`, or null. */
  only: Port | null;
  waiting: i32;
  /** A bit for each lane in which a frame waits. */
  waitingLanes: u32;
  /** Unique in its switch. */
  index: i32;
  dataLanes: i32;
  /** It has more than one lane: an ISL, or Ethernet. */
  laned: bool;
  holdArmed: bool;
  /** With QCN on. */
  congestionPoint: CongestionPoint | null;
  /** The ports that are up. */
  ports: List;
  /** The port that discards are counted on. */
  lead: Port;
  nextPort: i32;
  /** By ingress index and lane; and the same ones without gaps. */
  voqTable: List;
  voqs: List;
  holdPs: i64;
  /** For a port channel, its members' egresses, among which exchanges are hashed. */
  channel: List;

  /** The rotas stand behind the egress in memory. */
  @inline
  rota(laneIndex: i32): Rota {
    return changetype<Rota>(changetype<usize>(this) + egressBytes(laneIndex));
  }

  private voq(source: Egress, laneIndex: i32): Voq {
    const key = source.index * LANES + laneIndex;
    const known = key < this.voqTable.length ? this.voqTable.at<Voq | null>(key) : null;
    return known ? known : this.addVoq(key, source, laneIndex);
  }

  private addVoq(key: i32, source: Egress, laneIndex: i32): Voq {
    const voq = create<Voq>();
    voq.level = create<Level>();
    voq.source = source;
    voq.laneIndex = laneIndex;
    this.voqTable.put<Voq>(key, voq);
    this.voqs.push<Voq>(voq);
    return voq;
  }

  enqueue(frame: Frame, source: Egress, laneIndex: i32): void {
    const voq = this.voq(source, laneIndex);
    if (!voq.head) this.rota(laneIndex).append(voq);
    voq.push(frame);
    voq.level.add(1);
    frame.queuedPs = clock.nowPs;
    this.waiting++;
    this.waitingLanes |= 1 << laneIndex;
    if (!this.holdArmed) this.armHold(clock.nowPs);
    this.pumpPorts();
  }

  /** The frame whose turn it is in one lane. */
  dequeue(laneIndex: i32): Frame {
    const rota = this.rota(laneIndex);
    const frame = rota.take();
    this.waiting--;
    this.waitingLanes ^= (<u32>(rota.head === null)) << laneIndex;
    return frame;
  }

  /** Offers the queues to each port, starting with a different one each time so that a trunk loads evenly. */
  pumpPorts(): void {
    const count = this.ports.length;
    if (count === 1) {
      pump(this.only!);
      return;
    }
    let index = count > 0 ? (this.nextPort + 1) % count : 0;
    this.nextPort = index;
    for (let left = count; left > 0; left--) {
      pump(this.ports.at<Port>(index));
      index = index + 1 === count ? 0 : index + 1;
    }
  }

  armHold(oldestPs: i64): void {
    this.holdArmed = true;
    schedule(oldestPs + this.holdPs, EventKind.HoldExpires, changetype<usize>(this), 0);
  }

  /** Discards the frames queued at or before `cutoffPs`, and gives the queueing time of the oldest left. */
  discardUpTo(cutoffPs: i64): i64 {
    let oldestPs = NEVER_PS;
    for (let laneIndex = 0; laneIndex < LANES; laneIndex++) {
      const rota = this.rota(laneIndex);
      let voq = rota.head;
      rota.head = null;
      while (voq) {
        const next = voq.next;
        while (voq.head && voq.head!.queuedPs <= cutoffPs) {
          const frame = voq.shift();
          const arrivedBy = frame.lane;
          if (arrivedBy && cutoffPs !== NEVER_PS) arrivedBy.port.peer!.rxTimeoutDiscards++;
          discard(frame, this.lead);
          voq.level.add(-1);
          this.waiting--;
        }
        const head = voq.head;
        if (head) {
          oldestPs = min(oldestPs, head.queuedPs);
          rota.append(voq);
        }
        voq = next;
      }
      if (!rota.head) this.waitingLanes &= ~(1 << laneIndex);
    }
    return oldestPs;
  }
}

export function egressBytes(lanes: i32): usize {
  return ((offsetof<Egress>() + 7) & ~7) + lanes * offsetof<Rota>();
}

export function onHoldExpires(egress: Egress): void {
  egress.holdArmed = false;
  const waiting = egress.waiting;
  const oldestPs = egress.discardUpTo(clock.nowPs - egress.holdPs);
  egress.lead.timeoutDiscards += waiting - egress.waiting;
  if (oldestPs !== NEVER_PS) egress.armHold(oldestPs);
  if (egress.waiting !== waiting) egress.pumpPorts();
}
