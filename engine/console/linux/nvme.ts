// nvme-cli, over Fibre Channel.
import { hostNqn } from '../../fabric/identity.ts';
import type { NPort } from '../../runtime/state.ts';
import type { Args, Command, Shell } from '../dialect.ts';
import { controllerSerial, inquiryOf, ontapPath, VSERVER, volumeUuid } from '../disk-identity.ts';
import { type Controller, inventoryOf, type Namespace } from '../host/inventory.ts';
import { bare, discoveryLog, nvmeTargets, setLoggedIn } from '../host/targets.ts';
import { row, table } from '../layout.ts';
import { namespaceName, sizeBytes, transportAddress } from './names.ts';
import { storedLines } from './stored-files.ts';

export const DISCOVERY_CONF = '/etc/nvme/discovery.conf';
const REFUSED = 'Failed to write to /dev/nvme-fabrics: Invalid argument';
const NO_SUCH_PAIR = 'Failed to write to /dev/nvme-fabrics: No such file or directory';
const ADDRESSES =
  '[{-t|--transport} <transport:nvmeTransport>] [{-a|--traddr} <target:traddr>] [{-w|--host-traddr} <source:hostTraddr>]';

function decimalSize(bytes: number): [amount: string, unit: string] {
  let [amount, unit] = [bytes, 0];
  for (; amount >= 1000 && unit < 5; unit++) amount /= 1000;
  return [amount.toFixed(2), `${' kMGTP'[unit]}B`];
}

function list(shell: Shell): void {
  const { world } = shell;
  const rows = inventoryOf(shell).namespaces.map((namespace) => {
    const { array } = namespace.disk.volume;
    const { nvmeModel, firmware } = inquiryOf(array);
    const size = row([6, 3], decimalSize(sizeBytes(world, namespace.disk)));
    const name = namespaceName(namespace);
    return [
      `/dev/${name}`,
      `/dev/${name.replace('nvme', 'ng')}`,
      controllerSerial(array),
      nvmeModel,
      `0x${namespace.id.toString(16)}`,
      `${size} / ${size}`,
      '4 KiB +  0 B',
      firmware,
    ];
  });
  const headings = ['Node', 'Generic', 'SN', 'Model', 'Namespace', 'Usage', 'Format', 'FW Rev'];
  shell.print(table(headings, rows, { underline: '-', leastWidths: [13, 11, 13, 24, 10, 21, 13, 6] }));
}

function controllerLine(controller: Controller, namespace?: Namespace): string {
  const { number, session, live } = controller;
  const state = namespace?.paths.find((each) => each.controller === controller)?.path.state;
  const access = state === 'dead' ? '' : state === 'transitioning' ? 'change' : (state ?? '');
  const addresses = `traddr=${transportAddress(session.target)},host_traddr=${transportAddress(session.initiator)}`;
  return ` +- nvme${number} fc ${addresses} ${live ? 'live' : 'connecting'} ${access}`.trimEnd();
}

