import type { ArrayParameter, EthernetParameter, HostParameter, SwitchParameter } from './parameters.ts';

export const FC_SPEEDS_GBPS = [4, 8, 16, 32, 64] as const;
export const ETHERNET_SPEEDS_GBPS = [1, 10, 25, 40, 100] as const;
export type Gbps = (typeof FC_SPEEDS_GBPS)[number] | (typeof ETHERNET_SPEEDS_GBPS)[number];
export type Medium = 'fc' | 'ethernet';

/** Where a figure comes from. An ideal model's figures are true by definition. */
export type Basis = 'published' | 'fitted' | 'assumed' | 'ideal';

export interface Figure {
  value: number;
  basis: Basis;
  source?: string;
}

export const published = (value: number, source: string): Figure => ({ value, basis: 'published', source });
const fitted = (value: number, source: string): Figure => ({ value, basis: 'fitted', source });
/** Several figures from the calibration, fitted to the same claims. */
export function fittedAll<Name extends string>(
  values: Record<Name, number>,
  source: string,
): Record<Name, Figure> {
  const entries = Object.entries<number>(values).map(([name, value]) => [name, fitted(value, source)]);
  return Object.fromEntries(entries) as Record<Name, Figure>;
}
export const assumed = (value: number): Figure => ({ value, basis: 'assumed' });
export const ideal = (value: number): Figure => ({ value, basis: 'ideal' });

export interface EthernetPorts {
  ports: readonly string[];
  speedsGbps: readonly Gbps[];
  fcoe: boolean;
  /** They are Fibre Channel ports when cabled to one. */
  alsoFc?: boolean;
}

/** A model without Ethernet ports has no use for the parameters that concern them. */
type Figures<Name extends string> = Record<Exclude<Name, EthernetParameter>, Figure> &
  Partial<Record<Extract<Name, EthernetParameter>, Figure>>;

interface ModelBase {
  title: string;
  summary: string;
  ports: readonly string[];
  /** Speeds that the Fibre Channel ports' optics can run. */
  speedsGbps: readonly Gbps[];
  /** Which of `ports` are Ethernet. The rest are Fibre Channel. */
  ethernet?: EthernetPorts[];
  /** An ideal port runs at any speed, and two of them settle on 32G, or on 10G Ethernet. */
  ideal: boolean;
  /** The IEEE company prefix of derived WWNs, as six hex digits. */
  oui: string;
}

export interface HostModel extends ModelBase {
  kind: 'host';
  /** It decides the console, and an array's name for the host's type. */
  os: 'linux' | 'vmware' | 'windows';
  hypervisor: boolean;
  portsPerAdapter: number;
  parameters: Figures<HostParameter>;
}

export interface ArrayModel extends ModelBase {
  kind: 'array';
  /** It decides the console, and what its volumes call themselves. */
  family: 'ideal' | 'ontap' | 'flashsystem';
  /** Ports divide evenly among the nodes, in order. */
  nodes: number;
  /** What a path through the node that does not own the volume is good for. IP protocols go by FCP's. */
  partnerPaths: { fcp: PartnerAccess; 'nvme-fc': PartnerAccess };
  /** Targets are NPIV logins, one for each protocol, and not the physical port. */
  lifs: boolean;
  parameters: Figures<ArrayParameter>;
}

export type PartnerAccess = 'optimized' | 'non-optimized' | 'inaccessible';

export interface SwitchModel extends ModelBase {
  kind: 'switch';
  /** Decides zone-merge rules, FSPF costs, how links bundle and whether there are VSANs. */
  family: 'fos' | 'nxos';
  /**
   * When it is not a full Fibre Channel switch or forwarder: a `bridge` is Ethernet only; an `interconnect`
   * starts in NPV mode; an `extender` is a remote line card, which passes every login to its parent.
   */
  role?: 'bridge' | 'interconnect' | 'extender';
  cutThrough: boolean;
  /** Data virtual channels on an ISL, which divide its credits. */
  dataChannels: number;
  parameters: Figures<SwitchParameter>;
}

export type DeviceModel = HostModel | ArrayModel | SwitchModel;
export type DeviceKind = DeviceModel['kind'];

export function numberedPorts(prefix: string, first: number, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}${first + index}`);
}

/** An optic runs at its own speed and the two below. */
export function opticSpeeds(topGbps: Gbps): Gbps[] {
  return FC_SPEEDS_GBPS.filter((gbps) => gbps <= topGbps && gbps * 4 >= topGbps);
}

/** An ideal host's or array's ports, which are whatever they are cabled to. */
export const IDEAL_PORTS = {
  ports: numberedPorts('p', 0, 8),
  speedsGbps: FC_SPEEDS_GBPS,
  ethernet: [{ ports: numberedPorts('p', 0, 8), speedsGbps: ETHERNET_SPEEDS_GBPS, fcoe: true, alsoFc: true }],
};

export const IDEAL_IP = {
  iscsiCpuUs: ideal(0),
  nfsCpuUs: ideal(0),
  smbCpuUs: ideal(0),
  packetCpuNs: ideal(0),
  copyCpuNsPerKib: ideal(0),
  tcpWindowKib: ideal(4096),
};
