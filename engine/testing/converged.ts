import { ARRAY, HOST, start } from './bench.ts';

/** Mixed sizes, so that exchanges never finish together and leave the wire idle. */
export const BULK = {
  blockBytes: [
    { bytes: 2 ** 18, percent: 50 },
    { bytes: 3 * 2 ** 17, percent: 50 },
  ],
  randomPercent: 0,
  outstanding: 24,
};

/** Payload MB/s on a link, from the frame formats. */
export const fcoeMbPerSec = (gbps) => (gbps * 125 * 2048) / 2136;
export const tcpMbPerSec = (gbps, mtu) => (gbps * 125 * (mtu - 40)) / (mtu + 38);

/**
 * Hosts and arrays on one converged switch `s`, each by its port p0 to the next free port. Each of `loads` is
 * [host, array, protocol, settings]; its workload and volume are named after the three.
 */
export function converged(
  loads,
  { gbps = 10, mtu = 1500, model = 'ideal-converged-switch', sw = {}, ends = {}, ...rest } = {},
) {
  const names = [...new Set([...loads.map(([host]) => host), ...loads.map(([, array]) => array)])];
  const isHost = (name) => loads.some(([host]) => host === name);
  const entries = (make) =>
    Object.fromEntries(
      loads.map((load) => [load.slice(0, 3).join('-'), make(load, load.slice(0, 3).join('-'))]),
    );
  return {
    devices: {
      s: { model, mtu, ...sw },
      ...Object.fromEntries(
        names.map((name) => [name, { ...(isHost(name) ? HOST : ARRAY), mtu, ...ends[name] }]),
      ),
    },
    links: names.map((name, index) => ({ ends: [`${name}:p0`, `s:e1/${index + 1}`], gbps })),
    zones: { z: names.map((name) => `${name}:p0`) },
    volumes: entries(([host, array, protocol]) => ({ array, protocol, gib: 10, hosts: [host] })),
    workloads: entries(([host, , , settings = BULK], volume) => ({ host, volume, ...settings })),
    ...rest,
  };
}

export const startConverged = (loads, options) => start(converged(loads, options));
export const sumOver = ({ ports }, counter) =>
  Object.values(ports).reduce((sum, port) => sum + port[counter], 0);
