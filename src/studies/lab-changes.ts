// What differs between two labs, to caption a comparison.
import { CATALOG, parameterValues } from '../../engine/catalog/catalog.ts';
import type { Lab } from '../../engine/lab/schema.ts';

type Settings = Record<string, unknown>;

const NO_EFFECT = ['position', 'ends', 'running', 'rateIops'];

function thingsOf(lab: Lab): Map<string, Settings> {
  const named = (kind: string, things: Record<string, Settings>): [string, Settings][] =>
    Object.entries(things).map(([name, settings]) => [`${kind} ${name}`, settings]);
  return new Map<string, Settings>([
    ...Object.entries(lab.devices).map(([name, device]): [string, Settings] => [
      name,
      { ...device, ...parameterValues(CATALOG[device.model], device) },
    ]),
    ...lab.links.map((link): [string, Settings] => [`link ${link.ends.join(' to ')}`, link]),
    ...named('port', lab.ports),
    ...named('volume', lab.volumes),
    ...named('VM', lab.vms),
    ...named('workload', lab.workloads),
    ...named('LAN stream', lab.lan),
  ]);
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const valueText = (value: unknown): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value ?? 'default');

export function labChanges(before: Lab, after: Lab): string[] {
  const [old, now] = [thingsOf(before), thingsOf(after)];
  const changes = [...new Set([...old.keys(), ...now.keys()])].flatMap((name) => {
    const [from = {}, to = {}] = [old.get(name), now.get(name)];
    // A port is listed only while it has a setting.
    if (old.has(name) !== now.has(name) && !name.startsWith('port '))
      return `${name} ${now.has(name) ? 'added' : 'removed'}`;
    return Object.keys({ ...from, ...to })
      .filter((key) => !NO_EFFECT.includes(key) && !same(from[key], to[key]))
      .map((key) => `${name} ${key} ${valueText(from[key])} → ${valueText(to[key])}`);
  });
  return same([before.zones, before.zoning], [after.zones, after.zoning]) ? changes : [...changes, 'zoning'];
}
