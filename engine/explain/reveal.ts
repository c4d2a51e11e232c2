// The commands that show each kind of trouble, in each device's own dialect. None changes anything.

import { type ConsoleName, consoleOf } from '../catalog/consoles.ts';
import { longName } from '../console/nxos/interfaces.ts';
import type { Protocol } from '../lab/fields.ts';
import type { Device, Domain, Port } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import type { DeviceCommands } from './types.ts';

type Lines = Partial<Record<ConsoleName, string[]>>;

export function at(world: World, device: Device, byDialect: Lines): DeviceCommands[] {
  const lines = byDialect[consoleOf(device.model)] ?? [];
  // A failed switch's console does not answer.
  const silent = world.state.lab.devices[device.name]?.failed;
  return lines.length === 0 || silent ? [] : [{ device: device.name, lines }];
}

const PORT_TOPICS = {
  state: (port: string, name: string, fc: boolean): Lines => ({
    fos: ['switchshow', `portcfgshow ${port}`],
    nxos: ['show interface brief', `show interface ${name}`],
    linux: [fc ? 'systool -c fc_host -v' : 'ip -br link'],
    esxi: [fc ? 'esxcli storage san fc list' : 'esxcli network nic list'],
    ontap: [fc ? 'network fcp adapter show' : 'network port show'],
    plain: ['show ports'],
  }),
  errors: (port: string, name: string, fc: boolean): Lines => ({
    fos: ['porterrshow', `sfpshow ${port}`],
    nxos: [`show interface ${name} counters`, `show interface ${name} transceiver details`],
    linux: ['dmesg'],
    esxi: fc ? ['esxcli storage san fc stats get'] : [],
    plain: ['show ports'],
  }),
  stall: (port: string, name: string, fc: boolean): Lines => ({
    fos: [`portstatsshow ${port}`, 'mapsdb --show'],
    nxos: fc
      ? [`show interface ${name} counters`, 'show logging onboard txwait']
      : [`show interface ${name} priority-flow-control`],
    plain: ['show ports'],
  }),
  load: (_port: string, name: string): Lines => ({
    fos: ['portperfshow -t 0'],
    nxos: [`show interface ${name} counters`],
    plain: ['show ports'],
  }),
  credits: (port: string, name: string): Lines => ({
    fos: [`portbuffershow ${port}`, `portstatsshow ${port}`],
    nxos: [`show interface ${name} bbcredit`],
  }),
  bundle: (): Lines => ({
    fos: ['switchshow', 'islshow'],
    nxos: ['show interface brief', 'show port-channel summary'],
    plain: ['show ports'],
  }),
  isolation: (_port: string, name: string): Lines => ({
    fos: ['switchshow', 'errdump'],
    nxos: [`show interface ${name}`, 'show logging'],
  }),
  vsan: (): Lines => ({ nxos: ['show vsan membership'] }),
  trunk: (_port: string, name: string, fc: boolean): Lines => ({
    nxos: [fc ? `show interface ${name} trunk vsan` : `show interface ${name} trunk`],
    plain: ['show ports'],
  }),
  fcoe: (_port: string, name: string): Lines => ({
    nxos: ['show interface brief', `show lldp interface ${name}`, 'show vlan fcoe'],
    plain: ['show ports'],
  }),
};

/** Asks the switch at either end of the port's cable, and the port's own device. */
export function revealPort(world: World, port: Port, topic: keyof typeof PORT_TOPICS): DeviceCommands[] {
  const fc = world.link(port).medium === 'fc';
  return [port, world.peer(port)]
    .sort((a, b) => Number(b.device.kind === 'switch') - Number(a.device.kind === 'switch'))
    .flatMap(({ device, name }) => at(world, device, PORT_TOPICS[topic](name, longName(name), fc)));
}

