// The counter lines of `show interface`, summed over a channel's members.

import type { PortFigures } from '../../runtime/figures.ts';
import type { Port } from '../../runtime/state.ts';
import { wireMbPerSec } from '../../runtime/units.ts';
import type { Place } from '../dialect.ts';
import { creditsRemaining, GAP_BYTES, type PortCounters, portCounters, ticks } from '../port-counters.ts';
import type { Interface } from './interfaces.ts';
import { livePorts } from './status.ts';

type Counter = Exclude<keyof PortCounters, 'laneZeroCreditUs' | 'clearedUs'>;

export function totalsOf(place: Place, ports: Port[]): (counter: Counter) => number {
  const all = ports.map((port) => portCounters(place, port));
  return (counter) => all.reduce((sum, each) => sum + each[counter], 0);
}

export function latest({ world }: Place, port: Port): PortFigures | undefined {
  return world.state.lastSample?.ports[port.id];
}

/** What these ports sent in the last sample. */
function sent(place: Place, senders: Port[]): { bytes: number; frames: number } {
  let [bytes, frames] = [0, 0];
  for (const port of senders) {
    const { gbps, medium } = place.world.link(port);
    const { utilizationPercent = 0, txFramesPerSec = 0 } = latest(place, port) ?? {};
    const wireBytes = gbps ? (utilizationPercent / 100) * wireMbPerSec(gbps) * 1e6 : 0;
    bytes += Math.max(0, wireBytes - GAP_BYTES[medium] * txFramesPerSec);
    frames += txFramesPerSec;
  }
  return { bytes: Math.round(bytes), frames: Math.round(frames) };
}

function rates(place: Place, ports: Port[]): [way: string, rate: ReturnType<typeof sent>][] {
  return [
    [
      'input',
      sent(
        place,
        ports.map((port) => place.world.peer(port)),
      ),
    ],
    ['output', sent(place, ports)],
  ];
}

function clearingLine(place: Place, [port]: Port[]): string {
  const { clearedUs } = portCounters(place, port);
  const seconds = Math.floor((place.world.nowUs - (clearedUs ?? 0)) / 1e6);
  const clock = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
    String(Math.floor(part)).padStart(2, '0'),
  );
  return `Last clearing of "show interface" counters: ${clearedUs === undefined ? 'never' : clock.join(':')}`;
}

function zeroCreditPercents(place: Place, ports: Port[]): string {
  const mean = (percentOf: (port: Port) => number): string =>
    `${Math.round(ports.reduce((sum, port) => sum + percentOf(port), 0) / Math.max(1, ports.length))}%`;
  const overall = mean((port) => {
    const { zeroCreditUs, clearedUs = 0 } = portCounters(place, port);
    return (100 * zeroCreditUs) / Math.max(1, place.world.nowUs - clearedUs);
  });
  return [mean((port) => latest(place, port)?.zeroCreditPercent ?? 0), overall, overall, overall].join('/');
}

export function creditLines({ world }: Place, port: Port): string[] {
  return [
    `      ${creditsRemaining(world, world.peer(port))} receive B2B credit remaining`,
    `      ${creditsRemaining(world, port)} transmit B2B credit remaining`,
  ];
}

export function fcCounterLines(place: Place, each: Interface): string[] {
  const ports = livePorts(place, each);
  const total = totalsOf(place, ports);
  const [only] = each.kind === 'fc' ? ports : [];
  return [
    ...rates(place, ports).map(
      ([way, { bytes, frames }]) =>
        `    5 minutes ${way} rate ${bytes * 8} bits/sec, ${bytes} bytes/sec, ${frames} frames/sec`,
    ),
    `    ${total('rxFrames')} frames input, ${total('rxBytes')} bytes`,
    `      ${total('discards') - total('txTimeouts')} discards, ${total('crcErrors')} errors, ${total('crcErrors')} CRC/FCS`,
    `    ${total('txFrames')} frames output, ${total('txBytes')} bytes`,
    `    ${total('txTimeouts')} timeout discards, ${total('linkResets')} credit loss`,
    `    ${total('linkFailures')} link failures, ${total('linkFailures')} sync losses, ${total('linkFailures')} signal losses`,
    `     ${total('zeroCreditTransitions')} Transmit B2B credit transitions to zero`,
    `     ${total('rxZeroCreditTransitions')} Receive B2B credit transitions to zero`,
    `      ${ticks(total('zeroCreditUs'))} 2.5us TxWait due to lack of transmit credits`,
    `      Percentage Tx credits not available for last 1s/1m/1h/72h: ${zeroCreditPercents(place, ports)}`,
    ...(only ? creditLines(place, only) : []),
    `    ${clearingLine(place, ports)}`,
  ];
}

export function ethernetCounterLines(place: Place, each: Interface): string[] {
  const ports = livePorts(place, each);
  const total = totalsOf(place, ports);
  return [
    `  ${clearingLine(place, ports)}`,
    `  ${total('linkFailures')} interface resets`,
    ...rates(place, ports).map(
      ([way, { bytes, frames }]) => `  30 seconds ${way} rate ${bytes * 8} bits/sec, ${frames} packets/sec`,
    ),
    '  RX',
    `    ${total('rxFrames')} input packets  ${total('rxBytes')} bytes`,
    `    ${total('oversizeDrops')} giants  ${total('crcErrors')} CRC  ${total('bufferDrops') + total('fcoeDrops')} input discard`,
    `    ${total('pausesReceived')} Rx pause`,
    '  TX',
    `    ${total('txFrames')} output packets  ${total('txBytes')} bytes`,
    `    ${total('txTimeouts')} output discard`,
    `    ${total('pausesSent')} Tx pause`,
  ];
}

/** A vfc shares its port's counters, so it shows only FCoE's own rate. */
export function vfcCounterLines(place: Place, each: Interface): string[] {
  const ports = livePorts(place, each);
  const bytesPerSec = (senders: Port[]): number =>
    Math.round(
      senders.reduce((sum, port) => {
        const rate = latest(place, port)?.txMbPerSecByProtocol;
        return sum + (rate ? rate.fcp + rate['nvme-fc'] : 0) * 1e6;
      }, 0),
    );
  const ways = {
    input: bytesPerSec(ports.map((port) => place.world.peer(port))),
    output: bytesPerSec(ports),
  };
  return [
    ...Object.entries(ways).map(
      ([way, bytes]) => `    1 minute ${way} rate ${bytes * 8} bits/sec, ${bytes} bytes/sec`,
    ),
    `    ${totalsOf(place, ports)('fcoeDrops')} discards`,
  ];
}
