import {
  assumed,
  FC_SPEEDS_GBPS,
  type HostModel,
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
  title: 'Ideal host',
  summary: 'No CPU cost and no queue limit; round-robin paths; may hold VMs.',
  ports: numberedPorts('p', 0, 8),
  speedsGbps: FC_SPEEDS_GBPS,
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
    pathIoCount: ideal(1),
    ...TIMERS,
    scsiFailoverMs: ideal(0),
    nvmeFailoverMs: ideal(0),
    noPathTimeoutMs: published(60_000, 'Linux dev_loss_tmo'),
    stunMs: ideal(5),
  },
};

const linuxHost: HostModel = {
  kind: 'host',
  title: 'Linux server, Emulex LPe32002',
  summary: 'Twelve cores and a dual-port 32G HBA, with dm-multipath and native NVMe multipath.',
  ports: numberedPorts('p', 0, 2),
  speedsGbps: opticSpeeds(32),
  ideal: false,
  oui: EMULEX_OUI,
  hypervisor: false,
  portsPerAdapter: 2,
  parameters: {
    credits: assumed(40),
    payloadBytes: assumed(2048),
    cores: published(12, 'Demartek 2018 test bed'),
    scsiCpuUs: assumed(22),
    nvmeCpuUs: assumed(11),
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
  },
};

const esxiHost: HostModel = {
  ...linuxHost,
  title: 'ESXi 7 server, Emulex LPe35002',
  summary: 'A 56-core hypervisor with a dual-port 32G HBA: NMP for SCSI, HPP for NVMe.',
  hypervisor: true,
  parameters: {
    ...linuxHost.parameters,
    credits: assumed(80),
    cores: published(56, 'ESG test bed'),
    scsiCpuUs: assumed(30),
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

export const HOST_MODELS = { 'ideal-host': idealHost, 'linux-host': linuxHost, 'esxi-host': esxiHost };
