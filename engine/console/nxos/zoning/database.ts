// A VSAN's zone database as one NX-OS switch sees it, and the way that its commands change it.

import { databaseAt } from '../../../fabric/zoning.ts';
import type { ActionOf } from '../../../lab/actions.ts';
import { committed, type DefinedZoning, type ZoneDatabase } from '../../../lab/zone-database.ts';
import type { Args, Place, Shell } from '../../dialect.ts';
import { knownVsan, switchVsans } from '../settings.ts';

export type Edit = Omit<ActionOf<'edit-zoning'>, 'do' | 'switch' | 'vsan'>;

/** In the order that the running configuration needs. */
export const KINDS = {
  aliases: { word: 'fcalias', missing: 'Alias not present', slot: 'fcalias-name' },
  zones: { word: 'zone', missing: 'Zone not present', slot: 'zone-name' },
  configs: { word: 'zoneset', missing: 'Zoneset not present', slot: 'zoneset-name' },
} as const;

export const NOTHING_PENDING = 'No pending info found';
export const IN_VSAN = 'vsan <vsan:zone-vsan>';

/** What the present submode edits. */
export function selection(place: Place): { vsan: number; name: string; zoneset: string } {
  return place.memory('zoning', () => ({ vsan: 1, name: '', zoneset: '' }));
}

export function checkZones(shell: Shell): void {
  if (!shell.world.isFullSwitch(shell.device)) shell.fail('Zoning is not available in NPV mode');
}

export function vsanIn(shell: Shell, args: Args): number {
  checkZones(shell);
  return knownVsan(shell, args.get('vsan'));
}

/** The one that was typed, or else all of the switch's. */
export function vsansIn(shell: Shell, args: Args): number[] {
  checkZones(shell);
  return args.find('vsan') === undefined ? switchVsans(shell) : [vsanIn(shell, args)];
}

/** Basic mode has no session, so there even the zoning panel's edits are in the full zone set. */
export function inForce({ world, device }: Place, vsan: number): ZoneDatabase {
  const database = databaseAt(world, device.name, vsan);
  return database.mode === 'enhanced' ? committed(database) : database;
}

export function toChange(shell: Shell, vsan: number): ZoneDatabase {
  const database = databaseAt(shell.world, shell.device.name, vsan);
  const holder = database.transaction?.switch ?? shell.device.name;
  if (database.mode === 'enhanced' && holder !== shell.device.name)
    shell.fail(`Lock is currently busy: ${holder} has the zone session of vsan ${vsan}`);
  return database;
}

export function announceSession(shell: Shell, before: ZoneDatabase): void {
  if (before.mode === 'enhanced' && !before.transaction)
    shell.print("Enhanced zone session has been created. Please 'commit' the changes when done.");
}

export function edit(shell: Shell, vsan: number, edits: Edit): void {
  const before = toChange(shell, vsan);
  const save = before.mode !== 'enhanced';
  shell.act({ do: 'edit-zoning', switch: shell.device.name, vsan, allowUndefined: true, save, ...edits });
  announceSession(shell, before);
}

export function checkName(shell: Shell, name: string): void {
  if (!/^[A-Za-z0-9][\w$^-]*$/.test(name)) shell.fail('Illegal character present in the name');
  if (name.length > 64) shell.fail('The name is longer than 64 characters');
}

/** A zone names both kinds alike, so one name cannot be both. */
export function checkNotDeviceAlias(shell: Shell, database: ZoneDatabase, name: string): void {
  if (Object.hasOwn(database.deviceAliases ?? {}, name))
    shell.fail(`Not simulated: an fcalias with the same name as the device-alias ${name}.`);
}

export function isFcalias({ aliases }: DefinedZoning, name: string): boolean {
  return Object.hasOwn(aliases, name);
}
