// The config-if mode, as far as it concerns every interface and Fibre Channel's.
import { commonSpeeds } from '../../../catalog/catalog.ts';
import { FC_SPEEDS_GBPS, type Gbps } from '../../../catalog/model.ts';
import { wireMbPerSec } from '../../../runtime/units.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { reconfigure, setShut } from '../holds.ts';
import { allInterfaces, type Interface, keyOf, readInterfaces } from '../interfaces.ts';
import { linkValue, setLinkValue } from '../link-settings.ts';
import { ascending, numbersFrom, readRanges } from '../ranges.ts';
import { IN_INTERFACE, portsOf, selected, selectedFc, selectedOf, selection } from '../selection.ts';
import { cabled, hasFibreChannel, MOST_VLAN, MOST_VSAN, type Site, setConfig, setPort } from '../settings.ts';

const FC_ONLY = { modes: IN_INTERFACE, offered: hasFibreChannel };

/** What `switchport ingress-rate` is a percentage of. */
export function lineMbPerSec(site: Site, port: string): number {
  const live = cabled(site, port);
  return wireMbPerSec((live && site.world.link(live).gbps) ?? site.device.model.speedsGbps.at(-1) ?? 32);
}

function enter(shell: Shell, args: Args): void {
  const interfaces = readInterfaces(shell, args.all('interface'), true);
  const known = new Set(allInterfaces(shell).map(({ name }) => name));
  const fresh = interfaces.filter(({ name }) => !known.has(name));
  setConfig(shell, Object.fromEntries(fresh.map(({ name }) => [`interface ${name}`, 'created'])));
  selection(shell).names = interfaces.map(({ name }) => name);
  shell.mode = 'config-if';
}

function shutdown(shell: Shell, args: Args): void {
  const shut = !args.has('no');
  for (const { kind, name, ports } of selected(shell)) {
    if (kind === 'vfc' && ports.length === 0)
      setConfig(shell, { [keyOf(name, 'state')]: shut ? null : 'up' });
    for (const port of ports) setShut(shell, port, kind === 'vfc' ? 'fcoe' : 'link', shut);
  }
}

function describe(shell: Shell, text: string | null): void {
  if (text && text.length > 254) shell.fail('ERROR: a description has at most 254 characters');
  setConfig(shell, Object.fromEntries(selected(shell).map(({ name }) => [keyOf(name, 'description'), text])));
}

/** Undefined when the ends would settle within the ceiling anyway. */
function cappedGbps(shell: Shell, { ports: [port = ''] }: Interface, most: Gbps): Gbps | undefined {
  const live = cabled(shell, port);
  const common = live ? commonSpeeds(live.spec, shell.world.peer(live).spec) : [];
  return common.every((gbps) => gbps <= most) ? undefined : (common.findLast((gbps) => gbps <= most) ?? most);
}

function setSpeed(shell: Shell, args: Args): void {
  const mbps = args.find('mbps');
  const gbps = FC_SPEEDS_GBPS.find((each) => each * 1000 === Number(mbps));
  if (mbps !== undefined && !gbps)
    shell.fail(`ERROR: the speed is auto, or one of ${FC_SPEEDS_GBPS.map((each) => each * 1000).join(', ')}`);
  for (const each of selectedFc(shell))
    setLinkValue(shell, each, 'gbps', gbps && args.has('max') ? cappedGbps(shell, each, gbps) : gbps);
}

/** Carries out `allowed {all | none | add | remove | except | <list>}`, and its `no` form. */
export function setAllowed(shell: Shell, interfaces: Interface[], key: 'vsans' | 'vlans', args: Args): void {
  const most = key === 'vsans' ? MOST_VSAN : MOST_VLAN;
  const text = args.find(key);
  const listed = new Set(text === undefined ? [] : readRanges(text, most));
  const every = numbersFrom(1, most);
  const without = (numbers: number[]): number[] => numbers.filter((number) => !listed.has(number));
  const after = (before: number[]): number[] => {
    if (args.has('no')) return text !== undefined ? without(before) : args.has('all') ? [] : every;
    if (args.has('all')) return every;
    if (args.has('add')) return ascending([...before, ...listed]);
    if (args.has('remove')) return without(before);
    return args.has('except') ? without(every) : [...listed];
  };
  for (const each of interfaces) {
    const allowed = after(linkValue(shell, each, key) ?? every);
    setLinkValue(shell, each, key, allowed.length === most ? undefined : allowed);
  }
}

