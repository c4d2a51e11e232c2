// The files under /sys, /etc and /dev that a storage admin looks at.
import { hostNqn, iqnOf, nodeWwn } from '../../fabric/identity.ts';
import type { PathPolicy } from '../../lab/fields.ts';
import type { NPort } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';
import { pathPolicy } from '../../storage/multipath.ts';
import type { Place, Shell } from '../dialect.ts';
import { inquiryOf } from '../disk-identity.ts';
import { type Files, type HostFile, textFile } from '../host/files.ts';
import { type Adapter, hasNvme, type Inventory, inventoryOf } from '../host/inventory.ts';
import { queuesOf } from '../host/io-counters.ts';
import { lpfcParameters } from '../host/lpfc.ts';
import { bare, nvmeTargets } from '../host/targets.ts';
import { portCounters } from '../port-counters.ts';
import { dmesgLines } from './dmesg.ts';
import { MULTIPATH_CONF } from './multipath-conf.ts';
import { blockDevices, hostNumber, sdName, transportAddress } from './names.ts';
import { DISCOVERY_CONF } from './nvme.ts';
import { storedFile } from './stored-files.ts';

export const LPFC_CONF = '/etc/modprobe.d/lpfc.conf';
export const IO_POLICIES: Record<PathPolicy, string> = {
  'round-robin': 'round-robin',
  'least-queue': 'queue-depth',
  'most-recently-used': 'numa',
  fixed: 'numa',
};
const INVALID = 'echo: write error: Invalid argument';

type Entries = Record<string, HostFile | string | number>;

function put(files: Files, directory: string, entries: Entries): void {
  for (const [name, entry] of Object.entries(entries))
    files.set(`${directory}/${name}`, typeof entry === 'object' ? entry : textFile(entry));
}

const wwn = (text: string): string => `0x${bare(text)}`;
const fcid = ({ login }: NPort): string => login?.fcid.replace('0x', '') ?? '000000';

export function fcHostAttributes(world: World, nPort: NPort): Record<string, string> {
  const { port, login } = nPort;
  const { gbps, medium } = world.link(port);
  const up = port.state === 'online';
  const fabric = login && world.state.fabrics.get(login.domain.fabric)?.domains[0]?.switch;
  const attached = nPort.virtual ? 'NPIV VPORT' : 'NPort (fabric via point-to-point)';
  return {
    fabric_name: fabric ? wwn(nodeWwn(world, fabric)) : '0x0',
    node_name: wwn(nPort.wwnn),
    port_id: `0x${fcid(nPort)}`,
    port_name: wwn(nPort.wwpn),
    port_state: login ? 'Online' : up || port.state === 'disabled' ? 'Offline' : 'Linkdown',
    port_type: login ? attached : 'Unknown',
    speed: up ? `${gbps} Gbit` : 'unknown',
    supported_classes: 'Class 3',
    supported_speeds: port.spec.speedsGbps[medium].map((each) => `${each} Gbit`).join(', '),
  };
}

function statistics(place: Place, { port }: NPort): Entries {
  const counters = portCounters(place, port);
  const values = {
    tx_frames: counters.txFrames,
    rx_frames: counters.rxFrames,
    tx_words: counters.txBytes / 4,
    rx_words: counters.rxBytes / 4,
    invalid_crc_count: counters.crcErrors,
    link_failure_count: counters.linkFailures,
    dumped_frames: counters.discards,
  };
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, `0x${Math.floor(value).toString(16)}`]),
  );
}

function nvmeInfo(world: World, { nPort, number }: Adapter): string[] {
  if (!hasNvme(world, nPort.port.device.name)) return ['NVME Disabled'];
  const ends = (end: NPort): string => `WWPN x${bare(end.wwpn)} WWNN x${bare(end.wwnn)} DID x${fcid(end)}`;
  return [
    'NVME Initiator Enabled',
    `NVME LPORT lpfc${number} ${ends(nPort)} ${nPort.login ? 'ONLINE' : 'UNKNOWN'}`,
    ...nvmeTargets(world, nPort).map((target) => `NVME RPORT       ${ends(target)} TARGET DISCSRVC ONLINE`),
  ];
}

function rescan(shell: Shell): void {
  shell.act({ do: 'rescan', host: shell.device.name });
}

const SCAN: HostFile = {
  write: (shell, text) => (/^(-|\d+) +(-|\d+) +(-|\d+)$/.test(text) ? rescan(shell) : shell.fail(INVALID)),
};

