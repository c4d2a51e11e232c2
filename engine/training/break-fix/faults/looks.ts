// The commands that show each thing, in the dialect of the device that is asked.
import { type ConsoleName, consoleOf } from '../../../catalog/consoles.ts';
import type { DeviceCommands } from '../../../explain/types.ts';
import type { Device } from '../../../runtime/state.ts';

/** In a command, `$port`, `$vsan` and `$address` stand for the look's own. */
const COMMANDS = {
  paths: {
    linux: ['multipath -ll'],
    esxi: ['esxcli storage core path list'],
    plain: ['show paths'],
  },
  policy: { linux: ['multipath -ll'], esxi: ['esxcli storage nmp device list'], plain: ['show paths'] },
  wwpns: {
    linux: ['systool -c fc_host -A port_name'],
    esxi: ['esxcli storage san fc list'],
    ontap: ['network interface show'],
    plain: ['show addresses'],
  },
  iqn: {
    linux: ['cat /etc/iscsi/initiatorname.iscsi'],
    esxi: ['esxcli iscsi adapter list'],
    plain: ['show addresses'],
  },
  nqn: { linux: ['cat /etc/nvme/hostnqn'], esxi: ['esxcli nvme info get'], plain: ['show addresses'] },
  driver: {
    linux: ['nvme list-subsys', 'cat /sys/module/lpfc/parameters/lpfc_enable_fc4_type'],
    esxi: ['esxcli nvme adapter list', 'esxcli system module parameters list -m lpfc'],
    plain: ['show device'],
  },
  queues: { linux: ['iostat -x'], esxi: ['esxtop -b -n 1'], plain: ['show performance'] },
  hostLog: { linux: ['dmesg'], esxi: ['tail /var/log/vmkernel.log'], plain: ['show log'] },
  jumbo: {
    linux: ['ping -c 1 $address', 'ping -c 1 -M do -s $bytes $address'],
    esxi: ['vmkping -c 1 $address', 'vmkping -c 1 -d -s $bytes $address'],
    plain: ['show ports'],
  },
  logins: { fos: ['nsshow'], nxos: ['show fcns database vsan $vsan'] },
  activeZones: { fos: ['cfgactvshow'], nxos: ['show zoneset active vsan $vsan'] },
  definedZones: {
    fos: ['cfgshow', 'cfgtransshow'],
    nxos: ['show zoneset vsan $vsan', 'show zone status vsan $vsan'],
  },
  defaultZone: { fos: ['defzone --show', 'cfgactvshow'], nxos: ['show zone status vsan $vsan'] },
  ports: { fos: ['switchshow'], nxos: ['show interface brief'], plain: ['show ports'] },
  port: { fos: ['switchshow', 'portcfgshow $port'], nxos: ['show interface $port'], plain: ['show ports'] },
  membership: { nxos: ['show vsan membership'] },
  allowedVsans: { nxos: ['show interface $port trunk vsan'] },
  domains: { fos: ['switchshow', 'fabricshow'], nxos: ['show interface $port', 'show fcdomain domain-list'] },
  npv: { fos: ['ag --show'], nxos: ['show npv status'] },
  npiv: { fos: ['portcfgshow $port'], nxos: ['show npiv status'] },
  errors: {
    fos: ['porterrshow', 'sfpshow $port'],
    nxos: ['show interface $port counters'],
    plain: ['show ports'],
  },
  waits: {
    fos: ['portstatsshow $port', 'mapsdb --show'],
    nxos: ['show interface $port counters', 'show logging onboard txwait'],
  },
  credits: { fos: ['portbuffershow $port', 'portstatsshow $port'], nxos: ['show interface $port bbcredit'] },
  members: { fos: ['islshow', 'switchshow'], nxos: ['show interface brief'] },
  fcoe: {
    nxos: [
      'show interface brief',
      'show vlan fcoe',
      'show lldp interface $port',
      'show interface $port trunk',
    ],
    plain: ['show ports'],
  },
  mtu: { nxos: ['show queuing interface'], plain: ['show ports'] },
  mappings: { ontap: ['lun mapping show', 'igroup show'], plain: ['show mappings', 'show groups'] },
  subsystems: {
    ontap: ['vserver nvme subsystem map show', 'vserver nvme subsystem host show'],
    plain: ['show mappings', 'show groups'],
  },
  volumes: { ontap: ['lun show', 'volume show'], plain: ['show volumes'] },
} satisfies Record<string, Partial<Record<ConsoleName, string[]>>>;

export interface Look {
  device: string;
  lines: DeviceCommands['lines'];
  /** What to notice. */
  shows: string;
}

export function look(
  device: Device,
  topic: keyof typeof COMMANDS,
  shows: string,
  values: { port?: string; vsan?: number; address?: string; bytes?: number } = {},
): Look {
  const commands: Partial<Record<ConsoleName, string[]>> = COMMANDS[topic];
  const lines = (commands[consoleOf(device.model)] ?? []).map((line) =>
    line.replace(/\$(\w+)/g, (_, name: keyof typeof values) => String(values[name])),
  );
  return { device: device.name, lines, shows };
}
