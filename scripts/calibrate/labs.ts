import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { labsFolder } from '../../app/launcher/paths.ts';
import type { ModelId } from '../../engine/catalog/catalog.ts';
import type { FITTED } from '../../engine/catalog/fitted.ts';
import { readLab } from '../../engine/lab/read.ts';
import type { Lab } from '../../engine/lab/schema.ts';

export type Fit = typeof FITTED;

const FITTED_BY_MODEL: Partial<Record<ModelId, keyof Fit>> = {
  'linux-host': 'linux',
  'cisco-ucs-b200-m5': 'linux',
  'cisco-ucs-c220-m5': 'linux',
  'esxi-host': 'esxi',
  'windows-host': 'windows',
  'netapp-aff-a700s': 'affA700s',
  'netapp-aff-a800': 'affA800',
  'ibm-flashsystem-9200': 'flashSystem9200',
};

export function labFile(name: string): string {
  return join(labsFolder(), `${name}.lab.yaml`);
}

/** A bundled lab, with trial values in place of the catalog's fitted ones. */
export function labWith(name: string, fit: Fit): Lab {
  const lab = readLab(readFileSync(labFile(name)), name);
  const devices = Object.entries(lab.devices).map(([key, device]) => {
    const group = FITTED_BY_MODEL[device.model];
    return [key, { ...device, ...(group && fit[group]) }];
  });
  return { ...lab, devices: Object.fromEntries(devices) };
}
