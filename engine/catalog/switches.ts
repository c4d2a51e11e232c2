import {
  assumed,
  FC_SPEEDS_GBPS,
  ideal,
  numberedPorts,
  opticSpeeds,
  published,
  type SwitchModel,
} from './model.ts';

const idealSwitch: SwitchModel = {
  kind: 'switch',
  title: 'Ideal switch',
  summary: '1 µs cut-through, with 32 credits in one pool for each link.',
  ports: numberedPorts('', 0, 64),
  speedsGbps: FC_SPEEDS_GBPS,
  ideal: true,
  oui: '020003',
  family: 'fos',
  cutThrough: true,
  dataChannels: 1,
  parameters: {
    credits: ideal(32),
    latencyNs: ideal(1000),
    islCredits: ideal(32),
    holdMs: ideal(500),
    edgeHoldMs: ideal(500),
    creditResetMs: ideal(2000),
  },
};

const g620: SwitchModel = {
  kind: 'switch',
  title: 'Brocade G620',
  summary: 'Gen 6: 48 ports at 32G, cut-through, with four data virtual channels on an ISL.',
  ports: numberedPorts('', 0, 48),
  speedsGbps: opticSpeeds(32),
  ideal: false,
  oui: '00051e',
  family: 'fos',
  cutThrough: true,
  dataChannels: 4,
  parameters: {
    credits: assumed(20),
    latencyNs: assumed(900),
    islCredits: assumed(20),
    holdMs: assumed(500),
    edgeHoldMs: assumed(220),
    creditResetMs: assumed(2000),
  },
};

const san64b7: SwitchModel = {
  ...g620,
  title: 'IBM SAN64B-7',
  summary: 'Brocade Gen 7: 56 ports, cut-through. Each port has a 32G or 64G optic, as its link needs.',
  ports: numberedPorts('', 0, 56),
  speedsGbps: [8, 16, 32, 64],
  parameters: { ...g620.parameters, credits: assumed(28), latencyNs: assumed(460), islCredits: assumed(40) },
};

const mds9132t: SwitchModel = {
  kind: 'switch',
  title: 'Cisco MDS 9132T',
  summary: '32 ports at 32G, store-and-forward, with VSANs and port channels.',
  ports: numberedPorts('fc1/', 1, 32),
  speedsGbps: opticSpeeds(32),
  ideal: false,
  oui: '00defb',
  family: 'nxos',
  cutThrough: false,
  dataChannels: 1,
  parameters: {
    credits: assumed(32),
    latencyNs: assumed(2000),
    islCredits: assumed(500),
    holdMs: published(500, 'MDS congestion-drop default'),
    edgeHoldMs: published(500, 'MDS congestion-drop default'),
    creditResetMs: assumed(1000),
  },
};

const mds9148t: SwitchModel = {
  ...mds9132t,
  title: 'Cisco MDS 9148T',
  summary: '48 ports at 32G, store-and-forward, with VSANs and port channels.',
  ports: numberedPorts('fc1/', 1, 48),
};

export const SWITCH_MODELS = {
  'ideal-switch': idealSwitch,
  'brocade-g620': g620,
  'ibm-san64b-7': san64b7,
  'cisco-mds-9132t': mds9132t,
  'cisco-mds-9148t': mds9148t,
};
