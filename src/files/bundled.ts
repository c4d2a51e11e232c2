import { bundledLabs } from 'virtual:bundled-labs';
import { readLab } from '../../engine/lab/read.ts';
import type { LabSource } from '../state/document.ts';
import { devicesOfKind } from '../state/lookups.ts';

export interface BundledLab extends LabSource {
  id: string;
}

let parsed: BundledLab[] | undefined;

/** Simplest first, which is a fair order to learn them in. */
export function listBundledLabs(): BundledLab[] {
  const switches = ({ lab }: LabSource): number => devicesOfKind(lab, 'switch').length;
  const size = ({ lab }: LabSource): number => Object.keys(lab.devices).length + lab.links.length;
  parsed ??= bundledLabs
    .map(({ id, text }) => ({ id, text, fileName: `${id}.lab.yaml`, lab: readLab(text, `${id}.lab.yaml`) }))
    .sort((a, b) => switches(a) - switches(b) || size(a) - size(b));
  return parsed;
}
