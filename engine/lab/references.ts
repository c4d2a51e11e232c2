import { CATALOG, type PortSpec, portSpec } from '../catalog/catalog.ts';
import type { DeviceKind, DeviceModel } from '../catalog/model.ts';
import type { Draft } from './check-shape.ts';
import type { Findings, Path } from './findings.ts';
import type { Lab } from './schema.ts';
import { portRanges, shown } from './wording.ts';

export type LabDraft = Draft<Lab>;

export const A_KIND = { host: 'a host', switch: 'a switch', array: 'an array' } as const;
const KINDS = { host: 'hosts', switch: 'switches', array: 'arrays' } as const;
const NOUNS = { volumes: 'volume', vms: 'VM', workloads: 'workload', lan: 'LAN stream' } as const;

export interface KnownPort {
  id: string;
  device: string;
  model: DeviceModel;
  spec: PortSpec;
}

export function own<T>(record: Record<string, T> | undefined, key: string | undefined): T | undefined {
  return record && key !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/**
 * Looks names up in a lab, and reports those that it lacks. Whatever was refused for its shape is
 * undefined here, and is passed over in silence: it has been reported already.
 */
export class References {
  constructor(
    readonly lab: LabDraft,
    readonly findings: Findings,
  ) {}

  modelOf(device: string | undefined): DeviceModel | undefined {
    const id = own(this.lab.devices, device)?.model;
    return id && CATALOG[id];
  }

  device<Kind extends DeviceKind>(
    name: string | undefined,
    path: Path,
    kind?: Kind,
  ): Extract<DeviceModel, { kind: Kind }> | undefined {
    const { devices } = this.lab;
    if (name === undefined || !devices) return undefined;
    const model = this.modelOf(name);
    if (model && (!kind || model.kind === kind)) return model as Extract<DeviceModel, { kind: Kind }>;
    if (!model && Object.hasOwn(devices, name)) return undefined;
    const fitting = (): string[] =>
      Object.keys(devices).filter((other) => !kind || (this.modelOf(other)?.kind ?? kind) === kind);
    const hint = this.findings.hint(name, fitting, kind ? KINDS[kind] : 'devices');
    const cause =
      model && kind
        ? `${shown(name)} is ${A_KIND[model.kind]}, not ${A_KIND[kind]}`
        : `no ${kind ?? 'device'} named ${shown(name)}`;
    this.findings.add(path, cause + hint);
    return undefined;
  }

  port(id: string | undefined, path: Path, kind?: DeviceKind): KnownPort | undefined {
    if (id === undefined) return undefined;
    const [device = '', name = ''] = id.split(':');
    const model = this.device(device, path, kind);
    if (!model) return undefined;
    if (model.ports.includes(name)) return { id, device, model, spec: portSpec(model, name) };
    this.findings.add(path, `no port ${shown(name)} on ${shown(device)}; it has ${portRanges(model.ports)}`);
    return undefined;
  }

  entry<Section extends keyof typeof NOUNS>(
    section: Section,
    name: string | undefined,
    path: Path,
  ): Draft<Lab[Section][string]> | undefined {
    const entries = this.lab[section] as Record<string, Draft<Lab[Section][string]>> | undefined;
    if (name === undefined || !entries) return undefined;
    if (Object.hasOwn(entries, name)) return entries[name];
    const hint = this.findings.hint(name, () => Object.keys(entries), `${NOUNS[section]}s`);
    this.findings.add(path, `no ${NOUNS[section]} named ${shown(name)}${hint}`);
    return undefined;
  }

  /** Only the NX-OS family has VSANs; every other switch is one fabric, which counts as VSAN 1. */
  vsan(vsan: number | undefined, device: string, path: Path): boolean {
    const model = this.modelOf(device);
    if (vsan === undefined || vsan === 1 || model?.kind !== 'switch' || model.family === 'nxos') return true;
    const cause = `${shown(device)} (${model.title}) has no VSANs`;
    this.findings.add(path, `${cause}; remove VSAN ${vsan}, or use a Cisco MDS model`);
    return false;
  }
}
