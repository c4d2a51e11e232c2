import type { Lab } from '../lab/schema.ts';
import type { Meter } from './meters.ts';
import type { State } from './state.ts';

export function initialState(lab: Lab, seed: number): State {
  const meter = (): Meter => ({ sincePs: 0n, counters: new Map(), tallies: new Map() });
  return {
    lab,
    authored: lab,
    edits: 0,
    lastChangeUs: 0,
    log: [],
    undo: [],
    redo: [],
    consoles: new Map(),
    consoleOutput: [],
    seed,
    revision: 0,
    nextId: 1,
    timers: new Map(),
    messages: new Map(),
    reviewDue: false,
    devices: new Map(),
    ports: new Map(),
    links: [],
    domains: new Map(),
    fabrics: new Map(),
    nPorts: new Map(),
    sessions: new Map(),
    volumes: new Map(),
    disks: new Map(),
    paths: new Map(),
    workloads: new Map(),
    vms: new Map(),
    lan: new Map(),
    routeIndexes: 0,
    migrations: [],
    events: [],
    droppedEvents: 0,
    meters: { sample: meter(), window: meter() },
    collectedPs: 0n,
    samples: [],
    polled: new Map(),
    troubleLoggedUs: new Map(),
    watches: new Map(),
    alerts: [],
    fpins: [],
  };
}
