// A switch's interfaces: its ports, its port channels, and the virtual Fibre Channel interfaces on its Ethernet.
import type { Place, Shell, Slot } from '../dialect.ts';
import { ascending, numbersFrom } from './ranges.ts';
import { cabled, configOf, hasFcoe, isEthernet, linkOf, type Site } from './settings.ts';

export interface Interface {
  kind: 'fc' | 'ethernet' | 'port-channel' | 'vfc';
  /** As NX-OS prints it: fc1/1, Ethernet1/1, port-channel10, vfc3. */
  name: string;
  /** The lab's names for the port itself, a channel's members, or what a vfc is bound to. */
  ports: string[];
}

const MOST_NUMBER = 4096;

export function longName(port: string): string {
  return port.replace(/^e(?=\d)/, 'Ethernet');
}

export function shortName(name: string): string {
  return longName(name).replace('Ethernet', 'Eth').replace('port-channel', 'Po');
}

export function numberOf({ name }: Pick<Interface, 'name'>): number {
  return Number(/\d+$/.exec(name)?.[0]);
}

export function physical(site: Site, port: string): Interface {
  return { kind: isEthernet(site, port) ? 'ethernet' : 'fc', name: longName(port), ports: [port] };
}

/** The key in `config` of one of an interface's settings. */
export function keyOf(name: string, setting: string): string {
  return `interface ${longName(name)} ${setting}`;
}

function typedNumber(site: Site, port: string, setting: string): number | undefined {
  const number = Number(configOf(site)[keyOf(port, setting)]);
  return Number.isInteger(number) && number > 0 ? number : undefined;
}

/** The interfaces that a console has created, which may have no ports. */
function created(site: Site, prefix: 'port-channel' | 'vfc'): number[] {
  const pattern = new RegExp(`^interface ${prefix}(\\d{1,4})$`);
  return Object.keys(configOf(site)).flatMap((key) => pattern.exec(key)?.slice(1).map(Number) ?? []);
}

function firstFree(wanted: number, taken: Set<number>): number {
  let number = wanted;
  while (taken.has(number)) number++;
  taken.add(number);
  return number;
}

/** A lab names its bundles. One called po7 is number 7, and the others take the lowest that are free. */
export function channelNumbers(site: Site): Map<string, number> {
  const numbers = new Map<string, number>();
  const byBundle = new Map<string, number>();
  const unnumbered: [port: string, bundle: string][] = [];
  for (const port of site.device.model.ports) {
    const link = linkOf(site, port);
    const typed = typedNumber(site, port, 'channel-group');
    if (link && link.bundle === undefined) continue;
    if (typed !== undefined) numbers.set(port, typed);
    if (link?.bundle === undefined) continue;
    if (typed === undefined) unnumbered.push([port, link.bundle]);
    else byBundle.set(link.bundle, typed);
  }
  const taken = new Set(numbers.values());
  const reserved = created(site, 'port-channel');
  const named = (bundle: string): number =>
    Number(/^(?:po|port-channel)([1-9]\d{0,2})\b/i.exec(bundle)?.[1] ?? 0);
  for (const [, bundle] of unnumbered)
    if (named(bundle) && !byBundle.has(bundle)) byBundle.set(bundle, firstFree(named(bundle), taken));
  for (const number of reserved) taken.add(number);
  for (const [port, bundle] of unnumbered) {
    const number = byBundle.get(bundle) ?? firstFree(1, taken);
    byBundle.set(bundle, number);
    numbers.set(port, number);
  }
  return numbers;
}

/** In a lab FCoE needs no setting up, so each link that can carry it starts with a vfc of its port's number. */
export function vfcNumbers(site: Site): Map<string, number> {
  const numbers = new Map<string, number>();
  if (!hasFcoe(site.device)) return numbers;
  const ports = site.device.model.ports.filter((port) => isEthernet(site, port));
  for (const port of ports) {
    const typed = typedNumber(site, port, 'vfc');
    if (typed !== undefined) numbers.set(port, typed);
  }
  const taken = new Set([...numbers.values(), ...created(site, 'vfc')]);
  for (const port of ports.filter((each) => configOf(site)[keyOf(each, 'vfc')] === undefined)) {
    const live = cabled(site, port);
    if (live && site.world.link(live).carriesFc)
      numbers.set(port, firstFree(numberOf({ name: port }), taken));
  }
  return numbers;
}