function listSubsystems(shell: Shell, args: Args): void {
  const { controllers, namespaces } = inventoryOf(shell);
  const device = args.find('device')?.replace(/^\/dev\//, '');
  const namespace = namespaces.find((each) => namespaceName(each) === device);
  const only = namespace ?? controllers.find(({ number }) => `nvme${number}` === device);
  if (device !== undefined && !only) shell.fail(`Invalid device name ${device}`);
  for (const [subsystem, nqn] of new Map(controllers.map((each) => [each.subsystem, each.nqn]))) {
    if (only && only.subsystem !== subsystem) continue;
    const lines = controllers
      .filter((each) => each.nqn === nqn)
      .map((each) => controllerLine(each, namespace));
    shell.print([`nvme-subsys${subsystem} - NQN=${nqn}`, '\\', ...lines]);
  }
}

/** The target that the options name, if the fabric lets the named adapter reach it. */
function chosenTarget(shell: Shell, args: Pick<Args, 'find'>): NPort {
  const transport = args.find('transport');
  if (transport !== undefined && transport !== 'fc')
    shell.fail(`nvme: the ${transport} transport is not simulated; use --transport=fc`);
  const isAt = (slot: string, { wwnn, wwpn }: NPort): boolean =>
    args.find(slot)?.toLowerCase().replaceAll('0x', '') === `nn-${bare(wwnn)}:pn-${bare(wwpn)}`;
  const adapter = inventoryOf(shell).adapters.find(({ nPort }) => isAt('source', nPort));
  const target = adapter && nvmeTargets(shell.world, adapter.nPort).find((each) => isAt('target', each));
  if (transport === undefined || args.find('source') === undefined || args.find('target') === undefined)
    shell.fail(REFUSED);
  return target ?? shell.fail(NO_SUCH_PAIR);
}

/** A line of discovery.conf holds the options of one discovery. */
function configured(line: string): Pick<Args, 'find'> {
  const words = line.split(/[ =]+/);
  const spellings: Record<string, string[]> = {
    transport: ['-t', '--transport'],
    target: ['-a', '--traddr'],
    source: ['-w', '--host-traddr'],
  };
  return { find: (slot) => words.find((_, at) => spellings[slot]?.includes(words[at - 1] ?? '')) };
}

/** With no address here or in discovery.conf, every target in sight: a distribution's udev rules do the same. */
function chosenTargets(shell: Shell, args: Args): NPort[] {
  if (args.find('target') !== undefined || args.find('source') !== undefined)
    return [chosenTarget(shell, args)];
  const lines = storedLines(shell, DISCOVERY_CONF).filter((line) => line.startsWith('-'));
  if (lines.length > 0) return lines.map((line) => chosenTarget(shell, configured(line)));
  return inventoryOf(shell).adapters.flatMap(({ nPort }) => nvmeTargets(shell.world, nPort));
}

function discover(shell: Shell, args: Args): void {
  const arrays = new Set(chosenTargets(shell, args).map(({ port }) => port.device));
  const entries = [...arrays].flatMap((array) => discoveryLog(shell.world, shell.device.name, array));
  if (entries.length === 0) shell.fail('No discovery log entries to fetch.');
  shell.print(['', `Discovery Log Number of Records ${entries.length}, Generation counter 1`]);
  for (const [index, { nqn, target }] of entries.entries()) {
    shell.print([
      `=====Discovery Log Entry ${index}======`,
      'trtype:  fc',
      'adrfam:  fibre-channel',
      'subtype: nvme subsystem',
      'treq:    not specified',
      `portid:  ${target.port.index + 1}`,
      'trsvcid:',
      `subnqn:  ${nqn}`,
      `traddr:  ${transportAddress(target)}`,
    ]);
  }
}

function connect(shell: Shell, args: Args): void {
  const target = chosenTarget(shell, args);
  const nqn = args.get('nqn');
  if (!discoveryLog(shell.world, shell.device.name, target.port.device).some((each) => each.nqn === nqn))
    shell.fail('Failed to write to /dev/nvme-fabrics: Input/output error');
  if (inventoryOf(shell).controllers.some((each) => each.nqn === nqn && each.session.target === target))
    shell.fail('already connected');
  setLoggedIn(shell, 'nvme-fc', [target], true);
}

function connectAll(shell: Shell, args: Args): void {
  const arrays = new Set(chosenTargets(shell, args).map(({ port }) => port.device));
  const entries = [...arrays].flatMap((array) => discoveryLog(shell.world, shell.device.name, array));
  if (entries.length === 0) shell.fail('No discovery log entries to fetch.');
  const targets = entries.map(({ target }) => target);
  setLoggedIn(shell, 'nvme-fc', targets, true);
}

function drop(shell: Shell, wanted: (controller: Controller) => boolean): number {
  const chosen = inventoryOf(shell).controllers.filter(wanted);
  const targets = chosen.map(({ session }) => session.target);
  setLoggedIn(shell, 'nvme-fc', targets, false);
  return chosen.length;
}

function disconnect(shell: Shell, args: Args): void {
  const [nqn, device] = [args.find('nqn'), args.find('controller')?.replace(/^\/dev\//, '')];
  if (nqn !== undefined)
    shell.print(`NQN:${nqn} disconnected ${drop(shell, (each) => each.nqn === nqn)} controller(s)`);
  else if (device === undefined)
    shell.fail('Neither device name [--device | -d] nor NQN [--nqn | -n] provided');
  else if (drop(shell, ({ number }) => `nvme${number}` === device) === 0)
    shell.fail(`Did not find device ${device}`);
}

function ontapDevices(shell: Shell, args: Args): void {
  const { world } = shell;
  const rows = inventoryOf(shell)
    .namespaces.filter(({ disk }) => disk.volume.array.model.family === 'ontap')
    .map((each) => [
      `/dev/${namespaceName(each)}`,
      VSERVER,
      ontapPath(world, each.disk.volume),
      each.id,
      volumeUuid(world, each.disk.volume),
      decimalSize(sizeBytes(world, each.disk)).join(''),
    ]);
  if (rows.length === 0) shell.fail('No ONTAP devices detected');
  const headings = ['Device', 'Vserver', 'Namespace Path', 'NSID', 'UUID', 'Size'];
  if (args.has('column')) shell.print(table(headings, rows, { underline: '-', leastWidths: [13, 8, 15] }));
  else if (args.has('json')) {
    const keys = headings.map((heading) => heading.replace(' ', '_'));
    const ONTAPdevices = rows.map((cells) => Object.fromEntries(keys.map((key, at) => [key, cells[at]])));
    shell.print(JSON.stringify({ ONTAPdevices }, null, 2).split('\n'));
  } else
    shell.print(
      rows.map((cells) => cells.map((cell, at) => (at ? `${headings[at]} ${cell}` : cell)).join(', ')),
    );
}

export const nvmeCommands: Command[] = [
  { syntax: 'nvme list', help: 'Lists the NVMe namespaces.', run: list },
  {
    syntax: 'nvme list-subsys [<device:nvmeDevice>]',
    help: 'Lists subsystems and their controllers; for a namespace, with each path’s ANA state.',
    run: listSubsystems,
  },
  {
    syntax: `nvme discover ${ADDRESSES}`,
    help: 'Reads the discovery log of one target, of those in /etc/nvme/discovery.conf, or of all in sight.',
    run: discover,
  },
  {
    syntax: `nvme connect ${ADDRESSES} {-n|--nqn} <nqn:subsystemNqn>`,
    help: 'Connects to a subsystem at one array port.',
    run: connect,
  },
  {
    syntax: `nvme connect-all ${ADDRESSES}`,
    help: 'Connects to everything in the discovery log.',
    run: connectAll,
  },
  {
    syntax: 'nvme disconnect [{-n|--nqn} <nqn:subsystemNqn>] [{-d|--device} <controller:nvmeController>]',
    help: 'Disconnects from the array ports of a subsystem, or of one controller.',
    run: disconnect,
  },
  {
    syntax: 'nvme disconnect-all',
    help: 'Disconnects every controller.',
    run: (shell) => drop(shell, () => true),
  },
  {
    syntax: 'nvme netapp ontapdevices [{-o|--output-format} {column|json|normal}]',
    help: 'Gives the ONTAP path and UUID of each namespace.',
    run: ontapDevices,
  },
  {
    syntax: 'nvme show-hostnqn',
    help: 'Shows the host’s NQN.',
    immediate: true,
    run: (shell) => shell.print(hostNqn(shell.world, shell.device)),
  },
];