const FABRIC_TOPICS = {
  logins: (vsan: string): Lines => ({
    fos: ['nsshow', 'nscamshow'],
    nxos: ['show flogi database', `show fcns database ${vsan}`],
  }),
  domains: (vsan: string): Lines => ({ fos: ['fabricshow'], nxos: [`show fcdomain domain-list ${vsan}`] }),
  active: (vsan: string): Lines => ({ fos: ['cfgactvshow'], nxos: [`show zoneset active ${vsan}`] }),
  defined: (vsan: string): Lines => ({
    fos: ['cfgshow', 'cfgtransshow'],
    nxos: [`show zoneset active ${vsan}`, `show zone ${vsan}`, `show zone status ${vsan}`],
  }),
  changes: (vsan: string): Lines => ({
    fos: ['cfgshow', 'auditdump -s'],
    nxos: [`show zoneset active ${vsan}`, `show zoneset ${vsan}`, 'show accounting log'],
  }),
  members: (vsan: string): Lines => ({
    fos: ['zoneshow --validate', 'nsshow'],
    nxos: [`show zoneset active ${vsan}`, `show fcns database ${vsan}`],
  }),
  default: (vsan: string): Lines => ({
    fos: ['defzone --show', 'cfgactvshow'],
    nxos: [`show zone status ${vsan}`],
  }),
};

export function revealFabric(
  world: World,
  domain: Domain,
  topic: keyof typeof FABRIC_TOPICS,
): DeviceCommands[] {
  return at(world, domain.switch, FABRIC_TOPICS[topic](`vsan ${domain.vsan}`));
}

function hostPaths(protocol: Protocol): Lines {
  const plain = ['show paths'];
  if (protocol === 'nvme-fc')
    return { linux: ['nvme list-subsys'], esxi: ['esxcli nvme controller list'], plain };
  if (protocol === 'nfs' || protocol === 'smb')
    return { linux: ['mount'], esxi: ['esxcli storage nfs list'], plain };
  return { linux: ['multipath -ll'], esxi: ['esxcli storage core path list'], plain };
}

const ONTAP_MASKING: Record<Protocol, string[]> = {
  fcp: ['lun mapping show', 'igroup show', 'fcp initiator show'],
  iscsi: ['lun mapping show', 'igroup show', 'iscsi initiator show'],
  'nvme-fc': ['vserver nvme subsystem map show', 'vserver nvme subsystem host show'],
  nfs: ['vserver export-policy rule show'],
  smb: ['vserver export-policy rule show'],
};

const DEVICE_TOPICS = {
  paths: hostPaths,
  policy: (protocol: Protocol): Lines => ({
    ...hostPaths(protocol),
    esxi: [`esxcli storage ${protocol === 'nvme-fc' ? 'hpp' : 'nmp'} device list`],
  }),
  masking: (protocol: Protocol): Lines => ({
    ontap: ONTAP_MASKING[protocol],
    plain: ['show mappings', 'show groups'],
  }),
  identity: (protocol: Protocol): Lines => {
    const plain = ['show device', 'show addresses'];
    if (protocol === 'nvme-fc')
      return { linux: ['cat /etc/nvme/hostnqn'], esxi: ['esxcli nvme info get'], plain };
    if (protocol === 'iscsi')
      return { linux: ['cat /etc/iscsi/initiatorname.iscsi'], esxi: ['esxcli iscsi adapter list'], plain };
    return protocol === 'fcp'
      ? {
          linux: ['systool -c fc_host -v'],
          esxi: ['esxcli storage san fc list'],
          ontap: ['network interface show'],
          plain,
        }
      : {
          linux: ['ip -br address'],
          esxi: ['esxcli network ip interface list'],
          ontap: ['network interface show'],
          plain,
        };
  },
  driver: (): Lines => ({
    linux: ['cat /sys/module/lpfc/parameters/lpfc_enable_fc4_type'],
    esxi: ['esxcli system module parameters list -m lpfc'],
    plain: ['show device'],
  }),
  volumes: (protocol: Protocol): Lines => ({
    ontap: [protocol === 'nvme-fc' ? 'vserver nvme namespace show' : 'lun show', 'volume show'],
    plain: ['show volumes'],
  }),
  log: (): Lines => ({
    linux: ['dmesg'],
    esxi: ['tail /var/log/vmkernel.log'],
    ontap: ['event log show'],
    plain: ['show log'],
  }),
  load: (): Lines => ({
    linux: ['iostat -x'],
    esxi: ['esxtop -b -n 1'],
    ontap: ['statistics show-periodic -iterations 1'],
    plain: ['show performance'],
  }),
};

export function revealDevice(
  world: World,
  device: Device,
  topic: keyof typeof DEVICE_TOPICS,
  protocol: Protocol,
): DeviceCommands[] {
  return at(world, device, DEVICE_TOPICS[topic](protocol));
}