function grouped(site: Site, kind: 'port-channel' | 'vfc', numbers: Map<string, number>): Interface[] {
  return ascending([...numbers.values(), ...created(site, kind)]).map((number) => ({
    kind,
    name: `${kind}${number}`,
    ports: site.device.model.ports.filter((port) => numbers.get(port) === number),
  }));
}

export function portChannels(site: Site): Interface[] {
  return grouped(site, 'port-channel', channelNumbers(site));
}

function vfcs(site: Site): Interface[] {
  return grouped(site, 'vfc', vfcNumbers(site));
}

export function allInterfaces(site: Site): Interface[] {
  const ports = site.device.model.ports.map((port) => physical(site, port));
  const of = (kind: Interface['kind']): Interface[] => ports.filter((each) => each.kind === kind);
  return [...of('fc'), ...of('ethernet'), ...portChannels(site), ...vfcs(site)];
}

/** True of an Ethernet port or channel. A channel without members is what the switch mostly is. */
export function isLan(site: Site, { kind, ports: [first] }: Interface): boolean {
  if (kind !== 'port-channel') return kind === 'ethernet';
  return first === undefined ? site.device.model.ethernet !== undefined : isEthernet(site, first);
}

/** The interface by which Fibre Channel knows a port: its vfc, its channel, or itself. */
export function fabricInterface(site: Site, port: string): string {
  const vfc = vfcNumbers(site).get(port);
  if (vfc !== undefined) return `vfc${vfc}`;
  const channel = channelNumbers(site).get(port);
  return channel === undefined ? longName(port) : `port-channel${channel}`;
}

/** Each type's spelling, the fewest letters that stand for it, and its prefix in names. */
const TYPES: [word: string, least: number, prefix: string][] = [
  ['fc', 2, 'fc'],
  ['ethernet', 1, 'Ethernet'],
  ['port-channel', 2, 'port-channel'],
  ['san-port-channel', 3, 'port-channel'],
  ['vfc', 2, 'vfc'],
];

function prefixFor(letters: string): string | undefined {
  return TYPES.find(([word, least]) => letters.length >= least && word.startsWith(letters))?.[2];
}

/** The names in a list such as "fc 1/1 - 4, fc1/9"; undefined when it is malformed. */
export function expandNames(words: string[]): string[] | undefined {
  const names: string[] = [];
  const parts = words.join(' ').toLowerCase().split(',');
  if (parts.length > 256) return undefined;
  for (const part of parts.map((each) => each.trim())) {
    const [, letters = '', slot = '', first, lastSlot = slot, last = first] =
      /^([a-z][a-z-]*) ?(\d{1,2}\/)?(\d{1,4})(?: ?- ?(?:[a-z]+ ?)?(\d{1,2}\/)?(\d{1,4}))?$/.exec(part) ?? [];
    const prefix = prefixFor(letters);
    const numbers = numbersFrom(Number(first), Number(last));
    if (!prefix || lastSlot !== slot || numbers.length === 0 || numbers.length > 256) return undefined;
    names.push(...numbers.map((number) => `${prefix}${slot}${number}`));
  }
  return [...new Set(names)];
}

/** With `creating`, a port channel or vfc that does not exist yet is returned with no ports. */
export function readInterfaces(shell: Shell, words: string[], creating = false): Interface[] {
  const names = expandNames(words) ?? shell.fail('Invalid interface format');
  const known = new Map(allInterfaces(shell).map((each) => [each.name, each]));
  return names.map((name): Interface => {
    const kind = /^(port-channel|vfc)[1-9]\d*$/.exec(name)?.[1] as 'port-channel' | 'vfc' | undefined;
    const possible = kind && numberOf({ name }) <= MOST_NUMBER && (kind !== 'vfc' || hasFcoe(shell.device));
    const made = creating && possible ? { kind, name, ports: [] } : undefined;
    return known.get(name) ?? made ?? shell.fail(`Invalid range: this switch has no interface ${name}`);
  });
}

export const interfaceSlot: Slot = {
  help: 'An interface, range or list, such as fc1/1-8, eth1/1, port-channel 10 or vfc3',
  accepts: (word) => {
    const [, letters, rest] = /^,?([a-z][a-z-]*)?([\d,-][a-z\d/,-]*)?$/.exec(word.toLowerCase()) ?? [];
    return letters === undefined ? rest !== undefined : prefixFor(letters) !== undefined;
  },
  complete: (place: Place) => allInterfaces(place).map(({ name }) => name.toLowerCase()),
};
