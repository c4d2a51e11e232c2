import { FC_SPEEDS_GBPS, type Gbps, type Medium } from '../catalog/model.ts';
import { FCOE_OVERHEAD_BYTES, FRAME_OVERHEAD_BYTES, RATE_SCALE } from './generated/bindings.ts';

export const PS_PER_NS = 1e3;
export const PS_PER_US = 1e6;
export const PS_PER_MS = 1e9;
export const PS_PER_SEC = 1e12;
export const BYTES_PER_GIB = 2 ** 30;
export const FIBRE_PS_PER_METER = 5000;
export const FULL_PAYLOAD_BYTES = 2048;

export function mediumOf(gbps: Gbps): Medium {
  return FC_SPEEDS_GBPS.some((speed) => speed === gbps) ? 'fc' : 'ethernet';
}

/** Bytes on the wire each second, after line coding. Fibre Channel's gigabits are nominal; Ethernet's are not. */
export function wireMbPerSec(gbps: Gbps): number {
  return gbps * (mediumOf(gbps) === 'fc' ? 106.25 : 125);
}

/** In Fibre Channel frames, native or FCoE. */
export function payloadMbPerSec(gbps: Gbps, payloadBytes: number = FULL_PAYLOAD_BYTES): number {
  const overheadBytes = mediumOf(gbps) === 'fc' ? FRAME_OVERHEAD_BYTES : FCOE_OVERHEAD_BYTES;
  return (wireMbPerSec(gbps) * payloadBytes) / (payloadBytes + overheadBytes);
}

/** The engine's form of a rate: scaled picoseconds per byte, and 0 for no limit. */
export function engineRate(mbPerSec: number | undefined): number {
  return mbPerSec === undefined ? 0 : Math.round((PS_PER_US / mbPerSec) * RATE_SCALE);
}

export function usFromPs(ps: bigint): number {
  return Number(ps / 1_000_000n) + Number(ps % 1_000_000n) / PS_PER_US;
}

export function psFromUs(us: number): bigint {
  return BigInt(Math.round(us * PS_PER_US));
}
