import { FITTED } from './fitted.ts';
import {
  type ArrayModel,
  assumed,
  fittedAll,
  IDEAL_IP,
  IDEAL_PORTS,
  ideal,
  numberedPorts,
  opticSpeeds,
  published,
} from './model.ts';

/** The virtual ports that each port of a model with `lifs` has, unless the lab gives it others. */
export const LIFS: Record<string, { protocol: 'fcp' | 'nvme-fc'; wwpn?: string }> = {
  fcp: { protocol: 'fcp' },
  nvme: { protocol: 'nvme-fc' },
};

const idealArray: ArrayModel = {
  kind: 'array',
  family: 'ideal',
  title: 'Ideal array',
  summary: 'Every I/O takes exactly the service time, any number at once; all paths optimized.',
  ...IDEAL_PORTS,
  ideal: true,
  oui: '020002',
  nodes: 1,
  partnerPaths: { fcp: 'optimized', 'nvme-fc': 'optimized' },
  lifs: false,
  parameters: {
    credits: ideal(32),
    payloadBytes: ideal(2048),
    cores: ideal(1),
    scsiCpuUs: ideal(0),
    nvmeCpuUs: ideal(0),
    cpuNsPerKib: ideal(0),
    variationPercent: ideal(0),
    serviceUs: ideal(100),
    scsiMissCpuUs: ideal(0),
    scsiWriteCpuUs: ideal(0),
    nvmeMissCpuUs: ideal(0),
    nvmeWriteCpuUs: ideal(0),
    scsiResumeUs: ideal(0),
    coresPerVolume: ideal(0),
    mirrorUs: ideal(0),
    cacheGib: ideal(0),
    writeCacheMib: ideal(0),
    drives: ideal(0),
    driveAccessUs: ideal(0),
    driveMbPerSec: ideal(1000),
    portCommands: ideal(0),
    burstKib: ideal(0),
    partnerUs: ideal(0),
    partnerCpuUs: ideal(0),
    takeoverMs: ideal(0),
    ...IDEAL_IP,
  },
};

const ALL_FLASH = {
  credits: assumed(40),
  payloadBytes: assumed(2048),
  cpuNsPerKib: assumed(400),
  variationPercent: assumed(50),
  serviceUs: assumed(60),
  scsiMissCpuUs: assumed(0),
  scsiWriteCpuUs: assumed(0),
  nvmeMissCpuUs: assumed(0),
  nvmeWriteCpuUs: assumed(0),
  scsiResumeUs: assumed(0),
  coresPerVolume: assumed(0),
  mirrorUs: assumed(60),
  writeCacheMib: assumed(8192),
  drives: assumed(384),
  driveAccessUs: assumed(120),
  driveMbPerSec: assumed(400),
  portCommands: assumed(2048),
  burstKib: assumed(64),
  partnerUs: assumed(60),
  partnerCpuUs: assumed(15),
  takeoverMs: assumed(2000),
};

const ESG_FIT = 'VM21’s throughput before and after its move, in ESG’s report';

const flashSystem9200: ArrayModel = {
  kind: 'array',
  family: 'flashsystem',
  title: 'IBM FlashSystem 9200',
  summary: 'Two node canisters with four 32G ports each. Either node serves any volume.',
  ports: [...numberedPorts('n1p', 1, 4), ...numberedPorts('n2p', 1, 4)],
  speedsGbps: opticSpeeds(32),
  ideal: false,
  oui: '005076',
  nodes: 2,
  partnerPaths: { fcp: 'optimized', 'nvme-fc': 'optimized' },
  lifs: false,
  parameters: {
    ...ALL_FLASH,
    cores: assumed(32),
    coresPerVolume: assumed(4),
    ...fittedAll(FITTED.flashSystem9200, ESG_FIT),
    cacheGib: assumed(512),
  },
};

const onBothNodes = (...slots: string[]): string[] =>
  ['n1', 'n2'].flatMap((node) => slots.map((slot) => `${node}-${slot}`));

const affA700s: ArrayModel = {
  kind: 'array',
  family: 'ontap',
  title: 'NetApp AFF A700s',
  summary: 'Two nodes with four 32G ports each. A volume belongs to one node; targets are LIFs.',
  ports: onBothNodes('2a', '2b', '3a', '3b'),
  speedsGbps: opticSpeeds(32),
  ideal: false,
  oui: '00a098',
  nodes: 2,
  partnerPaths: { fcp: 'non-optimized', 'nvme-fc': 'inaccessible' },
  lifs: true,
  parameters: {
    ...ALL_FLASH,
    ...fittedAll(FITTED.affA700s, 'the gains in Demartek’s NVMe/FC report'),
    cacheGib: assumed(768),
    portCommands: published(2048, 'NetApp’s queue-depth guidance'),
  },
};

const affA300: ArrayModel = {
  ...affA700s,
  title: 'NetApp AFF A300',
  summary: 'A smaller pair of nodes, taken to have the A700s’s costs on fewer cores.',
  parameters: { ...affA700s.parameters, cores: assumed(16), cacheGib: assumed(192) },
};

const affA800: ArrayModel = {
  ...affA700s,
  title: 'NetApp AFF A800',
  summary: 'Two nodes of NVMe drives, each with four 32G ports and two of 100G Ethernet.',
  ports: onBothNodes('2a', '2b', '2c', '2d', 'e3a', 'e3b'),
  ethernet: [{ ports: onBothNodes('e3a', 'e3b'), speedsGbps: [40, 100], fcoe: false }],
  parameters: {
    ...affA700s.parameters,
    ...fittedAll(FITTED.affA800, 'the gains in Cisco’s FlexPod report'),
    cacheGib: assumed(1024),
    iscsiCpuUs: assumed(70),
    nfsCpuUs: assumed(70),
    smbCpuUs: assumed(85),
    packetCpuNs: assumed(300),
    copyCpuNsPerKib: assumed(100),
    tcpWindowKib: assumed(2048),
  },
};

const fas3170: ArrayModel = {
  kind: 'array',
  family: 'ontap',
  title: 'NetApp FAS3170',
  summary: 'One controller with 28 disks, four 4G ports and a dual-port 10G unified target adapter.',
  ports: ['0a', '0b', '0c', '0d', 'e1a', 'e1b'],
  speedsGbps: [4],
  ethernet: [{ ports: ['e1a', 'e1b'], speedsGbps: [10], fcoe: true }],
  ideal: false,
  oui: '00a098',
  nodes: 1,
  partnerPaths: { fcp: 'optimized', 'nvme-fc': 'optimized' },
  lifs: false,
  parameters: {
    ...ALL_FLASH,
    cores: assumed(4),
    scsiCpuUs: assumed(40),
    nvmeCpuUs: assumed(40),
    cpuNsPerKib: assumed(900),
    cacheGib: assumed(14),
    writeCacheMib: assumed(1024),
    drives: published(28, 'Demartek 2010 test bed'),
    driveAccessUs: assumed(7000),
    driveMbPerSec: assumed(70),
    iscsiCpuUs: assumed(50),
    nfsCpuUs: assumed(50),
    smbCpuUs: assumed(65),
    packetCpuNs: assumed(1000),
    copyCpuNsPerKib: assumed(300),
    tcpWindowKib: assumed(1024),
  },
};

export const ARRAY_MODELS = {
  'ideal-array': idealArray,
  'ibm-flashsystem-9200': flashSystem9200,
  'netapp-aff-a300': affA300,
  'netapp-aff-a700s': affA700s,
  'netapp-aff-a800': affA800,
  'netapp-fas3170': fas3170,
};
