// The host's side: the paths that it knows of, as logins and rescans find and lose them.
import type { Protocol } from '../lab/fields.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Path, Session } from '../runtime/state.ts';
import { PS_PER_MS } from '../runtime/units.ts';
import type { PathState } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { type OfferedVolume, syncArraySide } from './access.ts';
import { diskOf, failoverMs, isUsable, syncDisk } from './multipath.ts';

export function pathsOf(world: World, session: Session): Path[] {
  return session.paths.map((id) => need(world.state.paths.get(id)));
}

function pathTo(world: World, session: Session, volume: string): Path {
  const id = `${session.initiator.id} > ${session.target.id} > ${volume}`;
  const known = world.state.paths.get(id);
  if (known) return known;
  const disk = diskOf(world, session.initiator.port.device.name, volume);
  const path: Path = { id, session, disk, ref: world.core.call.newPath(), state: 'dead', unmapped: false };
  world.core.set(wasm.Path, path.ref, {
    hostPort: session.initiator.port.ref,
    arrayPort: session.target.port.ref,
    toArray: session.toTarget,
    toHost: session.toInitiator,
  });
  syncArraySide(world, path);
  world.state.paths.set(id, path);
  session.paths.push(id);
  disk.paths.push(id);
  disk.paths.sort();
  return path;
}

export function recall(world: World, path: Path, atFault = false): void {
  world.cancelTimer(path.recallTimer);
  path.recallTimer = undefined;
  world.core.call.recallPath(path.ref, atFault);
  world.touch();
}

function setState(world: World, path: Path, state: PathState): void {
  if (state === path.state) return;
  // Commands from before the outage were lost with the old login.
  if (path.recallTimer !== undefined) recall(world, path);
  path.state = state;
  world.core.at(wasm.Path, path.ref).usable = isUsable(state);
  const { initiator, target } = path.session;
  const { name } = path.disk.volume;
  world.log(
    'path',
    name,
    `Path ${initiator.id} → ${target.id} to ${name} is ${state}.`,
    state === 'dead' ? 'warning' : 'info',
    { topic: 'path-state', detail: state, host: path.disk.host.name, path: path.id },
  );
}

export function learnVolumes(
  world: World,
  session: Session,
  protocol: Protocol,
  volumes: OfferedVolume[],
): void {
  // An answer can outlive a volume that it names.
  const present = volumes.filter(({ name }) => {
    const volume = world.state.volumes.get(name);
    return volume?.protocol === protocol && volume.array === session.target.port.device;
  });
  const states = new Map(present.map(({ name, state }) => [pathTo(world, session, name), state]));
  for (const path of pathsOf(world, session).filter(({ disk }) => disk.volume.protocol === protocol)) {
    path.unmapped = !states.has(path);
    setState(world, path, states.get(path) ?? 'dead');
    syncDisk(world, path.disk);
  }
}

/** New I/O avoids the session's paths at once. What is already on them waits for the host's failover delay. */
export function losePaths(world: World, session: Session): void {
  for (const path of pathsOf(world, session)) {
    setState(world, path, 'dead');
    path.recallTimer ??= world.setTimer(failoverMs(path.disk) * PS_PER_MS, { kind: 'recall', path: path.id });
    syncDisk(world, path.disk);
  }
}
