import {
  assumed,
  ETHERNET_SPEEDS_GBPS,
  ideal,
  numberedPorts,
  opticSpeeds,
  type SwitchModel,
} from './model.ts';
import { SWITCH_MODELS } from './switches.ts';

const IDEAL_ETHERNET = numberedPorts('e1/', 1, 48);

const idealConverged: SwitchModel = {
  ...SWITCH_MODELS['ideal-switch'],
  title: 'Ideal converged switch',
  summary:
    '1 µs cut-through at any speed: 48 DCB Ethernet ports, 16 Fibre Channel ports, and a forwarder between them.',
  ports: [...IDEAL_ETHERNET, ...numberedPorts('fc2/', 1, 16)],

  ethernet: [{ ports: IDEAL_ETHERNET, speedsGbps: ETHERNET_SPEEDS_GBPS, fcoe: true }],

  oui: '020004',
  family: 'nxos',
  parameters: {
    ...SWITCH_MODELS['ideal-switch'].parameters,
    bufferKib: ideal(512),
    pauseKib: ideal(96),
    resumeKib: ideal(64),
    headroomKib: ideal(96),
  },
};

const NEXUS_5010_ETHERNET = numberedPorts('e1/', 1, 20);

const nexus5010: SwitchModel = {
  kind: 'switch',
  title: 'Cisco Nexus 5010',
  summary: 'Twenty 10G DCB ports and a Fibre Channel module, with an FCoE forwarder.',
  ports: [...NEXUS_5010_ETHERNET, ...numberedPorts('fc2/', 1, 8)],
  speedsGbps: [4, 8],
  ethernet: [{ ports: NEXUS_5010_ETHERNET, speedsGbps: [1, 10], fcoe: true }],
  ideal: false,
  oui: '000dec',
  family: 'nxos',
  cutThrough: true,
  dataChannels: 1,
  parameters: {
    credits: assumed(16),
    latencyNs: assumed(3200),
    islCredits: assumed(16),
    holdMs: assumed(500),
    edgeHoldMs: assumed(500),
    creditResetMs: assumed(1000),
    bufferKib: assumed(240),
    pauseKib: assumed(40),
    resumeKib: assumed(20),
    headroomKib: assumed(36),
  },
};

const FAST_BUFFERS = {
  bufferKib: assumed(1024),
  pauseKib: assumed(88),
  resumeKib: assumed(64),
  headroomKib: assumed(96),
};

const nexus9336: SwitchModel = {
  ...nexus5010,
  title: 'Cisco Nexus 9336C-FX2',
  summary: 'Thirty-six 100G Ethernet ports, with vPC. It carries no FCoE here.',
  ports: numberedPorts('e1/', 1, 36),
  ethernet: [{ ports: numberedPorts('e1/', 1, 36), speedsGbps: ETHERNET_SPEEDS_GBPS, fcoe: false }],
  role: 'bridge',
  parameters: { ...nexus5010.parameters, ...FAST_BUFFERS, latencyNs: assumed(1000) },
};

const ucs6454: SwitchModel = {
  ...nexus9336,
  title: 'Cisco UCS 6454',
  summary: 'A fabric interconnect in NPV mode: eight 32G ports, forty of 25G Ethernet and six of 100G.',
  ports: [...numberedPorts('fc1/', 1, 8), ...numberedPorts('e1/', 9, 46)],
  speedsGbps: opticSpeeds(32),
  ethernet: [
    { ports: numberedPorts('e1/', 9, 40), speedsGbps: [10, 25], fcoe: true },
    { ports: numberedPorts('e1/', 49, 6), speedsGbps: [40, 100], fcoe: true },
  ],
  role: 'interconnect',
  parameters: { ...nexus9336.parameters, credits: assumed(64), islCredits: assumed(64) },
};

const EXTENDER_PORTS = [...numberedPorts('u', 1, 8), ...numberedPorts('h', 1, 32)];

const ucs2208: SwitchModel = {
  ...nexus5010,
  title: 'Cisco UCS 2208',
  summary: 'A blade chassis’s fabric extender: eight 10G uplinks and thirty-two 10G lanes to the blades.',
  ports: EXTENDER_PORTS,
  ethernet: [{ ports: EXTENDER_PORTS, speedsGbps: [10], fcoe: true }],
  role: 'extender',
  parameters: { ...nexus5010.parameters, latencyNs: assumed(650) },
};

export const ETHERNET_SWITCH_MODELS = {
  'ideal-converged-switch': idealConverged,
  'cisco-nexus-5010': nexus5010,
  'cisco-nexus-9336c-fx2': nexus9336,
  'cisco-ucs-6454': ucs6454,
  'cisco-ucs-2208': ucs2208,
};
