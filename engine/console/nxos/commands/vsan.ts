// The VSAN database.

import { isSuspended } from '../../../fabric/vsans.ts';
import { fcoeVlan } from '../../../lab/fields.ts';
import { DEFAULT_VSAN } from '../../../lab/schema.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { reconfigure, shownVsan } from '../holds.ts';
import { fabricInterface, isLan, keyOf, longName, readInterfaces } from '../interfaces.ts';
import { portsOf } from '../selection.ts';
import {
  cabled,
  confirm,
  defaultVsanName,
  hasFibreChannel,
  ISOLATED_VSAN,
  isEthernet,
  knownVsan,
  setConfig,
  setPort,
  switchVsans,
  vsanName,
  vsanOf,
} from '../settings.ts';

const IN_DATABASE = { modes: ['config-vsan-db'], offered: hasFibreChannel };

function define(shell: Shell, args: Args): void {
  const vsan = Number(args.get('vsan'));
  const name = args.find('name');
  const vsans = switchVsans(shell);
  if (vsans.some((other) => other !== vsan && vsanName(shell, other) === name))
    shell.fail(`vsan ${vsan}:vsan name is already in use`);
  reconfigure(shell, () =>
    setConfig(shell, {
      ...(vsans.includes(vsan) ? {} : { [`vsan ${vsan}`]: 'created' }),
      ...(name ? { [`vsan ${vsan} name`]: name } : {}),
      ...(args.has('suspend') ? { [`vsan ${vsan} state`]: 'suspended' } : {}),
    }),
  );
}

function move(shell: Shell, args: Args): void {
  const named = Number(args.get('vsan'));
  if (named !== ISOLATED_VSAN) knownVsan(shell, args.get('vsan'));
  const vsan = args.has('no') ? DEFAULT_VSAN : named;
  const interfaces = readInterfaces(shell, args.all('interface'));
  const lan = interfaces.find((each) => isLan(shell, each) && each.ports.length > 0);
  if (lan) shell.fail(`ERROR: ${lan.name} is an Ethernet interface; put its vfc in the VSAN`);
  const moving = portsOf(interfaces).filter(
    (port) => shownVsan(shell, port) !== vsan && (!args.has('no') || shownVsan(shell, port) === named),
  );
  const live = moving.filter((port) => cabled(shell, port)?.state === 'online');
  const names = new Set(
    live.map((port) => (isEthernet(shell, port) ? fabricInterface(shell, port) : longName(port))),
  );
  if (live.length > 0 && !confirm(shell, `Traffic on ${[...names].join(', ')} may be impacted.`)) return;
  const isolated = vsan === ISOLATED_VSAN;
  const empty = interfaces.filter(({ ports }) => ports.length === 0 && !isolated);
  // A VSAN that only its ports name must outlive them.
  const left = moving.map((port) => vsanOf(shell, port)).filter((each) => each !== DEFAULT_VSAN);
  reconfigure(shell, () => {
    setConfig(shell, {
      ...Object.fromEntries(left.map((each) => [`vsan ${each} name`, vsanName(shell, each)])),
      ...Object.fromEntries(empty.map(({ name }) => [keyOf(name, 'vsan'), String(vsan)])),
      ...Object.fromEntries(moving.map((port) => [keyOf(port, 'vsan'), isolated ? 'isolated' : null])),
    });
    for (const port of moving)
      setPort(shell, port, { vsan: vsan === DEFAULT_VSAN || isolated ? null : vsan });
  });
}

function remove(shell: Shell, args: Args): void {
  const vsan = knownVsan(shell, args.get('vsan'));
  if (vsan === DEFAULT_VSAN) shell.fail('vsan 1:the default vsan cannot be deleted');
  if (!confirm(shell, `The zoning of vsan ${vsan} will be lost, and its ports isolated.`)) return;
  const members = shell.device.model.ports.filter((port) => vsanOf(shell, port) === vsan);
  reconfigure(shell, () => {
    setConfig(shell, {
      [`vsan ${vsan}`]: 'deleted',
      [`vsan ${vsan} name`]: null,
      [`vsan ${vsan} state`]: null,
      [`vlan ${fcoeVlan(vsan)} fcoe`]: null,
      ...Object.fromEntries(members.map((port) => [keyOf(port, 'vsan'), 'isolated'])),
    });
    for (const port of members) setPort(shell, port, { vsan: null });
  });
}

export const vsanCommands: Command[] = [
  {
    syntax: 'vsan database',
    help: 'Configures VSANs.',
    modes: ['config'],
    offered: hasFibreChannel,
    immediate: true,
    run: (shell) => {
      shell.mode = 'config-vsan-db';
    },
  },
  {
    syntax: 'vsan <vsan:vsan-id> [name <name:label>] [loadbalancing src-dst-ox-id] [suspend]',
    help: 'Creates, names or suspends a VSAN.',
    ...IN_DATABASE,
    run: define,
  },
  {
    syntax: '[no] vsan <vsan:member-vsan> interface <interface...>',
    help: 'Moves interfaces into a VSAN, or back to VSAN 1. It asks first if one is up.',
    ...IN_DATABASE,
    run: move,
  },
  {
    syntax: 'no vsan <vsan:vsan-id> suspend',
    help: 'Resumes a VSAN.',
    ...IN_DATABASE,
    run: (shell, args) => {
      const vsan = knownVsan(shell, args.get('vsan'));
      if (!isSuspended(shell.world.state.lab, shell.device.name, vsan)) return;
      reconfigure(shell, () => setConfig(shell, { [`vsan ${vsan} state`]: null }));
    },
  },
  {
    syntax: 'no vsan <vsan:vsan-id> name [<name:label>]',
    help: 'Gives a VSAN its default name again.',
    ...IN_DATABASE,
    run: (shell, args) => {
      const vsan = knownVsan(shell, args.get('vsan'));
      setConfig(shell, { [`vsan ${vsan} name`]: defaultVsanName(vsan) });
    },
  },
  {
    syntax: 'no vsan <vsan:vsan-id>',
    help: 'Deletes a VSAN and its zoning. Its ports stay down until they are put in another.',
    ...IN_DATABASE,
    run: remove,
  },
];
