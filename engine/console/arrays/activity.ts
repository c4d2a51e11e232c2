// What an array or a host sees of the running lab: its addresses, logins and traffic.

import type { Protocol } from '../../lab/fields.ts';
import type { Device, Host, NPort, Path, Session } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';
import type { Place } from '../dialect.ts';
import { addressOf } from './host-groups.ts';

export interface Login {
  session: Session;
  protocol: Protocol;
  /** The initiator's WWPN, IQN or NQN. */
  address: string;
}

export interface Traffic {
  iops: number;
  mbPerSec: number;
  /** From command to response, so the fabric's time is in it. */
  completionUs: number;
}

export const isPair = (device: Device): boolean => device.kind === 'array' && device.model.nodes === 2;

export function hostsIn({ world }: Place): Host[] {
  return [...world.state.devices.values()].filter((device) => device.kind === 'host');
}

export function nPortsOf(world: World, device: Device): NPort[] {
  return [...world.state.nPorts.values()].filter(({ port }) => port.device === device);
}

export function loginsOf(world: World, device: Device): Login[] {
  return [...world.state.sessions.values()]
    .filter(({ initiator, target }) => initiator.port.device === device || target.port.device === device)
    .filter(({ targetEpoch, target }) => targetEpoch === target.epoch && target.port.state === 'online')
    .flatMap((session) =>
      [...session.protocols].map((protocol) => ({
        session,
        protocol,
        address: addressOf(world, session.initiator, protocol),
      })),
    );
}

export function pathsOf(world: World, device: Device): Path[] {
  return [...world.state.paths.values()].filter(
    ({ disk }) => disk.host === device || disk.volume.array === device,
  );
}

/** Over the last sample. */
export function trafficOf(world: World, paths: Path[]): Traffic {
  const sum = { iops: 0, mbPerSec: 0, completionUs: 0 };
  for (const { id } of paths) {
    const flow = world.state.lastSample?.flows[id];
    if (!flow) continue;
    sum.iops += flow.iops;
    sum.mbPerSec += flow.mbPerSec;
    sum.completionUs += flow.iops * flow.completionUs;
  }
  return { ...sum, completionUs: sum.iops > 0 ? sum.completionUs / sum.iops : 0 };
}
