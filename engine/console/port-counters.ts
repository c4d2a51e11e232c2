// A port's counters as a console shows them: totals since that console last cleared them.
import * as wasm from '../runtime/generated/bindings.ts';
import type { Port } from '../runtime/state.ts';
import { PS_PER_US } from '../runtime/units.ts';
import type { World } from '../runtime/world.ts';
import type { Place, Shell } from './dialect.ts';

/** Both vendors count time without credit in these. */
const TICK_US = 2.5;
export const GAP_BYTES = { fc: 24, ethernet: 20 };

const ZERO = {
  txFrames: 0,
  rxFrames: 0,
  /** Whole frames, without the gaps between them. */
  txBytes: 0,
  rxBytes: 0,
  /** Time without a credit (on Ethernet, paused) while a frame waited, and how often that began. */
  zeroCreditUs: 0,
  zeroCreditTransitions: 0,
  /** The same two at the other end: this port held its neighbour up. */
  rxZeroCreditUs: 0,
  rxZeroCreditTransitions: 0,
  /** For any reason, CRC errors included. */
  discards: 0,
  /** Frames that outstayed the hold time waiting to leave here, and ones that came in here and did so elsewhere. */
  txTimeouts: 0,
  rxTimeouts: 0,
  /** A corrupt frame goes no further, so each of these has a good end of frame and marks the bad hop. */
  crcErrors: 0,
  zoneMisses: 0,
  unroutable: 0,
  /** Times that the link went down, for whatever reason. */
  linkFailures: 0,
  /** Resets to recover credits, which leave the link up. */
  linkResets: 0,
  pausesSent: 0,
  pausesReceived: 0,
  bufferDrops: 0,
  fcoeDrops: 0,
  oversizeDrops: 0,
  retransmissions: 0,
};
type Totals = typeof ZERO;

export interface PortCounters extends Totals {
  /** By virtual channel: the data channels, then at `wasm.LOW_PRIORITY_LANE` the quarantine one. Empty on Ethernet. */
  laneZeroCreditUs: number[];
  /** When they were cleared; absent if they never were. */
  clearedUs?: number;
}

/** By port id. A port that has been cabled again is a new one, which `ref` tells. */
type Baselines = Record<string, { ref: number; counters: PortCounters }>;

function sincePowerOn(world: World, port: Port): PortCounters {
  const { call } = world.core;
  const own = world.core.at(wasm.Port, port.ref);
  const peer = world.peer(port).ref;
  const gapBytes = GAP_BYTES[world.link(port).medium];
  const lanes = own.ethernet ? 0 : call.listLength(own.lanes);
  return {
    txFrames: own.txFrames,
    rxFrames: own.rxFrames,
    txBytes: own.txWireBytes - gapBytes * own.txFrames,
    rxBytes: own.rxWireBytes - gapBytes * own.rxFrames,
    zeroCreditUs: call.stalledPs(port.ref) / PS_PER_US,
    zeroCreditTransitions: own.stalls,
    rxZeroCreditUs: call.stalledPs(peer) / PS_PER_US,
    rxZeroCreditTransitions: world.core.at(wasm.Port, peer).stalls,
    discards: own.discards,
    txTimeouts: own.timeoutDiscards,
    rxTimeouts: own.rxTimeoutDiscards,
    crcErrors: own.crcErrors,
    zoneMisses: own.zoneMisses,
    unroutable: own.unroutable,
    linkFailures: own.linkFailures,
    linkResets: own.linkResets,
    pausesSent: own.pausesSent,
    pausesReceived: own.pausesReceived,
    bufferDrops: own.bufferDrops,
    fcoeDrops: own.noDropDrops,
    oversizeDrops: own.oversizeDrops,
    retransmissions: own.retransmissions,
    laneZeroCreditUs: Array.from(
      { length: lanes },
      (_, lane) => call.laneStarvedPs(port.ref, lane) / PS_PER_US,
    ),
  };
}

function baselines(place: Place): Baselines {
  return place.memory<Baselines>('counters', () => ({}));
}

/** All zero for a port with no cable. */
export function portCounters(place: Place, port: Port | undefined): PortCounters {
  if (!port) return { ...ZERO, laneZeroCreditUs: [] };
  const counters = sincePowerOn(place.world, port);
  const baseline = baselines(place)[port.id];
  if (baseline?.ref !== port.ref) return counters;
  const before = baseline.counters;
  for (const name of Object.keys(ZERO) as (keyof Totals)[]) counters[name] -= before[name];
  return {
    ...counters,
    laneZeroCreditUs: counters.laneZeroCreditUs.map((us, lane) => us - (before.laneZeroCreditUs[lane] ?? 0)),
    clearedUs: before.clearedUs,
  };
}

/** The charts and reports keep their own counts, which this leaves alone. */
export function clearCounters(shell: Shell, ports: Iterable<Port>): void {
  const { world } = shell;
  for (const port of ports) {
    baselines(shell)[port.id] = {
      ref: port.ref,
      counters: { ...sincePowerOn(world, port), clearedUs: world.nowUs },
    };
  }
}

export function ticks(us: number): number {
  return Math.floor(us / TICK_US);
}

/** The data credits that a Fibre Channel port could use at this instant. */
export function creditsRemaining(world: World, port: Port): number {
  const link = world.link(port);
  return link.phase === 'up' ? world.core.call.creditsInHand(port.ref, link.dataChannels) : 0;
}
