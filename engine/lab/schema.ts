import { z } from 'zod';
import { MODEL_IDS } from '../catalog/catalog.ts';
import { storySchema } from '../story/schema.ts';
import { exerciseSchema } from '../training/schema.ts';
import { timedActionSchema } from './actions.ts';
import * as f from './fields.ts';
import { zones, zoning } from './zoning-schema.ts';

export const FORMAT_VERSION = 1;

export const WORKLOAD_DEFAULTS = {
  blockBytes: 4096,
  readPercent: 100,
  randomPercent: 100,
  outstanding: 1,
} as const;
export const DEFAULT_METERS = 10;
export const DEFAULT_VSAN = 1;
export const DEFAULT_VLAN = 1;
export const DEFAULT_MTU = 1500;
export const DEFAULT_ETS = { fcoe: 50, other: 50 } as const;

const configKey = z
  .string()
  .min(1)
  .max(400)
  .refine((key) => !(key in Object.prototype), 'this name is reserved; choose another');

/** An igroup or an NVMe subsystem. */
const hostGroup = z.strictObject({
  protocol: z.enum(['fcp', 'iscsi', 'mixed', 'nvme']).optional(),
  os: z.string().max(40).optional(),
  /** WWPNs, IQNs, NQNs or ports. */
  initiators: z.array(z.string().min(1).max(300)),
});

const device = z.strictObject({
  model: z.enum(MODEL_IDS),
  position: z.tuple([z.number(), z.number()]).optional(),
  /** The text that its WWNs, NQN and IQN derive from; its name when absent. */
  serial: z.string().min(1).max(200).optional(),
  /** Console settings that have no effect on traffic. */
  config: z.record(configKey, z.string().max(4000)).optional(),
  hostGroups: z.record(f.name, hostGroup).optional(),
  /** The array ports that a host has been logged out of. */
  disconnected: z
    .strictObject(f.optional({ 'nvme-fc': z.array(f.portId), iscsi: z.array(f.portId) }))
    .optional(),
  /** Whether a host's driver speaks NVMe; true when absent. */
  nvme: z.boolean().optional(),
  /** A switch that has failed. */
  failed: z.boolean().optional(),
  /** The array node that has been taken over, from 1. */
  failedNode: f.volumeSettings.node.optional(),
  ...f.optional(f.switchSettings),
  ...f.optional(f.ethernetSettings),
  ...f.optional(f.parameterSettings),
});

const link = z.strictObject({
  ends: z.tuple([f.portId, f.portId]),
  ...f.optional(f.linkSettings),
  /** The cable is pulled. */
  down: z.boolean().optional(),
});

const port = z.strictObject({
  ...f.optional(f.portSettings),
  congestionMode: f.congestionMode.optional(),
  /** The host port's adapter has failed. */
  failed: z.boolean().optional(),
  wwpn: f.wwn.optional(),
  /** NPIV logins (vHBAs, LIFs). They carry the port's I/O in its place. */
  virtualPorts: z
    .record(f.name, z.strictObject({ protocol: f.fcProtocol.optional(), wwpn: f.wwn.optional() }))
    .optional(),
  /** IP interfaces on an Ethernet port, in place of its own. */
  vnics: z
    .record(f.name, z.strictObject({ vlan: f.vlan.optional(), protocol: f.ipProtocol.optional() }))
    .refine((vnics) => Object.keys(vnics).length > 0, 'name at least one vNIC, or leave vnics out')
    .optional(),
});

const gib = z.number().min(0.001).max(1_000_000);

const volume = z.strictObject({ array: f.name, protocol: f.protocol, gib, ...f.optional(f.volumeSettings) });

const vm = z.strictObject({ host: f.name, datastore: f.name, diskGib: gib });

const workload = z.strictObject({
  host: f.name.optional(),
  volume: f.name.optional(),
  vm: f.name.optional(),
  ...f.optional(f.workloadSettings),
  /** Makes it a database: `outstanding` users, each running transactions whose table I/O is the workload's mix. */
  transaction: f.transaction.optional(),
  running: z.boolean().optional(),
});

const lanTraffic = z.strictObject({ from: f.portId, to: f.portId, ...f.optional(f.lanSettings) });

const note = z.strictObject({ text: z.string().max(4000), position: z.tuple([z.number(), z.number()]) });

export const labSchema = z.strictObject({
  fabriclab: z.literal(FORMAT_VERSION),
  name: z.string().min(1).max(200).default('Untitled lab'),
  description: z.string().max(4000).optional(),
  /** Things to try, shown beside the lab. */
  guide: z.array(z.strictObject({ title: z.string().max(200), text: z.string().max(4000) })).optional(),
  seed: z.int().min(0).default(1),
  devices: z.record(f.name, device).default({}),
  links: z.array(link).default([]),
  ports: z.record(f.portId, port).default({}),
  zones: zones.default({}),
  zoning: z.array(zoning).default([]),
  volumes: z.record(f.name, volume).default({}),
  vms: z.record(f.name, vm).default({}),
  workloads: z.record(f.name, workload).default({}),
  lan: z.record(f.name, lanTraffic).default({}),
  alarms: z.record(f.name, f.alarm).default({}),
  /** Shown on the topology. */
  notes: z.record(f.name, note).default({}),
  timeline: z.array(timedActionSchema).default([]),
  story: storySchema.optional(),
  exercise: exerciseSchema.optional(),
});

export type Lab = z.infer<typeof labSchema>;

export type Device = z.infer<typeof device>;
export type Link = z.infer<typeof link>;
export type PortSettings = z.infer<typeof port>;
export type ZoningEntry = z.infer<typeof zoning>;
export type Volume = z.infer<typeof volume>;
export type Workload = z.infer<typeof workload>;