function setMode(shell: Shell, args: Args): void {
  const mode = ['E', 'F', 'Fx', 'NP'].find((each) => args.has(each.toLowerCase())) ?? null;
  const names = selectedFc(shell, true).flatMap(({ kind, name, ports }) =>
    kind === 'vfc' || ports.length === 0 ? [name] : ports,
  );
  reconfigure(shell, () =>
    setConfig(shell, Object.fromEntries(names.map((name) => [keyOf(name, 'mode'), mode]))),
  );
}

function setIngressRate(shell: Shell, args: Args): void {
  const percent = args.has('no') ? undefined : args.find('rate');
  for (const port of portsOf(selectedFc(shell))) {
    const fixed = percent && Number(((lineMbPerSec(shell, port) * Number(percent)) / 100).toPrecision(8));
    const dynamic = args.has('dynamic') && !args.has('no');
    setPort(shell, port, { ingressLimitMbPerSec: dynamic ? 'dynamic' : fixed || null });
  }
}

export const interfaceCommands: Command[] = [
  {
    syntax: 'interface <interface...>',
    help: 'Configures interfaces, and creates a port channel or vfc that is new.',
    modes: ['config'],
    immediate: true,
    run: enter,
  },
  {
    syntax: '[no] shutdown [force]',
    help: 'Turns the interface off, or on.',
    modes: IN_INTERFACE,
    run: shutdown,
  },
  {
    syntax: '[switchport] description <text...>',
    help: 'Says what the interface is for.',
    modes: IN_INTERFACE,
    immediate: true,
    run: (shell, args) => describe(shell, args.all('text').join(' ') || null),
  },
  {
    syntax: 'no [switchport] description [<text...>]',
    help: 'Removes the description.',
    modes: IN_INTERFACE,
    immediate: true,
    run: (shell) => describe(shell, null),
  },
  {
    syntax: 'switchport speed {auto [max <mbps>]|<mbps>}',
    help: 'Fixes the link’s speed in Mbit/s, or lets the ends agree on it.',
    ...FC_ONLY,
    run: setSpeed,
  },
  {
    syntax: 'no switchport speed [{auto|<mbps>}]',
    help: 'Lets the ends agree on the speed.',
    ...FC_ONLY,
    run: (shell) => {
      for (const each of selectedFc(shell)) setLinkValue(shell, each, 'gbps', undefined);
    },
  },
  {
    syntax: 'switchport mode {auto|e|f|fx|np}',
    help: 'Fixes the port’s type. It stays down if that does not suit what is attached.',
    ...FC_ONLY,
    run: setMode,
  },
  { syntax: 'no switchport mode', help: 'Lets the port find its own type.', ...FC_ONLY, run: setMode },
  {
    syntax: 'switchport trunk mode {on|auto}',
    help: 'Is accepted: an ISL between NX-OS switches always trunks here.',
    ...FC_ONLY,
    run: (shell) => void selectedFc(shell, true),
  },
  {
    syntax: '[no] switchport trunk allowed vsan {all|[add] <vsans>}',
    help: 'Sets, adds to or takes from the VSANs that an ISL carries.',
    ...FC_ONLY,
    run: (shell, args) => setAllowed(shell, selectedFc(shell, true), 'vsans', args),
  },
  {
    syntax: '[no] switchport fcrxbbcredit {default|[extended] <credits> [mode {e|fx}]}',
    help: 'Sets the link’s buffer-to-buffer credits, in both directions.',
    ...FC_ONLY,
    run: (shell, args) => {
      const credits = args.has('no') ? undefined : Number(args.find('credits')) || undefined;
      for (const each of selectedFc(shell)) setLinkValue(shell, each, 'credits', credits);
    },
  },
  {
    syntax: 'switchport ingress-rate {dynamic|default|<rate>}',
    help: 'Limits what the device may send, to a percentage of the link or as congestion needs.',
    ...FC_ONLY,
    run: setIngressRate,
  },
  {
    syntax: 'no switchport ingress-rate [{dynamic|<rate>}]',
    help: 'Lifts the ingress limit.',
    ...FC_ONLY,
    run: setIngressRate,
  },
  {
    syntax: '[no] port-license [acquire]',
    help: 'Gives the port a licence, or takes it away.',
    modes: IN_INTERFACE,
    run: (shell, args) => {
      // Without `acquire`, a port only becomes eligible for one.
      if (!args.has('no') && !args.has('acquire')) return;
      for (const port of portsOf(selectedOf(shell, 'fc', 'ethernet')))
        setPort(shell, port, { unlicensed: args.has('no') || null });
    },
  },
];
