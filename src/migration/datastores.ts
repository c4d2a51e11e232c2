import type { Protocol } from '../../engine/lab/fields.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { isMigrating } from '../../engine/storage/migration-state.ts';

export const GIB_BYTES = 2 ** 30;

export interface Datastore {
  name: string;
  array: string;
  protocol: Protocol;
  capacityGib: number;
  freeGib: number;
  /** From the VM's host, and able to carry I/O. */
  paths: number;
  current: boolean;
  /** ESXi mounts no SMB share. */
  supported: boolean;
}

/** Every volume as a place for one VM: its present one first, then those that its host can reach. */
export function datastoresFor({ lab, paths, migrations }: LabView, vmName: string): Datastore[] {
  const vm = lab.vms[vmName];
  const usedGib = new Map<string, number>();
  const use = (volume: string, gib: number): unknown => usedGib.set(volume, (usedGib.get(volume) ?? 0) + gib);
  for (const { datastore, diskGib } of Object.values(lab.vms)) use(datastore, diskGib);
  for (const { to, totalBytes } of migrations.filter(isMigrating)) use(to, totalBytes / GIB_BYTES);
  const usable = paths.filter(
    ({ host, state }) => host === vm?.host && (state === 'optimized' || state === 'non-optimized'),
  );
  const rank = ({ current, supported, paths: count }: Datastore): number =>
    current ? 0 : !supported ? 3 : count > 0 ? 1 : 2;
  return Object.entries(lab.volumes)
    .map(([name, { array, protocol, gib }]) => ({
      name,
      array,
      protocol,
      capacityGib: gib,
      freeGib: Math.max(0, gib - (usedGib.get(name) ?? 0)),
      paths: usable.filter(({ volume }) => volume === name).length,
      current: name === vm?.datastore,
      supported: protocol !== 'smb',
    }))
    .sort((a, b) => rank(a) - rank(b));
}
