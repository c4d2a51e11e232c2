import { interfaceView } from '../../ethernet/interfaces.ts';
import { hostNqn, iqnOf, nodeWwn } from '../../fabric/identity.ts';
import { DEFAULT_MTU } from '../../lab/schema.ts';
import type { Device, Volume } from '../../runtime/state.ts';
import { ownerNode } from '../../storage/access.ts';
import { mappedHosts } from '../../storage/masking.ts';
import { loginsOf, nPortsOf, pathsOf, trafficOf } from '../arrays/activity.ts';
import { arrayOf, settingsOf } from '../arrays/edits.ts';
import { familyOf, groupsOf } from '../arrays/host-groups.ts';
import { bytesOf, shownBytes } from '../arrays/words.ts';
import { deviceLog } from '../device-log.ts';
import type { Command, Place, Shell } from '../dialect.ts';
import { volumeNaa } from '../disk-identity.ts';
import { type Cell, table } from '../layout.ts';
import { portCounters } from '../port-counters.ts';

export const isArray = ({ kind }: Device): boolean => kind === 'array';
const isEnd = ({ kind }: Device): boolean => kind !== 'switch';
const EVENTS_SHOWN = 200;

function listing(
  what: string,
  help: string,
  headings: string[],
  rows: (place: Place) => Cell[][],
  offered?: Command['offered'],
): Command {
  const right = headings.flatMap((heading, column) => (heading.startsWith('>') ? column : []));
  const titles = headings.map((heading) => heading.replace('>', ''));
  return {
    syntax: `show ${what}`,
    help,
    offered,
    run(shell) {
      const found = rows(shell);
      shell.print(
        found.length > 0 ? table(titles, found, { gap: '  ', underline: '-', right }) : 'There are none.',
      );
    },
  };
}

/** An array's own, or those that a host has found. */
export function volumesAt({ world, device }: Place): Volume[] {
  if (device.kind === 'array')
    return [...world.state.volumes.values()].filter(({ array }) => array === device);
  return [...new Set(pathsOf(world, device).flatMap(({ disk, unmapped }) => (unmapped ? [] : disk.volume)))];
}

function showDevice(shell: Shell): void {
  const { world, device } = shell;
  const { mtu = DEFAULT_MTU, failedNode } = world.state.lab.devices[device.name] ?? {};
  const ends = nPortsOf(world, device);
  const facts = [
    ['Name', device.name],
    ['Model', device.model.title],
  ];
  if (ends.some(({ ip }) => !ip)) facts.push(['WWNN', nodeWwn(world, device)]);
  if (device.kind === 'host') facts.push(['NQN', hostNqn(world, device)]);
  if (ends.some(({ ip }) => ip)) facts.push(['IQN', iqnOf(world, device)], ['MTU', `${mtu}`]);
  if (device.kind === 'array' && device.model.nodes === 2)
    for (const node of [1, 2])
      facts.push([`Node ${node}`, node === failedNode ? 'taken over by its partner' : 'up']);
  shell.print(facts.map(([label = '', value]) => `${label.padEnd(8)}${value}`));
}

function portRows(place: Place): Cell[][] {
  const { world, device } = place;
  return device.ports.map((id) => {
    const port = world.port(id);
    const { txMbPerSec = 0, rxMbPerSec = 0 } = world.state.lastSample?.ports[id] ?? {};
    const { crcErrors, discards } = portCounters(place, port);
    const speed = port.state === 'online' ? `${world.link(port).gbps}G` : '-';
    const rates = [txMbPerSec, rxMbPerSec].map((rate) => rate.toFixed(1));
    return [
      port.name,
      port.state,
      speed,
      port.peer,
      ...rates,
      crcErrors,
      discards,
      port.outage?.reason ?? '',
    ];
  });
}

function addressRows({ world, device }: Place): Cell[][] {
  return nPortsOf(world, device).map((end) => {
    const name = end.id.slice(device.name.length + 1);
    const protocols = end.protocols.join(', ') || '-';
    if (!end.ip)
      return [name, end.wwpn, protocols, end.login ? `logged in as ${end.login.fcid}` : 'not logged in'];
    const { address, vlan, up } = interfaceView(world, end);
    return [name, address, protocols, `${up ? 'up' : 'down'} in VLAN ${vlan}`];
  });
}

function volumeRows(place: Place): Cell[][] {
  return volumesAt(place).map((volume) => {
    const { gib, offline, full } = settingsOf(place, volume.name);
    const { name, protocol, array } = volume;
    const id = familyOf(protocol) ? volumeNaa(place.world, volume) : '-';
    const state = offline ? 'offline' : full ? 'full' : 'online';
    const size = shownBytes(bytesOf(gib)).replace(/(?<=[KMGTP])B/, 'iB');
    return [name, protocol, size, state, array.name, ownerNode(place.world, volume), id];
  });
}

