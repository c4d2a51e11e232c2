import { range } from 'd3';
import {
  CircleOff,
  Coins,
  EyeOff,
  Hourglass,
  KeyRound,
  ListX,
  PackageX,
  PowerOff,
  Unplug,
  Zap,
} from 'lucide-react';
import { adapterPorts } from '../../engine/lab/apply.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { mappingAction } from '../inspector/masking.ts';
import { capitalized } from '../state/format.ts';
import { deviceOf, isPulled, linkAt, modelOf, workloadsByVolume } from '../state/lookups.ts';
import { ETHERNET_FAULT_RULES } from './ethernet-faults.ts';
import { type Fault, type FaultRule, repair, type Site } from './fault-rule.ts';

/** Every fault, with its undo. Menus, the inspector, the palette and the topology all read this table. */
export const FAULT_RULES: FaultRule[] = [
  {
    site: 'link',
    at: (view, port) => [
      {
        icon: Unplug,
        label: 'Pull cable',
        cause: () => ({ do: 'link-down', port }),
        inForce: isPulled(view, port),
        state: 'Cable pulled',
        repair: { verb: 'Plug in', label: 'Plug cable in', action: { do: 'link-up', port } },
      },
    ],
  },
  {
    site: 'port',
    kinds: ['host'],
    ofHost: true,
    at: (view, port) => {
      const { lab } = view;
      const ports = adapterPorts(lab, port);
      const noun = view.ports[port]?.ethernet ? 'adapter' : 'HBA';
      const adapter = `the ${noun} of ${ports.length > 1 ? `${ports[0]}–${ports.at(-1)?.split(':')[1]}` : port}`;
      return [
        {
          icon: PowerOff,
          label: `Fail ${adapter}`,
          cause: () => ({ do: 'fail-hba', port }),
          inForce: lab.ports[port]?.failed === true,
          state: `${capitalized(noun)} failed`,
          repair: repair('Restore', adapter, { do: 'restore-hba', port }),
        },
      ];
    },
  },
  {
    site: 'port',
    kinds: ['host', 'array'],
    ofHost: true,
    at: ({ lab, ports }, port) => [
      {
        icon: Hourglass,
        label: `Slow the drain of ${port}`,
        amount: {
          label: 'Drain rate',
          help: `The device empties its receive buffers no faster than this, and so ${ports[port]?.ethernet ? 'pauses FCoE and drops the rest' : 'returns credits late. At 0 it returns none'}.`,
          unit: 'MB/s',
          min: 0,
          max: 1e6,
          usual: 100,
          present: lab.ports[port]?.drainMbPerSec,
        },
        cause: (drainMbPerSec) => ({ do: 'set-port', port, drainMbPerSec }),
        inForce: lab.ports[port]?.drainMbPerSec !== undefined,
        state: 'Drains slowly',
        repair: repair('Restore', `the drain of ${port}`, { do: 'set-port', port, drainMbPerSec: null }),
      },
    ],
  },
  {
    site: 'port',
    at: ({ lab }, port) => [
      {
        icon: Zap,
        label: `Degrade the optic of ${port}`,
        amount: {
          label: 'Corrupt frames',
          help: 'This share of the frames that the port sends arrive with a bad CRC, and are dropped. A lost command or response stalls its I/O until it times out, so a little does much harm.',
          unit: '%',
          min: 0.000_001,
          max: 100,
          usual: 0.001,
          present: lab.ports[port]?.crcErrorPercent,
        },
        cause: (crcErrorPercent) => ({ do: 'set-port', port, crcErrorPercent }),
        inForce: (lab.ports[port]?.crcErrorPercent ?? 0) > 0,
        state: 'Bad optic',
        repair: repair('Replace', `the optic of ${port}`, { do: 'set-port', port, crcErrorPercent: null }),
      },
    ],
  },
  {
    site: 'port',
    at: (view, port) => {
      if (view.ports[port]?.ethernet) return [];
      const { txCredits = 0, lostCredits = 0 } = view.ports[port] ?? {};
      const left = txCredits - lostCredits;
      return [
        {
          icon: Coins,
          label: `Lose credits at ${port}`,
          amount: {
            label: 'Credits to lose',
            help: `The port has ${left} to send with. Lost ones stay lost until the link is reset.`,
            min: 1,
            max: left,
            whole: true,
            usual: Math.max(1, left - (linkAt(view, port)?.dataChannels ?? 1)),
          },
          cause: (credits) => ({ do: 'lose-credits', port, credits }),
          barred: left < 1 || linkAt(view, port)?.state !== 'up',
          inForce: lostCredits > 0,
          state: `${lostCredits} of ${txCredits} credits lost`,
          repair: repair('Reset', `the link of ${port}`, { do: 'reset-link', port }),
        },
      ];
    },
  },
  {
    site: 'port',
    at: ({ lab }, port) => [
      {
        icon: CircleOff,
        label: `Disable ${port}`,
        cause: () => ({ do: 'set-port', port, disabled: true }),
        inForce: lab.ports[port]?.disabled === true,
        state: 'Port disabled',
        repair: repair('Enable', port, { do: 'set-port', port, disabled: null }),
      },
    ],
  },
  {
    site: 'port',
    kinds: ['switch'],
    at: ({ lab }, port) => [
      {
        icon: KeyRound,
        label: `Remove the licence of ${port}`,
        cause: () => ({ do: 'set-port', port, unlicensed: true }),
        inForce: lab.ports[port]?.unlicensed === true,
        state: 'Port unlicensed',
        repair: repair('License', port, { do: 'set-port', port, unlicensed: null }),
      },
    ],
  },
  {
    site: 'device',
    kinds: ['switch'],
    at: ({ lab }, name) => [
      {
        icon: PowerOff,
        label: 'Fail switch',
        cause: () => ({ do: 'fail-switch', switch: name }),
        inForce: lab.devices[name]?.failed === true,
        state: 'Switch failed',
        repair: repair('Restore', 'switch', { do: 'restore-switch', switch: name }),
      },
    ],
  },
  {
    site: 'device',
    kinds: ['array'],
    at: ({ lab }, array) => {
      const model = modelOf(lab, array);
      const down = lab.devices[array]?.failedNode;
      const nodes = model?.kind === 'array' && model.nodes > 1 ? range(1, model.nodes + 1) : [];
      return nodes.map((node) => ({
        icon: PowerOff,
        label: `Take over node ${node}`,
        cause: () => ({ do: 'takeover', array, node }),
        barred: down !== undefined,
        inForce: down === node,
        state: `Node ${node} taken over`,
        repair: repair('Give back', `node ${node}`, { do: 'giveback', array, node }),
      }));
    },
  },
  {
    site: 'device',
    kinds: ['array'],
    at: ({ lab }, device) => {
      const model = modelOf(lab, device);
      // A limit of 0 is none.
      const normal = (model?.kind === 'array' && model.parameters.portCommands.value) || Infinity;
      const present = lab.devices[device]?.portCommands;
      return [
        {
          icon: ListX,
          label: 'Cause queue-full',
          amount: {
            label: 'Commands a port holds',
            help: 'Beyond this many SCSI commands, each of the array’s ports answers queue-full. NVMe is not affected.',
            min: 1,
            max: Math.min(normal - 1, 1e6),
            whole: true,
            usual: 2,
            present,
          },
          cause: (portCommands) => ({ do: 'set-device', device, portCommands }),
          inForce: (present || Infinity) < normal,
          state: 'Low command limit',
          repair: repair('Restore', 'the command limit', { do: 'set-device', device, portCommands: null }),
        },
      ];
    },
  },
  {
    site: 'volume',
    at: ({ lab }, volume) => [
      {
        icon: PackageX,
        label: 'Run out of space',
        cause: () => ({ do: 'set-volume', volume, full: true }),
        inForce: lab.volumes[volume]?.full === true,
        state: 'Volume full',
        repair: { verb: 'Add space', label: 'Add space', action: { do: 'set-volume', volume, full: null } },
      },
    ],
  },
  {
    site: 'volume',
    at: ({ lab }, volume) => [
      {
        icon: PowerOff,
        label: 'Take offline',
        cause: () => ({ do: 'set-volume', volume, offline: true }),
        inForce: lab.volumes[volume]?.offline === true,
        state: 'Volume offline',
        repair: {
          verb: 'Bring online',
          label: 'Bring online',
          action: { do: 'set-volume', volume, offline: null },
        },
      },
    ],
  },
  {
    site: 'volume',
    at: (view, volume) => {
      const mapped = view.mapped[volume] ?? [];
      const users = workloadsByVolume(view)
        .get(volume)
        ?.map(({ host }) => host);
      return [...new Set(users)].map((host) => ({
        icon: EyeOff,
        label: `Unmap from ${host}`,
        cause: () => mappingAction(view, volume, host, false),
        inForce: !mapped.includes(host),
        state: `Not mapped to ${host}`,
        repair: repair('Map', `to ${host}`, mappingAction(view, volume, host, true)),
      }));
    },
  },
  ...ETHERNET_FAULT_RULES,
];

export function faultsAt(view: LabView, site: Site, id: string, rules = FAULT_RULES): Fault[] {
  const kind = modelOf(view.lab, site === 'port' ? deviceOf(id) : id)?.kind;
  return rules
    .filter((rule) => rule.site === site && (!rule.kinds || (kind && rule.kinds.includes(kind))))
    .flatMap((rule) => rule.at(view, id).map((fault) => ({ ...fault, at: { kind: site, id } })));
}
