import type { Lab, PortSettings } from '../lab/schema.ts';
import type { ZoneAccess } from '../lab/zone-access.ts';
import type { Wiring } from './build-view.ts';
import type { Core } from './core.ts';
import type { Fact } from './event-facts.ts';
import type { EventKind, LabEvent } from './figures.ts';
import type { Random } from './generated/bindings.ts';
import { hash64 } from './hash.ts';
import type { Ref } from './heap.ts';
import type { Device, Link, Port, State, Timer } from './state.ts';
import { usFromPs } from './units.ts';

const NO_SETTINGS: PortSettings = {};
const KEPT_EVENTS = 200_000;

/** For names that validation has already checked. */
export function need<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('The simulation refers to something that does not exist.');
  return value;
}

/** A tap. It only looks, and is no part of the state. */
export interface Watcher {
  /** It is given this world, which may be at another time than its last. */
  enter(world: World): void;
  collect(world: World): void;
}

/** A simulation's two halves, and the few services that every part of the control plane uses. */
export class World {
  /** By fabric. Derived from the state, and dropped when zoning or topology changes. */
  readonly zoneAccess = new Map<string, ZoneAccess>();
  /** The slow-changing part of the view, kept until the next `touch`. */
  wiring?: Wiring;
  watcher?: Watcher;
  /** Most ports have no settings, and a map is far quicker than an object to say so. */
  private portSettings?: { of: Lab['ports']; byId: Map<string, PortSettings> };

  constructor(
    readonly core: Core,
    readonly state: State,
  ) {}

  get nowPs(): bigint {
    return this.core.call.nowPs();
  }

  get nowUs(): number {
    return usFromPs(this.nowPs);
  }

  newId(): number {
    return this.state.nextId++;
  }

  setTimerAt(atPs: bigint, timer: Timer): number {
    const id = this.newId();
    this.state.timers.set(id, timer);
    this.core.call.setTimer(atPs, id);
    return id;
  }

  setTimer(delayPs: number, timer: Timer): number {
    return this.setTimerAt(this.nowPs + BigInt(Math.round(delayPs)), timer);
  }

  cancelTimer(id: number | undefined): void {
    if (id !== undefined) this.state.timers.delete(id);
  }

  /** Gives a stream its own draws, so that adding a device or workload leaves the others' alone. */
  seed(random: Ref<Random>, name: string): void {
    this.core.call.seedRandom(random, hash64(`${this.state.seed} ${name}`));
  }

  /** Call when the view would differ. */
  touch(): void {
    this.state.revision++;
    this.wiring = undefined;
  }

  /** In its place, for a change only to ports, workloads, alerts, FPINs or migrations, which may come at every poll. */
  touchReadings(): void {
    this.state.revision++;
  }

  log(
    kind: EventKind,
    subject: string,
    text: string,
    severity: LabEvent['severity'] = 'info',
    fact?: Fact,
  ): void {
    const { events } = this.state;
    if (events.length >= KEPT_EVENTS) this.state.droppedEvents += events.splice(0, KEPT_EVENTS / 10).length;
    events.push({ atUs: this.nowUs, kind, subject, text, severity, fact });
    this.touch();
  }

  device<Kind extends Device['kind']>(name: string, kind: Kind): Extract<Device, { kind: Kind }> {
    const device = this.state.devices.get(name);
    return need(device?.kind === kind ? device : undefined) as Extract<Device, { kind: Kind }>;
  }

  port(id: string): Port {
    return need(this.state.ports.get(id));
  }

  peer(port: Port): Port {
    // Quicker than by name. The link's place is out of date only in the middle of an edit.
    const ends = this.state.links[port.link]?.ends;
    if (ends?.[0] === port) return ends[1];
    return ends?.[1] === port ? ends[0] : this.port(port.peer);
  }

  link(port: Port): Link {
    return need(this.state.links[port.link]);
  }

  settings(port: Port): PortSettings {
    const { ports } = this.state.lab;
    if (this.portSettings?.of !== ports)
      this.portSettings = { of: ports, byId: new Map(Object.entries(ports)) };
    return this.portSettings.byId.get(port.id) ?? NO_SETTINGS;
  }

  isNpv(device: Device): boolean {
    if (device.kind !== 'switch') return false;
    const { role } = device.model;
    return role === 'extender' || (this.state.lab.devices[device.name]?.npv ?? role === 'interconnect');
  }

  /** It has a domain and a zone database. */
  isFullSwitch(device: Device): boolean {
    return device.kind === 'switch' && device.model.role !== 'bridge' && !this.isNpv(device);
  }

  /** How far a counter has risen since the monitor last asked. */
  rise(key: string | number, value: number): number {
    const before = this.state.polled.get(key) ?? 0;
    if (value !== before) this.state.polled.set(key, value);
    // A counter falls only when its owner has been made anew.
    return value < before ? value : value - before;
  }
}