function mappingRows(place: Place): Cell[][] {
  const groups = groupsOf(place.world, arrayOf(place));
  return volumesAt(place).flatMap((volume) => {
    const { name, protocol } = volume;
    if (!familyOf(protocol)) return mappedHosts(place.world, volume).map((host) => [name, '-', '-', host]);
    return groups.flatMap((group) => {
      const id = group.maps.get(name);
      return id === undefined ? [] : [[name, group.name, id, group.hosts.join(', ') || 'none in this lab']];
    });
  });
}

function showPerformance(shell: Shell): void {
  const { world, device } = shell;
  const sample = world.state.lastSample;
  if (!sample && shell.carry === undefined) {
    shell.again(100, true);
    return;
  }
  const paths = pathsOf(world, device);
  const rows = volumesAt(shell).map((volume) => {
    const { iops, mbPerSec, completionUs } = trafficOf(
      world,
      paths.filter(({ disk }) => disk.volume === volume),
    );
    return [volume.name, iops.toFixed(0), mbPerSec.toFixed(1), completionUs.toFixed(0)];
  });
  const cpu = (sample?.arrays[device.name] ?? sample?.hosts[device.name])?.cpuPercent ?? 0;
  shell.print(
    table(['Volume', 'IOPS', 'MB/s', 'Completion (us)'], rows, {
      gap: '  ',
      underline: '-',
      right: [1, 2, 3],
    }),
  );
  shell.print(`CPU ${cpu.toFixed(1)}%`);
}

export const showCommands: Command[] = [
  {
    syntax: 'show device',
    help: 'Shows the model, its names on the network and its nodes.',
    run: showDevice,
  },
  listing(
    'ports',
    'Lists the cabled ports, with their traffic and errors.',
    ['Port', 'State', '>Speed', 'Cabled to', '>Tx MB/s', '>Rx MB/s', '>CRC errors', '>Discards', 'Cause'],
    portRows,
  ),
  listing(
    '{addresses|wwpns}',
    'Lists the WWPNs and IP addresses.',
    ['Port', 'Address', 'Protocols', 'State'],
    addressRows,
    isEnd,
  ),
  listing(
    'logins',
    'Lists the logins between initiators and targets.',
    ['Initiator', 'Target', 'Protocol', 'Initiator’s name'],
    ({ world, device }) =>
      loginsOf(world, device).map(({ session, protocol, address }) => [
        session.initiator.id,
        session.target.id,
        protocol,
        address || '-',
      ]),
    isEnd,
  ),
  listing(
    'volumes',
    'Lists an array’s volumes, or those that a host has found.',
    ['Volume', 'Protocol', '>Size', 'State', 'Array', '>Node', 'NAA identifier'],
    volumeRows,
    isEnd,
  ),
  listing(
    'groups',
    'Lists the host groups, and which of their initiators are logged in.',
    ['Group', 'Protocol', 'Initiator', 'Logged in'],
    (place) => {
      const seen = new Set(loginsOf(place.world, place.device).map(({ address }) => address));
      return groupsOf(place.world, arrayOf(place)).flatMap(({ name, protocol, initiators }) =>
        (initiators.length > 0 ? initiators : ['-']).map((each) => [
          name,
          protocol,
          each,
          seen.has(each) ? 'yes' : 'no',
        ]),
      );
    },
    isArray,
  ),
  listing(
    'mappings',
    'Lists who may use each volume.',
    ['Volume', 'Group', '>ID', 'Hosts'],
    mappingRows,
    isArray,
  ),
  listing(
    'paths',
    'Lists the paths, as their hosts believe them to be.',
    ['Volume', 'Initiator', 'Target', 'State', '>IOPS'],
    ({ world, device }) =>
      pathsOf(world, device).map((path) => {
        const { disk, session, state } = path;
        return [
          disk.volume.name,
          session.initiator.id,
          session.target.id,
          state,
          trafficOf(world, [path]).iops.toFixed(0),
        ];
      }),
    isEnd,
  ),
  {
    syntax: 'show performance',
    help: 'Shows each volume’s I/O over the last 100 ms.',
    offered: isEnd,
    run: showPerformance,
  },
  listing('log', 'Lists the device’s latest events.', ['>Time (s)', 'Event'], ({ world, device }) =>
    deviceLog(world, device)
      .filter(({ kind }) => kind !== 'console')
      .slice(-EVENTS_SHOWN)
      .map(({ atUs, text }) => [(atUs / 1e6).toFixed(3), text]),
  ),
];
