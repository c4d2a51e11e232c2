// FCoE: VLANs that carry a VSAN, and the virtual Fibre Channel interfaces that log devices in.
import { fcoeVlan } from '../../../lab/fields.ts';
import { DEFAULT_VLAN } from '../../../lab/schema.ts';
import type { Args, Command, Place, Shell } from '../../dialect.ts';
import { featureOn, hasFcoeVlan, isShut, reconfigure, setShut } from '../holds.ts';
import {
  type Interface,
  isLan,
  keyOf,
  longName,
  numberOf,
  readInterfaces,
  vfcNumbers,
} from '../interfaces.ts';
import { ascending, readRanges } from '../ranges.ts';
import { IN_INTERFACE, selectedOf } from '../selection.ts';
import {
  configOf,
  hasEthernet,
  hasFcoe,
  linkOf,
  MOST_VLAN,
  type Site,
  setConfig,
  setPort,
  switchVsans,
  vsanOf,
} from '../settings.ts';

/** Longer allowed lists are ranges that were left open, and name no VLAN in particular. */
const MOST_NAMED_VLANS = 64;

export function fcoeVsans(site: Site): number[] {
  return hasFcoe(site.device) ? switchVsans(site).filter((vsan) => hasFcoeVlan(site, vsan)) : [];
}

/** Every VLAN passes in a lab. These are the ones that something names. */
export function switchVlans(site: Site): number[] {
  const typed = Object.keys(configOf(site)).flatMap(
    (key) => /^vlan (\d{1,4})$/.exec(key)?.slice(1).map(Number) ?? [],
  );
  const allowed = site.device.model.ports
    .map((port) => linkOf(site, port)?.vlans ?? [])
    .flatMap((vlans) => (vlans.length > MOST_NAMED_VLANS ? [] : vlans));
  const used = Object.values(site.world.state.lab.ports).flatMap(({ vlan, vnics = {} }) =>
    [vlan, ...Object.values(vnics).map((vnic) => vnic.vlan)].flatMap((each) => each ?? []),
  );
  return ascending([DEFAULT_VLAN, ...typed, ...allowed, ...used, ...fcoeVsans(site).map(fcoeVlan)]);
}

function openVlans(place: Place): { vlans: number[] } {
  return place.memory('vlans', () => ({ vlans: [] }));
}

function oneVlan(shell: Shell): number {
  const [vlan, other] = openVlans(shell).vlans;
  return vlan !== undefined && other === undefined
    ? vlan
    : shell.fail('ERROR: this command takes one VLAN at a time');
}

function listedVlans(shell: Shell, args: Args): number[] {
  const vlans = readRanges(args.get('vlans'), MOST_VLAN) ?? [];
  return vlans.length <= 512 ? vlans : shell.fail('ERROR: at most 512 VLANs can be configured at once');
}

function mapVlan(shell: Shell, args: Args): void {
  const vlan = oneVlan(shell);
  const vsan = Number(args.find('vsan') ?? vlan);
  if (!featureOn(shell, 'fcoe')) shell.fail('ERROR: FCoE is disabled; use "feature fcoe"');
  if (fcoeVlan(vsan) !== vlan)
    shell.fail(
      `Not simulated: a free choice of FCoE VLAN. VSAN ${vsan} is carried by VLAN ${fcoeVlan(vsan)}.`,
    );
  reconfigure(shell, () => setConfig(shell, { [`vlan ${vlan} fcoe`]: String(vsan) }));
}

function unmapVlans(shell: Shell, vlans: number[]): void {
  const mapped = fcoeVsans(shell)
    .map(fcoeVlan)
    .filter((vlan) => vlans.includes(vlan));
  reconfigure(shell, () =>
    setConfig(shell, Object.fromEntries(mapped.map((vlan) => [`vlan ${vlan} fcoe`, 'none']))),
  );
}

function removeVlans(shell: Shell, args: Args): void {
  const vlans = listedVlans(shell, args);
  if (vlans.includes(DEFAULT_VLAN)) shell.fail('ERROR: the default VLAN cannot be deleted');
  unmapVlans(shell, vlans);
  const keys = vlans.flatMap((vlan) => [`vlan ${vlan}`, `vlan ${vlan} name`]);
  setConfig(shell, Object.fromEntries(keys.map((key) => [key, null])));
}

/** The vfc keeps its VSAN and its admin state for the next port that it is bound to. */
export function unbind(shell: Shell, { name, ports }: Interface): void {
  const [first] = ports;
  if (first === undefined) return;
  const kept = {
    [`interface ${name}`]: 'created',
    [keyOf(name, 'state')]: isShut(shell, first, 'fcoe') ? null : 'up',
    [keyOf(name, 'vsan')]: String(vsanOf(shell, first)),
  };
  const freed = Object.fromEntries(ports.map((port) => [keyOf(port, 'vfc'), 'none']));
  reconfigure(shell, () => setConfig(shell, { ...kept, ...freed }));
}

