import type { ArrayParameter, HostParameter, SwitchParameter } from './parameters.ts';

export const FC_SPEEDS_GBPS = [4, 8, 16, 32, 64] as const;
export type Gbps = (typeof FC_SPEEDS_GBPS)[number];

/** Where a figure comes from. An ideal model's figures are true by definition. */
export type Basis = 'published' | 'fitted' | 'assumed' | 'ideal';

export interface Figure {
  value: number;
  basis: Basis;
  source?: string;
}

export const published = (value: number, source: string): Figure => ({ value, basis: 'published', source });
export const fitted = (value: number, source: string): Figure => ({ value, basis: 'fitted', source });
export const assumed = (value: number): Figure => ({ value, basis: 'assumed' });
export const ideal = (value: number): Figure => ({ value, basis: 'ideal' });

interface ModelBase {
  title: string;
  summary: string;
  ports: readonly string[];
  /** Speeds that the ports' optics can run. */
  speedsGbps: readonly Gbps[];
  /** An ideal port runs at any speed, and two of them settle on 32G. */
  ideal: boolean;
  /** The IEEE company prefix of derived WWNs, as six hex digits. */
  oui: string;
}

export interface HostModel extends ModelBase {
  kind: 'host';
  hypervisor: boolean;
  portsPerAdapter: number;
  parameters: Record<HostParameter, Figure>;
}

export interface ArrayModel extends ModelBase {
  kind: 'array';
  /** Ports divide evenly among the nodes, in order. */
  nodes: number;
  /** What a path through the node that does not own the volume is good for. */
  partnerPaths: { fcp: PartnerAccess; 'nvme-fc': PartnerAccess };
  /** Targets are NPIV logins, one for each protocol, and not the physical port. */
  lifs: boolean;
  parameters: Record<ArrayParameter, Figure>;
}

export type PartnerAccess = 'optimized' | 'non-optimized' | 'inaccessible';

export interface SwitchModel extends ModelBase {
  kind: 'switch';
  /** Decides zone-merge rules, FSPF costs, how links bundle and whether there are VSANs. */
  family: 'fos' | 'nxos';
  cutThrough: boolean;
  /** Data virtual channels on an ISL, which divide its credits. */
  dataChannels: number;
  parameters: Record<SwitchParameter, Figure>;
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
