// A SCSI host finds a LUN when it logs in, or when it is told to look. NVMe hears of namespaces by itself.
import { rescan } from '../fabric/sessions.ts';
import type { Session } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { offeredVolumes } from './access.ts';

const SCSI_PROTOCOLS = ['fcp', 'iscsi'] as const;

/** Call after a change of mapping: the LUNs that it adds stay unseen. One that a host has seen before comes back. */
export function awaitRescan(world: World): void {
  for (const session of world.state.sessions.values()) {
    const seen = new Set(session.paths.map((id) => world.state.paths.get(id)?.disk.volume.name));
    for (const protocol of SCSI_PROTOCOLS.filter((each) => session.told.has(each))) {
      for (const { name } of session.told.get(protocol) ?? []) seen.add(name);
      for (const { name } of offeredVolumes(world, session, protocol))
        if (!seen.has(name)) session.unscanned.add(name);
    }
  }
}

function sessionsFrom(world: World, host: string): Session[] {
  return [...world.state.sessions.values()].filter(({ initiator }) => initiator.port.device.name === host);
}

export function rescanHost(world: World, host: string): void {
  for (const session of sessionsFrom(world, host)) {
    session.unscanned.clear();
    rescan(world, session);
  }
}

/** A volume that is mapped afresh, with a rescan, is no longer waiting for one. */
export function forgetUnscanned(world: World, volume: string): void {
  for (const { unscanned } of world.state.sessions.values()) unscanned.delete(volume);
}

export interface Unscanned {
  session: string;
  volume: string;
}

export function unscannedLuns(world: World): Unscanned[] {
  return [...world.state.sessions.values()].flatMap(({ id, unscanned }) =>
    [...unscanned]
      .filter((volume) => world.state.volumes.has(volume))
      .map((volume) => ({ session: id, volume })),
  );
}

export function restoreUnscanned(world: World, luns: Unscanned[]): void {
  for (const { session, volume } of luns) world.state.sessions.get(session)?.unscanned.add(volume);
}
