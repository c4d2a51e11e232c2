// Groups ports into hosts and arrays.
import { CATALOG, type ModelId } from '../../../catalog/catalog.ts';
import { listed } from '../../../lab/wording.ts';
import type { Note } from '../fit.ts';
import type { FoundPort, PortRole } from './ports.ts';

export interface FoundDevice {
  name: string;
  role: PortRole;
  model: ModelId;
  /** By the lab's port id. */
  ports: Map<string, FoundPort>;
}

/** The last part of a name that tells a device's ports apart: hba0, fc1, p2, A, n1, 2a, ct0, s1p0, spa. */
const PORT_PART =
  /^(?:v?hba|vmhba|fcs?|fcp|f|h|p|port|lif|fa|fe|wwpn|pwwn|n|node|ct|ctl|ctrl|c|sp|s|slot|fab|fabric|cl|e|d)?(?:\d{0,2}[a-h]?\d{0,2})(?:(?:p|fc|port|s|d)\d{1,2}){0,2}$/i;
const MOST_PORTS = CATALOG['ideal-array'].ports.length;

function stemOf(label: string, role: PortRole): string {
  const parts = label.split(/(?<=[^_.-])(?=[_.-])/);
  const isPortPart = (part: string): boolean => PORT_PART.test(part.slice(1));
  // A host's trailing number, as in esx-01, is the host's own, unless it is a lone digit after another number.
  const numbersHost = (): boolean =>
    role === 'initiator' &&
    /^.\d+$/.test(parts.at(-1) ?? '') &&
    !(/^.\d$/.test(parts.at(-1) ?? '') && /\d$/.test(parts.at(-2) ?? ''));
  while (parts.length > 1 && isPortPart(parts.at(-1) ?? '') && !numbersHost()) parts.pop();
  return parts.join('');
}

/** An array's ports share most of a WWPN: its serial number. */
function serialOf(wwpn: string): string {
  const digits = wwpn.replaceAll(':', '');
  if (/^500(?:6016|a098)/.test(digits)) return digits.slice(0, 7) + digits.slice(9);
  if (digits.startsWith('5005076')) return digits.slice(0, 9) + digits.slice(12, 15);
  return digits.startsWith('5') ? digits.slice(0, 14) : digits.slice(4);
}

function grouping({ label, role = 'initiator', key, login }: FoundPort): {
  key: string;
  name?: string;
  by: string;
} {
  if (label)
    return { key: `name ${stemOf(label, role).toLowerCase()}`, name: stemOf(label, role), by: 'their names' };
  if (login?.wwnn) return { key: `node ${login.wwnn}`, by: 'their node WWN' };
  return {
    key: role === 'target' && key.includes(':') ? `serial ${serialOf(key)}` : key,
    by: 'their like WWPNs',
  };
}

function modelFor(role: PortRole, name: string, portCount: number): ModelId {
  if (role === 'target') return 'ideal-array';
  if (portCount > 2) return 'ideal-host';
  return /esx/i.test(name) ? 'esxi-host' : 'linux-host';
}

/** Gives each wanted name once; later askers get it with a number. */
export function namer(): (wanted: string) => string {
  const counts = new Map<string, number>();
  return (wanted) => {
    const base = wanted.replace(/[^\w.-]/g, '_').slice(0, 60);
    let name = base;
    while (counts.has(name.toLowerCase()) || name in Object.prototype) {
      const count = (counts.get(base.toLowerCase()) ?? 1) + 1;
      counts.set(base.toLowerCase(), count);
      name = `${base}-${count}`;
    }
    counts.set(name.toLowerCase(), 1);
    return name;
  };
}

export function groupDevices(
  ports: FoundPort[],
  uniqueName: (wanted: string) => string,
  guess: Note,
): FoundDevice[] {
  const groups = new Map<string, { name?: string; by: string; role: PortRole; ports: FoundPort[] }>();
  for (const port of ports) {
    const { key, name, by } = grouping(port);
    const role = port.role ?? 'initiator';
    const group = groups.get(`${role} ${key}`) ?? { name, by, role, ports: [] };
    groups.set(`${role} ${key}`, group);
    group.ports.push(port);
  }
  const unnamed = { initiator: 0, target: 0 };
  return [...groups.values()].flatMap(({ name: given, by, role, ports: all }) => {
    const noun = role === 'target' ? 'array' : 'host';
    const wanted = given ?? `${noun}${++unnamed[role]}`;
    const sorted = all.sort((a, b) => ((a.label ?? a.key) < (b.label ?? b.key) ? -1 : 1));
    return Array.from({ length: Math.ceil(all.length / MOST_PORTS) }, (_, index) => {
      const own = sorted.slice(index * MOST_PORTS, (index + 1) * MOST_PORTS);
      const name = uniqueName(wanted);
      const reasons = [...new Set(own.flatMap(({ reason }) => reason ?? []))];
      const members = listed(
        own.map(({ label, key }) => label ?? key),
        'and',
        MOST_PORTS,
      );
      const kind = `${name} is ${role === 'target' ? 'an' : 'a'} ${noun}${reasons.length > 0 ? `, going by ${reasons.join(' and ')}` : ''}`;
      if (own.length > 1) guess(`${kind}. Its ports, grouped by ${by}, are ${members}.`);
      else if (reasons.length > 0) guess(`${kind}. Its port is ${members}.`);
      if (index > 0) guess(`${wanted} has more than ${MOST_PORTS} ports, so ${name} stands for part of it.`);
      return {
        name,
        role,
        model: modelFor(role, name, own.length),
        ports: new Map(own.map((port, at) => [`${name}:p${at}`, port])),
      };
    });
  });
}
