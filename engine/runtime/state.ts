// The TypeScript half of a simulation's state. It is plain data, so a checkpoint can clone it. Objects
// point only "down" (path, session, N_Port, port, device) and name the rest, which keeps the graph shallow.

import type { PortSpec } from '../catalog/catalog.ts';
import type { ArrayModel, Gbps, HostModel, Medium, SwitchModel } from '../catalog/model.ts';
import type { ArrayParameter, HostParameter, SwitchParameter } from '../catalog/parameters.ts';
import type { Throttle } from '../congestion/throttle.ts';
import type { ConsoleOutput, ConsoleSession } from '../console/session.ts';
import type { Dialogue, Message } from '../fabric/messages.ts';
import type { Conflict, Outage } from '../fabric/outage.ts';
import type { Action } from '../lab/actions.ts';
import type { Protocol } from '../lab/fields.ts';
import type { Lab } from '../lab/schema.ts';
import type { ZoneDatabase } from '../lab/zone-database.ts';
import type { OfferedVolume } from '../storage/access.ts';
import type { Progress } from '../training/progress.ts';
import type { Exercise } from '../training/schema.ts';
import type { KeptEvent } from './event-facts.ts';
import type { Figures, PortState } from './figures.ts';
import type * as wasm from './generated/bindings.ts';
import type { Ref } from './heap.ts';
import type { Meter } from './meters.ts';
import type { Tally } from './tally.ts';
import type { UndoStep } from './undo.ts';
import type { Alert, FpinRecord, MigrationView, PathState } from './view.ts';

interface DeviceBase {
  name: string;
  /** Ids of the cabled ports. */
  ports: string[];
}

export interface Host extends DeviceBase {
  kind: 'host';
  model: HostModel;
  values: Record<HostParameter, number>;
  ref: Ref<wasm.Host>;
}

export interface StorageArray extends DeviceBase {
  kind: 'array';
  model: ArrayModel;
  values: Record<ArrayParameter, number>;
  ref: Ref<wasm.StorageArray>;
  nodes: Ref<wasm.ArrayNode>[];
  volumes: string[];
  /** The node whose volumes are changing hands, and the timer that ends it. */
  moving?: { node: number; timer: number };
}

export interface Switch extends DeviceBase {
  kind: 'switch';
  model: SwitchModel;
  values: Record<SwitchParameter, number>;
  ref: Ref<wasm.Switch>;
  defaultDomainId: number;
  /** The key of its domain in VSAN 1, which is looked up for every login and session. */
  defaultDomainKey: string;
  egressCount: number;
  /** The egresses of its trunks and port channels. */
  bundles: Map<string, Ref<wasm.Egress>>;
  /** Each set of equal-cost ways that its routes have used. Destinations share them. */
  wayLists: Map<string, Ref<wasm.List>>;
}

export type Device = Host | StorageArray | Switch;

export interface Port {
  id: string;
  name: string;
  /** Its place among the model's ports. */
  index: number;
  device: Device;
  spec: PortSpec;
  ref: Ref<wasm.Port>;
  peer: string;
  link: number;
  state: PortState;
  /** While it is not online. */
  outage?: Outage;
  txCredits: number;
  nPorts: string[];
  /** The IP interfaces whose first port it is. */
  interfaces: string[];
  /** A switch port's own egress, and what routes name: that, or its bundle's. */
  egress?: Ref<wasm.Egress>;
  way?: Ref<wasm.Egress>;
  /** An HBA's limit on reads, or a switch port's dynamic limit on ingress. */
  throttle?: Throttle;
  /** The rate that such a limit would govern, over the last poll. */
  achievedMbPerSec: number;
  /** A switch port whose device has oversubscribed it is watched more closely until then. */
  probationEndsUs: number;
  fpinsReceived: number;
  fpinLoggedUs: Map<string, number>;
  /** Polls in a row that found it without credit. */
  creditlessPolls: number;
}

