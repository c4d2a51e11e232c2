import { FITTED } from './fitted.ts';
import {
  assumed,
  fittedAll,
  type Gbps,
  type HostModel,
  IDEAL_IP,
  IDEAL_PORTS,
  ideal,
  numberedPorts,
  opticSpeeds,
  published,
} from './model.ts';

const EMULEX_OUI = '00109b';

const TIMERS = {
  commandTimeoutMs: published(30_000, 'Linux SCSI and NVMe defaults'),
  retries: published(5, 'Linux SCSI and NVMe defaults'),
};

const idealHost: HostModel = {
  kind: 'host',
  os: 'linux',
  title: 'Ideal host',
  summary: 'No CPU cost and no queue limit; round-robin paths; may hold VMs.',
  ...IDEAL_PORTS,
  ideal: true,
  oui: '020001',
  hypervisor: true,
  portsPerAdapter: 1,
  parameters: {
    credits: ideal(32),
    payloadBytes: ideal(2048),
    cores: ideal(1),
    scsiCpuUs: ideal(0),
    nvmeCpuUs: ideal(0),
    cpuNsPerKib: ideal(0),
    variationPercent: ideal(0),
    scsiQueueDepth: ideal(0),
    nvmeQueueDepth: ideal(0),
    adapterMbPerSec: ideal(0),
    pathIoCount: ideal(1),
    ...TIMERS,
    scsiFailoverMs: ideal(0),
    nvmeFailoverMs: ideal(0),
    noPathTimeoutMs: published(60_000, 'Linux dev_loss_tmo'),
    stunMs: ideal(5),
    ...IDEAL_IP,
    ipQueueDepth: ideal(0),
    tcpDeadMs: ideal(10_000),
  },
};

const linuxHost: HostModel = {
  kind: 'host',
  os: 'linux',
  title: 'Linux server, Emulex LPe32002',
  summary:
    'Twelve cores, a dual-port 32G HBA and a dual-port 25G converged adapter, with dm-multipath and native NVMe multipath.',
  ports: [...numberedPorts('p', 0, 2), ...numberedPorts('e', 0, 2)],
  ethernet: [{ ports: numberedPorts('e', 0, 2), speedsGbps: [1, 10, 25], fcoe: true }],
  speedsGbps: opticSpeeds(32),
  ideal: false,
  oui: EMULEX_OUI,
  hypervisor: false,
  portsPerAdapter: 2,
  parameters: {
    credits: assumed(40),
    payloadBytes: assumed(2048),
    cores: published(12, 'Demartek 2018 test bed'),
    ...fittedAll(FITTED.linux, 'the gains in Demartek’s and Cisco’s NVMe/FC reports'),
    adapterMbPerSec: assumed(0),
    cpuNsPerKib: assumed(60),
    variationPercent: assumed(30),
    scsiQueueDepth: published(64, 'Linux lpfc driver default'),
    nvmeQueueDepth: published(128, 'Linux NVMe over fabrics default'),
    pathIoCount: assumed(1),
    ...TIMERS,
    scsiFailoverMs: published(5000, 'multipath-tools fast_io_fail_tmo'),
    nvmeFailoverMs: assumed(10),
    noPathTimeoutMs: published(600_000, 'multipath-tools dev_loss_tmo; NVMe ctrl_loss_tmo'),
    stunMs: assumed(0),
    iscsiCpuUs: assumed(26),
    nfsCpuUs: assumed(30),
    smbCpuUs: assumed(34),
    packetCpuNs: assumed(500),
    copyCpuNsPerKib: assumed(150),
    tcpWindowKib: assumed(2048),
    ipQueueDepth: assumed(128),
    tcpDeadMs: assumed(10_000),
  },
};

const esxiHost: HostModel = {
  ...linuxHost,
  os: 'vmware',
  title: 'ESXi 7 server, Emulex LPe35002',
  summary:
    'A 56-core hypervisor with a dual-port 32G HBA and a 25G converged adapter: NMP for SCSI, HPP for NVMe.',
  hypervisor: true,
  parameters: {
    ...linuxHost.parameters,
    credits: assumed(80),
    cores: published(56, 'ESG test bed'),
    ...fittedAll(FITTED.esxi, 'host CPU under Oracle, in ESG’s report'),
    nvmeCpuUs: assumed(20),
    scsiQueueDepth: assumed(32),
    nvmeQueueDepth: assumed(128),
    pathIoCount: published(1000, 'ESXi round-robin default'),
    commandTimeoutMs: assumed(30_000),
    retries: assumed(5),
    scsiFailoverMs: assumed(2000),
    noPathTimeoutMs: published(140_000, 'ESXi all-paths-down timeout'),
    stunMs: assumed(30),
  },
};

function convergedPorts(
  count: number,
  gbps: Gbps,
): Pick<HostModel, 'ports' | 'ethernet' | 'portsPerAdapter'> {
  const ports = numberedPorts('p', 0, count);
  return {
    ports,
    ethernet: [{ ports, speedsGbps: gbps === 10 ? [10] : [10, gbps], fcoe: true }],
    portsPerAdapter: count,
  };
}

const windowsHost: HostModel = {
  ...linuxHost,
  ...convergedPorts(2, 10),
  os: 'windows',
  title: 'IBM x3550, QLogic QLE8152',
  summary: 'Four cores of 2010 under Windows Server 2008, with MPIO and a dual-port 10G converged adapter.',
  oui: '00c0dd',
  parameters: {
    ...linuxHost.parameters,
    cores: published(4, 'Demartek 2010 test bed'),
    ...fittedAll(FITTED.windows, 'the peak FCoE rate in Demartek’s 2010 report'),
    scsiCpuUs: assumed(25),
    nvmeCpuUs: assumed(25),
    scsiQueueDepth: assumed(64),
    nvmeQueueDepth: assumed(64),
    commandTimeoutMs: assumed(30_000),
    retries: assumed(5),
    scsiFailoverMs: assumed(5000),
    noPathTimeoutMs: assumed(60_000),
    iscsiCpuUs: assumed(35),
    nfsCpuUs: assumed(55),
    smbCpuUs: assumed(50),
    packetCpuNs: assumed(2000),
    copyCpuNsPerKib: assumed(500),
    tcpWindowKib: assumed(1024),
  },
};

const ucsBlade: HostModel = {
  ...linuxHost,
  ...convergedPorts(4, 10),
  title: 'Cisco UCS B200 M5, VIC 1440',
  summary: 'A Linux blade whose adapter has two 10G lanes to each fabric extender.',
  oui: '0025b5',
  parameters: {
    ...linuxHost.parameters,
    cores: assumed(32),
    scsiQueueDepth: published(32, 'Cisco’s FlexPod NVMe test bed'),
  },
};

const ucsRack: HostModel = {
  ...ucsBlade,
  ...convergedPorts(4, 25),
  title: 'Cisco UCS C220 M5, VIC 1457',
  summary: 'A Linux rack server whose adapter has two 25G ports to each fabric interconnect.',
};

export const HOST_MODELS = {
  'ideal-host': idealHost,
  'linux-host': linuxHost,
  'esxi-host': esxiHost,
  'windows-host': windowsHost,
  'cisco-ucs-b200-m5': ucsBlade,
  'cisco-ucs-c220-m5': ucsRack,
};