function putAdapters(files: Files, place: Place, { adapters, fcLogins, iscsiLogins }: Inventory): void {
  const { world } = place;
  for (const adapter of adapters) {
    const { nPort } = adapter;
    const name = `host${hostNumber(adapter.number)}`;
    const issue_lip: HostFile = { write: (shell) => shell.act({ do: 'reset-link', port: nPort.port.id }) };
    put(files, `/sys/class/fc_host/${name}`, { ...fcHostAttributes(world, nPort), issue_lip });
    put(files, `/sys/class/fc_host/${name}/statistics`, statistics(place, nPort));
    put(files, `/sys/class/scsi_host/${name}`, {
      scan: SCAN,
      nvme_info: { read: () => nvmeInfo(world, adapter) },
    });
  }
  for (const { adapter } of iscsiLogins)
    files.set(`/sys/class/scsi_host/host${hostNumber(adapter)}/scan`, SCAN);
  for (const { adapter, target, session } of fcLogins) {
    put(files, `/sys/class/fc_remote_ports/rport-${hostNumber(adapter)}:0-${target}`, {
      port_name: wwn(session.target.wwpn),
      node_name: wwn(session.target.wwnn),
      port_id: `0x${fcid(session.target)}`,
      port_state: session.targetEpoch === undefined ? 'Not Present' : 'Online',
      roles: session.target.protocols
        .map((each) => (each === 'fcp' ? 'FCP Target' : 'NVMe Target'))
        .join(', '),
    });
  }
}

function putScsiDisks(files: Files, world: World, { luns }: Inventory): void {
  for (const { disk, paths } of luns) {
    const { vendor, product } = inquiryOf(disk.volume.array);
    const queue_depth: HostFile = {
      read: () => [String(queuesOf(world, disk).depth)],
      write(shell, text) {
        if (!/^[1-9]\d{0,4}$/.test(text)) shell.fail(INVALID);
        if (world.state.lab.volumes[disk.volume.name]?.queueDepth !== Number(text))
          shell.act({ do: 'set-volume', volume: disk.volume.name, queueDepth: Number(text) });
      },
    };
    for (const each of paths)
      put(files, `/sys/block/${sdName(each)}/device`, { queue_depth, vendor, model: product });
  }
}

function putNvme(files: Files, world: World, { controllers, namespaces }: Inventory): void {
  for (const { number, subsystem, nqn, live, session } of controllers) {
    put(files, `/sys/class/nvme/nvme${number}`, {
      address: `traddr=${transportAddress(session.target)},host_traddr=${transportAddress(session.initiator)}`,
      state: live ? 'live' : 'connecting',
      subsysnqn: nqn,
      transport: 'fc',
    });
    const disks = namespaces.filter((each) => each.subsystem === subsystem).map(({ disk }) => disk);
    const iopolicy: HostFile = {
      read: () => [IO_POLICIES[disks[0] ? pathPolicy(world, disks[0]) : 'round-robin']],
      write(shell, text) {
        const policy = (Object.keys(IO_POLICIES) as PathPolicy[]).find((each) => IO_POLICIES[each] === text);
        if (!policy) shell.fail(INVALID);
        for (const { volume } of disks)
          shell.act({ do: 'set-volume', volume: volume.name, pathPolicy: policy });
      },
    };
    const { device } = session.target.port;
    const model = device.kind === 'array' ? inquiryOf(device).nvmeModel : '';
    put(files, `/sys/class/nvme-subsystem/nvme-subsys${subsystem}`, { iopolicy, model, subsysnqn: nqn });
  }
}

export function linuxFiles(place: Place): Files {
  const { world, device } = place;
  const inventory = inventoryOf(place);
  const files: Files = new Map(
    [MULTIPATH_CONF, LPFC_CONF, DISCOVERY_CONF].map((name) => [name, storedFile(place, name)]),
  );
  put(files, '/etc', {
    hostname: device.name,
    'nvme/hostnqn': hostNqn(world, device),
    'iscsi/initiatorname.iscsi': `InitiatorName=${iqnOf(world, device)}`,
  });
  put(files, '/sys/module', { 'nvme_core/parameters/multipath': 'Y' });
  put(files, '/sys/module/lpfc/parameters', lpfcParameters(place));
  put(files, '/var/log', { messages: { read: () => dmesgLines(place, 'syslog') } });
  putAdapters(files, place, inventory);
  putScsiDisks(files, world, inventory);
  putNvme(files, world, inventory);
  for (const name of blockDevices(world, inventory).keys()) files.set(name, {});
  return files;
}