export interface Link {
  index: number;
  ends: [Port, Port];
  medium: Medium;
  /** It is Fibre Channel, or both its ends can do FCoE. */
  carriesFc: boolean;
  /** Spanning tree uses it in no VLAN. */
  blocked: boolean;
  phase: 'down' | 'training' | 'up';
  /** Rises each time it goes down. */
  epoch: number;
  /** The settings that it came up with. A change makes it train again. */
  trainedWith: string;
  /** The settings that its ports and their addresses were made with. A change makes it anew. */
  builtAs: string;
  gbps?: Gbps;
  dataChannels: number;
  /** For an ISL: the VSANs whose fabrics it joins, and why it does not join the others. */
  joined: Set<number>;
  segmented: Map<number, Outage<Conflict>>;
  bundle?: { key: string; name: string; kind: 'trunk' | 'port-channel' | 'vpc' };
}

/** A switch's part in one VSAN. */
export interface Domain {
  key: string;
  switch: Switch;
  vsan: number;
  /** Its column in every routing table. */
  index: number;
  id: number;
  zoning: ZoneDatabase;
  fabric: string;
  /** By destination's index: the ports of the equal-cost ways there. */
  nextPorts: Map<number, string[]>;
}

export interface Fabric {
  /** The key of its principal domain, which is the first. */
  id: string;
  domains: Domain[];
}

/** A Fibre Channel address or, with `ip`, an IP interface: an end of a path. */
export interface NPort {
  id: string;
  port: Port;
  /** Its port, or its port channel's members. */
  members: Port[];
  ip?: { vnic?: string; routeIndex: number; up: boolean; reachableFrom: Set<string> };
  ref: Ref<wasm.NPort>;
  role: 'initiator' | 'target';
  protocols: Protocol[];
  virtual: boolean;
  wwpn: string;
  wwnn: string;
  /** Rises at each logout. */
  epoch: number;
  /** Behind NPV switches, the ports that its login goes up, nearest first. */
  uplinks: Port[];
  login?: { domain: Domain; fcid: string; registered: boolean; wantsFpins: boolean };
  /** The last byte of its FCID, which it keeps across logins. */
  addressByte?: number;
  /** What an RSCN calls it once it has logged out. */
  lastFcid?: string;
  dialogue: Dialogue;
  /** The target logins that the name server last told it of, by protocol. */
  told: Map<Protocol, string[]>;
  sessions: string[];
}

/** An initiator's login to a target. */
export interface Session {
  id: string;
  initiator: NPort;
  target: NPort;
  toTarget: Ref<wasm.Flow>;
  toInitiator: Ref<wasm.Flow>;
  /** The target's epoch when the session opened; absent while it is closed. */
  targetEpoch?: number;
  protocols: Set<Protocol>;
  /** Over TCP: since when the target has been out of reach. */
  unreachableUs?: number;
  dialogue: Dialogue;
  /** What the target last reported, by protocol. */
  told: Map<Protocol, OfferedVolume[]>;
  paths: string[];
  /** LUNs mapped since the login, which the host will not see until it rescans. */
  unscanned: Set<string>;
}

export interface Volume {
  name: string;
  array: StorageArray;
  protocol: Protocol;
  ref: Ref<wasm.Volume>;
  defaultNode: number;
  /** Its place among its array's LUNs, or among its namespaces. */
  ordinal: number;
  /** Rises along its array's `volumes`. */
  rank: number;
}

export interface Disk {
  id: string;
  host: Host;
  volume: Volume;
  ref: Ref<wasm.Disk>;
  paths: string[];
  /** The one path in use under the fixed and most-recently-used policies. */
  current?: string;
  allPathsDownTimer?: number;
  /** How often it has been left with no live path. A takeover's pause does not count. */
  outages: number;
  /** Workloads that may issue to it. */
  users: Ref<wasm.Workload>[];
}

