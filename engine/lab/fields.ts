import { z } from 'zod';
import { ETHERNET_SPEEDS_GBPS, FC_SPEEDS_GBPS } from '../catalog/model.ts';
import { ALL_PARAMETERS, type ParameterName } from '../catalog/parameters.ts';

export const LIMITS = {
  fileBytes: 50_000_000,
  cabledPorts: 20_000,
  blockBytes: 16 * 2 ** 20,
  outstandingPerWorkload: 65_536,
  outstandingPerLab: 1_000_000,
  /** Of lists and maps within each other. */
  depth: 32,
} as const;
/** Of what is typed or piped at a console in one go. */
export const MOST_SCRIPT_LINES = 200_000;
export const TOO_DEEP = `this is nested too deeply; the limit is ${LIMITS.depth} levels`;

/** Names key plain objects, so those that every object already has are refused. */
export const name = z
  .string()
  .min(1)
  .max(128)
  .regex(/^[^\p{Cc}:]+$/u, 'a name cannot hold a colon or a control character')
  .refine((text) => !(text in Object.prototype), 'this name is reserved; choose another');

export const portId = z.string().regex(/^[^:]+:[^:]+$/, 'write a port as device:port, such as db1:p0');
export const wwn = z
  .string()
  .regex(/^[0-9a-f]{2}(:[0-9a-f]{2}){7}$/i, 'write a WWN as eight hex bytes with colons');
export const percent = z.number().min(0).max(100);
/** Thirds written as 33.33 add up to 99.99. */
export const PERCENT_SLACK = 0.011;
export const vsan = z.int().min(1).max(4093);
export const gbps = z.literal([...FC_SPEEDS_GBPS, ...ETHERNET_SPEEDS_GBPS].sort((a, b) => a - b));
export const meters = z.number().min(0).max(10_000_000);
export const credits = z.int().min(1).max(16_384);
export const mbPerSec = z.number().min(0.001).max(1e6);
export const vlan = z.int().min(1).max(4094);
export const fcProtocol = z.enum(['fcp', 'nvme-fc']);
export const ipProtocol = z.enum(['iscsi', 'nfs', 'smb']);
export const protocol = z.enum([...fcProtocol.options, ...ipProtocol.options]);
/** What an Ethernet switch can give a share of its own. `other` is all that has none. */
export const trafficClass = z.enum(['fcoe', 'iscsi', 'nfs', 'smb', 'lan', 'other']);
export const congestionMode = z.enum(['off', 'monitor', 'conservative', 'moderate', 'aggressive']);
export const pathPolicy = z.enum(['round-robin', 'least-queue', 'fixed', 'most-recently-used']);
export const defaultZone = z.enum(['deny', 'allow']);

export type Protocol = z.infer<typeof protocol>;
export type FcProtocol = z.infer<typeof fcProtocol>;
export type IpProtocol = z.infer<typeof ipProtocol>;
export type TrafficClass = z.infer<typeof trafficClass>;
export type CongestionMode = z.infer<typeof congestionMode>;
export type PathPolicy = z.infer<typeof pathPolicy>;

export function isIpProtocol(name: Protocol): name is IpProtocol {
  return name !== 'fcp' && name !== 'nvme-fc';
}

const blockSize = z.int().min(1).max(LIMITS.blockBytes, 'the limit is 16 MiB (16,777,216 bytes) a block');

/** What a workload sends. Each of these can change while it runs. */
export const workloadSettings = {
  blockBytes: z.union([
    blockSize,
    z
      .array(z.strictObject({ bytes: blockSize, percent }))
      .min(1)
      .max(64),
  ]),
  readPercent: percent,
  randomPercent: percent,
  outstanding: z
    .int()
    .min(1)
    .max(LIMITS.outstandingPerWorkload, 'the limit is 65,536 outstanding I/Os a workload'),
  rateIops: z.number().min(0.001).max(1e9),
};

export const transaction = z.strictObject({
  cpuUs: z.number().min(0).max(1e8),
  reads: z.int().min(0).max(10_000),
  redoBytes: blockSize,
  newOrderPercent: percent.optional(),
});

export const linkSettings = {
  gbps,
  meters,
  credits,
  /** Links that share this name are one trunk or port channel. On Ethernet, one side may be a vPC pair. */
  bundle: name,
  /** The VSANs that an ISL carries; all when absent. */
  vsans: z.array(vsan),
  /** The VLANs that an Ethernet link carries; all when absent. FCoE needs its VSAN's. */
  vlans: z.array(vlan),
};

export const volumeSettings = {
  hosts: z.array(name),
  /** The array node that owns the volume, from 1. */
  node: z.int().min(1).max(2),
  pathPolicy,
  pathIoCount: z.int().min(1).max(1e6),
  /** For the fixed policy: the host port or array port to prefer. */
  preferredPort: portId,
  /** Overrides the hosts' own queue depth for this volume. */
  queueDepth: z.int().min(1).max(65_536),
  /** A thin volume with no space behind it: writes fail. */
  full: z.boolean(),
  /** The array offers it to nobody. */
  offline: z.boolean(),
  /** The array's host groups that it is mapped to, each with its LUN or namespace ID there. */
  groups: z.record(name, z.int().min(0).max(65_535)),
  /** What the array's console calls it. */
  path: z.string().min(1).max(300),
};