function bind(shell: Shell, args: Args): void {
  const [vfc, otherVfc] = selectedOf(shell, 'vfc');
  const [target, otherTarget] = readInterfaces(shell, args.all('interface'));
  if (!vfc || !target || otherVfc || otherTarget || !isLan(shell, target) || target.ports.length === 0)
    shell.fail('ERROR: fcoe_mgr: bind one vfc to one Ethernet interface, or to a port channel with members');
  const fresh = target.ports.filter((port) => !vfc.ports.includes(port));
  const bound = vfc.ports.find((port) => !target.ports.includes(port));
  if (bound !== undefined)
    shell.fail(`ERROR: fcoe_mgr: ${vfc.name} is already bound to ${longName(bound)}; use "no bind" first`);
  if (fresh.length === 0) return;
  const config = configOf(shell);
  // The vfc that a port starts with gives way to one that is typed.
  const rival = fresh.find((port) => Number(config[keyOf(port, 'vfc')]) > 0);
  if (rival !== undefined)
    shell.fail(`ERROR: fcoe_mgr: ${longName(rival)} is already bound to vfc${vfcNumbers(shell).get(rival)}`);
  const [first] = vfc.ports;
  const shut = first === undefined ? config[keyOf(vfc.name, 'state')] !== 'up' : isShut(shell, first, 'fcoe');
  const vsan = first === undefined ? Number(config[keyOf(vfc.name, 'vsan')]) : vsanOf(shell, first);
  setConfig(shell, {
    ...Object.fromEntries(target.ports.map((port) => [keyOf(port, 'vfc'), String(numberOf(vfc))])),
    [`interface ${vfc.name}`]: 'created',
    [keyOf(vfc.name, 'state')]: null,
    [keyOf(vfc.name, 'vsan')]: null,
  });
  for (const port of fresh) {
    if (vsan > 0) setPort(shell, port, { vsan: vsan > 1 ? vsan : null });
    setShut(shell, port, 'fcoe', shut);
  }
}

export const vfcCommands: Command[] = [
  {
    syntax: 'vlan <vlans>',
    help: 'Creates or configures VLANs.',
    modes: ['config'],
    offered: hasEthernet,
    immediate: true,
    run: (shell, args) => {
      const vlans = listedVlans(shell, args);
      const known = switchVlans(shell);
      const fresh = vlans.filter((vlan) => !known.includes(vlan));
      setConfig(shell, Object.fromEntries(fresh.map((vlan) => [`vlan ${vlan}`, 'created'])));
      openVlans(shell).vlans = vlans;
      shell.mode = 'config-vlan';
    },
  },
  {
    syntax: 'no vlan <vlans>',
    help: 'Deletes VLANs, which stops their FCoE. IP traffic goes by the trunks’ allowed lists alone.',
    modes: ['config'],
    offered: hasEthernet,
    run: removeVlans,
  },
  {
    syntax: '{name <name:label>|no name}',
    help: 'Names the VLAN.',
    modes: ['config-vlan'],
    offered: hasEthernet,
    immediate: true,
    run: (shell, args) => setConfig(shell, { [`vlan ${oneVlan(shell)} name`]: args.find('name') ?? null }),
  },
  {
    syntax: 'fcoe [vsan <vsan:vsan-id>]',
    help: 'Makes the VLAN carry a VSAN. Its number must be 1000 more than the VSAN’s.',
    modes: ['config-vlan'],
    offered: hasFcoe,
    run: mapVlan,
  },
  {
    syntax: 'no fcoe [vsan <vsan:vsan-id>]',
    help: 'Stops the VLAN carrying FCoE.',
    modes: ['config-vlan'],
    offered: hasFcoe,
    run: (shell) => unmapVlans(shell, openVlans(shell).vlans),
  },
  {
    syntax: 'bind interface <interface...>',
    help: 'Runs the vfc over an Ethernet interface.',
    modes: IN_INTERFACE,
    offered: hasFcoe,
    run: bind,
  },
  {
    syntax: 'no bind [interface <interface...>]',
    help: 'Frees the vfc, which ends FCoE on its Ethernet interface.',
    modes: IN_INTERFACE,
    offered: hasFcoe,
    run: (shell) => {
      for (const vfc of selectedOf(shell, 'vfc')) unbind(shell, vfc);
    },
  },
];