export interface Path {
  id: string;
  session: Session;
  disk: Disk;
  ref: Ref<wasm.Path>;
  /** As the host believes it to be. */
  state: PathState;
  /** It died because the array stopped offering the volume. */
  unmapped: boolean;
  recallTimer?: number;
}

export interface Workload {
  name: string;
  ref: Ref<wasm.Workload>;
  builtAs: string;
  /** Its counters when they were last collected. */
  collected: Tally;
  idleReason?: string;
}

export interface LanStream {
  name: string;
  from: NPort;
  to: NPort;
  flow: Ref<wasm.Flow>;
  source: Ref<wasm.LanSource>;
  connected: boolean;
}

export interface Migration {
  view: MigrationView;
  byUser: boolean;
  during: Tally;
  after?: Tally;
}

export interface Vm {
  name: string;
  ref: Ref<wasm.Vm>;
  workloads: string[];
  /** Its workloads together, over each of the last few samples; the last is still open. */
  recent: Tally[];
  migration?: Migration;
}

/** Who asked for an action: the user or the lab's timeline, and at which device's console if at any. */
export interface Origin {
  byUser: boolean;
  console?: string;
  redoing?: boolean;
}

export type Timer =
  | { kind: 'poll' }
  | { kind: 'timeline'; action: Action }
  | { kind: 'links-trained'; links: { link: Link; epoch: number }[] }
  | { kind: 'console'; device: string }
  | { kind: 'later'; action: Action; origin: Origin }
  | { kind: 'review' }
  | { kind: 'no-reply'; nPort: string; session?: string }
  | { kind: 'recall'; path: string }
  | { kind: 'all-paths-down'; disk: string }
  | { kind: 'node-moved'; array: string };

/** A condition that the monitor has seen lately, whether or not it has become an alert. */
export interface Watch {
  seenPolls: number;
  quietPolls: number;
  alert?: Alert;
}

export interface LoggedAction {
  atPs: bigint;
  action: Action;
}

/** An exercise as it stood at power-on: editing it takes effect at the next. */
export interface Lesson {
  lab: Lab;
  exercise: Exercise;
  progress: Progress;
}

export interface State {
  lab: Lab;
  /** The lab as opened, with the user's changes but not the timeline's. */
  authored: Lab;
  /** The lab that the engine was last brought into line with. */
  synced?: Lab;
  /** Set by the user's first change to zoning or cabling: how both stood before it. */
  zoningBefore?: string;
  /** The user's changes so far, and when anything last changed that the fabric must settle from. */
  edits: number;
  lastChangeUs: number;
  log: LoggedAction[];
  undo: UndoStep[];
  redo: UndoStep[];
  consoles: Map<string, ConsoleSession>;
  consoleOutput: ConsoleOutput[];
  lastSample?: Figures;
  lesson?: Lesson;
  seed: number;
  revision: number;
  nextId: number;
  timers: Map<number, Timer>;
  messages: Map<number, Message>;
  reviewDue: boolean;
  recheckTimer?: number;

  devices: Map<string, Device>;
  ports: Map<string, Port>;
  links: Link[];
  domains: Map<string, Domain>;
  fabrics: Map<string, Fabric>;
  nPorts: Map<string, NPort>;
  sessions: Map<string, Session>;
  volumes: Map<string, Volume>;
  disks: Map<string, Disk>;
  paths: Map<string, Path>;
  workloads: Map<string, Workload>;
  vms: Map<string, Vm>;
  lan: Map<string, LanStream>;
  /** Columns of the routing tables in use. */
  routeIndexes: number;
  migrations: MigrationView[];

  events: KeptEvent[];
  droppedEvents: number;
  meters: { sample: Meter; window: Meter };
  collectedPs: bigint;
  samples: Figures[];
  /** Counter values at the last poll, for those that only the monitor reads. */
  polled: Map<string | number, number>;
  /** When each kind of recurring I/O trouble was last logged. */
  troubleLoggedUs: Map<string, number>;
  watches: Map<string, Watch>;
  alerts: Alert[];
  fpins: FpinRecord[];
}