export const portSettings = {
  disabled: z.boolean(),
  /** Switch ports. */
  unlicensed: z.boolean(),
  vsan,
  /** Frames for the device on this switch port cross ISLs on a low-priority virtual channel. */
  quarantined: z.boolean(),
  /** The switch slows the credits that it returns to this port's device, to this wire rate or as congestion needs. */
  ingressLimitMbPerSec: z.union([mbPerSec, z.literal('dynamic')]),
  /** Host ports: a fixed ceiling on reads. */
  readLimitMbPerSec: mbPerSec,
  /** Host and array ports: the device empties its receive buffers no faster than this; 0 is not at all. */
  drainMbPerSec: z.number().min(0).max(1e6),
  /** Any port: a bad optic corrupts this share of the frames that the port sends. */
  crcErrorPercent: percent,
  /** Ethernet ports. Either end can turn these off for the link; they are on when absent. */
  pfc: z.boolean(),
  dcbx: z.boolean(),
  /** Off shuts the link's virtual Fibre Channel interface, and leaves Ethernet up. */
  fcoe: z.boolean(),
  /** An adapter that pauses its switch without end. */
  pauseStorm: z.boolean(),
  /** A host's or array's Ethernet port: the VLAN of its IP interface. */
  vlan,
};

export const ethernetSettings = {
  mtu: z.int().min(576).max(9216),
  /** On a switch: each class's guaranteed percentage. Adapters learn them by DCBX. */
  ets: z.strictObject(
    optional(
      Object.fromEntries(trafficClass.options.map((key) => [key, percent])) as Record<
        TrafficClass,
        typeof percent
      >,
    ),
  ),
  /** The class that is always served first. */
  strictPriority: trafficClass,
  qcn: z.boolean(),
  /** The switch with which it forms a vPC pair. */
  vpcPeer: name,
};

/** Plain LAN traffic on one TCP connection. */
export const lanSettings = { mbPerSec, running: z.boolean() };

/** As is customary, a VSAN's FCoE VLAN is 1000 higher, where that fits. */
export function fcoeVlan(ofVsan: number): number {
  return ofVsan + 1000 <= 4094 ? ofVsan + 1000 : ofVsan;
}

export const switchSettings = {
  domain: z.int().min(1).max(239),
  /** The switch segments rather than take another domain ID. */
  insistentDomain: z.boolean(),
  /** An NPV edge switch: no domain and no zoning; it passes logins to its core. */
  npv: z.boolean(),
  /** Whether ports accept more than one login; true when absent. */
  npiv: z.boolean(),
};

export const parameterSettings = Object.fromEntries(
  Object.entries(ALL_PARAMETERS).map(([key, spec]) => [
    key,
    (spec.whole ? z.int() : z.number()).min(spec.min).max(spec.max).describe(`${spec.help} In ${spec.unit}.`),
  ]),
) as Record<ParameterName, z.ZodNumber>;

/** A WWPN, a port (db1:p0), a virtual port (db1:p0/name), an alias, or "domain,port". */
export const zoneMember = z.string().min(1).max(300);

export const zone = z.union([
  z.array(zoneMember),
  z.strictObject({
    members: z.array(zoneMember),
    /** A peer zone: principals reach the members, and neither group reaches its own kind. */
    principals: z.array(zoneMember).optional(),
    /** A smart zone: only initiator-target pairs talk. */
    smart: z.boolean().optional(),
    /** A smart zone's tags, by member. With any tag, they replace the ports' own roles, and no tag means `both`. */
    roles: z.record(zoneMember, z.enum(['init', 'target', 'both'])).optional(),
  }),
]);
export type Zone = z.infer<typeof zone>;

export const alarm = z.strictObject({
  metric: z.enum(['iops', 'mbPerSec', 'completionUs', 'outstanding']),
  when: z.enum(['above', 'below']),
  threshold: z.number().min(0).max(1e12),
  /** Filters; a flow must match all that are given. */
  host: name.optional(),
  volume: name.optional(),
  protocol: protocol.optional(),
});
export type Alarm = z.infer<typeof alarm>;

const PS_PER_UNIT = {
  ns: 10n ** 3n,
  us: 10n ** 6n,
  µs: 10n ** 6n,
  ms: 10n ** 9n,
  s: 10n ** 12n,
  min: 60n * 10n ** 12n,
};
const DURATION = /^\s*(\d{1,15})(?:\.(\d{1,15}))?\s*(ns|us|µs|ms|s|min)\s*$/;
/** The clock is a signed 64-bit count of picoseconds, which holds 106 days. */
const LONGEST_PS = 100n * 86_400n * 10n ** 12n;

/** Picoseconds in a text such as "1.5s", or undefined when it is no duration or is over 100 days. */
export function durationPs(text: string): bigint | undefined {
  const [, whole, fraction = '', unit] = DURATION.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const ps =
    (BigInt(whole + fraction) * PS_PER_UNIT[unit as keyof typeof PS_PER_UNIT]) /
    10n ** BigInt(fraction.length);
  return ps <= LONGEST_PS ? ps : undefined;
}

export const DURATION_HINT =
  'write a time of up to 100 days with its unit, such as 500ms or 2s (ns, us, ms, s, min)';
export const duration = z
  .string(DURATION_HINT)
  .refine((text) => durationPs(text) !== undefined, DURATION_HINT);

type Shape = Record<string, z.ZodType>;

/** Each setting may be left out. */
export function optional<S extends Shape>(shape: S): { [K in keyof S]: z.ZodOptional<S[K]> } {
  return z.object(shape).partial().shape as { [K in keyof S]: z.ZodOptional<S[K]> };
}

/** Each setting may be left out to keep it, or be null to return to its default. */
export function changes<S extends Shape>(shape: S): { [K in keyof S]: z.ZodOptional<z.ZodNullable<S[K]>> } {
  const entries = Object.entries(shape).map(([key, field]) => [key, field.nullable().optional()]);
  return Object.fromEntries(entries) as { [K in keyof S]: z.ZodOptional<z.ZodNullable<S[K]>> };
}
