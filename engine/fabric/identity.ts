// The names that hardware is made with. Each derives from a device's `serial`, or else from its name.
import { consoleOf } from '../catalog/consoles.ts';
import type { Lab } from '../lab/schema.ts';
import { hash64, hashBelow } from '../runtime/hash.ts';
import type { Device, Port, Volume } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';

/** A name needs nothing of a simulation but its lab, so the page can derive one too. */
type HasLab = { state: { lab: Lab } };

export function serialOf(world: HasLab, { name }: Pick<Device, 'name'>): string {
  return world.state.lab.devices[name]?.serial ?? name;
}

function hexOf(text: string): string {
  return hash64(text).toString(16).padStart(16, '0');
}

/** The prefix, the vendor's OUI, and as many digits of the text's hash as make sixteen. */
export function derivedWwn(prefix: string, oui: string, text: string): string {
  return (prefix + oui + hexOf(text)).slice(0, 16).replace(/(..)(?!$)/g, '$1:');
}

export function nodeWwn(world: World, device: Device): string {
  const prefix = device.kind === 'switch' && device.model.family === 'fos' ? '1000' : '2000';
  return derivedWwn(prefix, device.model.oui, serialOf(world, device));
}

/** Fabric OS counts its ports from 0, and NX-OS from 1. */
export function switchPortWwn(world: World, { device, index }: Pick<Port, 'device' | 'index'>): string {
  const number = index + (device.kind === 'switch' && device.model.family === 'nxos' ? 1 : 0);
  return derivedWwn(`2${number.toString(16).padStart(3, '0')}`, device.model.oui, serialOf(world, device));
}

function hex32(text: string): string {
  return hexOf(text) + hexOf(`${text} again`);
}

/** An array's console asks for every host's at each command. */
const knownNqns = new WeakMap<object, { serial: string; nqn: string }>();

export function hostNqn(world: HasLab, device: Pick<Device, 'name'>): string {
  const serial = serialOf(world, device);
  const known = knownNqns.get(device);
  if (known?.serial === serial) return known.nqn;
  const uuid = hex32(serial).replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
  const nqn = `nqn.2014-08.org.nvmexpress:uuid:${uuid}`;
  knownNqns.set(device, { serial, nqn });
  return nqn;
}

export function iqnOf(world: HasLab, device: Pick<Device, 'name'>): string {
  const serial = serialOf(world, device);
  const label = serial.toLowerCase().replace(/[^a-z0-9.-]+/g, '-');
  const suffix = label === serial ? '' : `-${hashBelow(serial, 65_536).toString(16)}`;
  return `iqn.2026-01.example.fabriclab:${label}${suffix}`;
}

export function subsystemNqn(world: World, array: Device, group: string): string {
  const authority = consoleOf(array.model) === 'ontap' ? '1992-08.com.netapp' : '2026-01.example.fabriclab';
  return `nqn.${authority}:sn.${hex32(serialOf(world, array))}:subsystem.${group}`;
}

/** 32 hex digits. */
export function volumeSerial(world: World, { array, name }: Volume): string {
  return hex32(`${serialOf(world, array)} ${name}`);
}
