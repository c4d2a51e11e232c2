import {
  type ArrayModel,
  assumed,
  FC_SPEEDS_GBPS,
  fitted,
  ideal,
  numberedPorts,
  opticSpeeds,
  published,
} from './model.ts';

const idealArray: ArrayModel = {
  kind: 'array',
  title: 'Ideal array',
  summary: 'Every I/O takes exactly the service time, any number at once; all paths optimized.',
  ports: numberedPorts('p', 0, 8),
  speedsGbps: FC_SPEEDS_GBPS,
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
  },
};

const ALL_FLASH = {
  credits: assumed(40),
  payloadBytes: assumed(2048),
  cpuNsPerKib: assumed(400),
  variationPercent: assumed(50),
  serviceUs: assumed(60),
  coresPerVolume: assumed(0),
  mirrorUs: assumed(60),
  writeCacheMib: assumed(8192),
  drives: assumed(384),
  driveAccessUs: assumed(120),
  driveMbPerSec: assumed(120),
  portCommands: assumed(2048),
  burstKib: assumed(64),
  partnerUs: assumed(60),
  partnerCpuUs: assumed(15),
  takeoverMs: assumed(2000),
};

const ESG_FIT = 'VM21’s throughput before and after its move, in ESG’s report';

const flashSystem9200: ArrayModel = {
  kind: 'array',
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
    scsiCpuUs: fitted(64, ESG_FIT),
    nvmeCpuUs: fitted(26, ESG_FIT),
    cacheGib: assumed(512),
  },
};

const affA700s: ArrayModel = {
  kind: 'array',
  title: 'NetApp AFF A700s',
  summary: 'Two nodes with four 32G ports each. A volume belongs to one node; targets are LIFs.',
  ports: ['n1', 'n2'].flatMap((node) => ['2a', '2b', '3a', '3b'].map((slot) => `${node}-${slot}`)),
  speedsGbps: opticSpeeds(32),
  ideal: false,
  oui: '00a098',
  nodes: 2,
  partnerPaths: { fcp: 'non-optimized', 'nvme-fc': 'inaccessible' },
  lifs: true,
  parameters: {
    ...ALL_FLASH,
    cores: assumed(36),
    scsiCpuUs: assumed(60),
    nvmeCpuUs: assumed(39),
    cacheGib: assumed(768),
    portCommands: published(2048, 'NetApp’s queue-depth guidance'),
  },
};

export const ARRAY_MODELS = {
  'ideal-array': idealArray,
  'ibm-flashsystem-9200': flashSystem9200,
  'netapp-aff-a700s': affA700s,
};
