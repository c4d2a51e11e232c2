// The array's side: masking, which node owns a volume, and what each path to it is good for.

import type { Protocol } from '../lab/fields.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Scope } from '../runtime/scope.ts';
import type { Path, Port, Session, StorageArray, Volume } from '../runtime/state.ts';
import { PS_PER_MS } from '../runtime/units.ts';
import type { PathState } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { candidateVolumes } from './mapping-index.ts';
import { isOffered } from './masking.ts';

/** From 1. */
export function portNode({ model }: StorageArray, port: Port): number {
  return Math.floor((port.index * model.nodes) / model.ports.length) + 1;
}

/** Gives the lowest ordinal that no LUN, or no namespace, of an array has. */
function ordinalGiver(world: World): (array: StorageArray, protocol: Protocol) => number {
  const keyOf = (array: StorageArray, protocol: Protocol): string =>
    `${array.name}:${protocol === 'nvme-fc'}`;
  const volumes = [...world.state.volumes.values()];
  const taken = new Set(
    volumes.map(({ array, protocol, ordinal }) => `${keyOf(array, protocol)}:${ordinal}`),
  );
  const next = new Map<string, number>();
  return (array, protocol) => {
    const key = keyOf(array, protocol);
    let ordinal = next.get(key) ?? 0;
    while (taken.has(`${key}:${ordinal}`)) ordinal++;
    next.set(key, ordinal + 1);
    return ordinal;
  };
}

export function createVolumes(world: World): void {
  const { lab, volumes } = world.state;
  const missing = Object.entries(lab.volumes).filter(([name]) => !volumes.has(name));
  if (missing.length === 0) return;
  const freeOrdinal = ordinalGiver(world);
  for (const [name, { array: arrayName, protocol }] of missing) {
    const array = world.device(arrayName, 'array');
    // Volumes take turns among the nodes that have a cabled port, so that each has an optimized path.
    const cabled = [...new Set(array.ports.map((id) => portNode(array, world.port(id))))].sort();
    const defaultNode = cabled[array.volumes.length % cabled.length] ?? 1;
    volumes.set(name, {
      name,
      array,
      protocol,
      defaultNode,
      ordinal: freeOrdinal(array, protocol),
      rank: (volumes.get(array.volumes.at(-1) ?? '')?.rank ?? 0) + 1,
      ref: world.core.call.newVolume(array.ref),
    });
    array.volumes.push(name);
  }
}

function homeNode(world: World, volume: Volume): number {
  return world.state.lab.volumes[volume.name]?.node ?? volume.defaultNode;
}

export function ownerNode(world: World, volume: Volume): number {
  const home = homeNode(world, volume);
  return world.state.lab.devices[volume.array.name]?.failedNode === home ? 3 - home : home;
}

function partnerAccess({ array, protocol }: Volume): PathState {
  return array.model.partnerPaths[protocol === 'nvme-fc' ? protocol : 'fcp'];
}

function isSymmetric(volume: Volume): boolean {
  return partnerAccess(volume) === 'optimized';
}

function accessState(world: World, volume: Volume, port: Port): PathState {
  const { array } = volume;
  if (isSymmetric(volume)) return 'optimized';
  if (array.moving?.node === homeNode(world, volume)) return 'transitioning';
  return portNode(array, port) === ownerNode(world, volume) ? 'optimized' : partnerAccess(volume);
}

export interface OfferedVolume {
  name: string;
  state: PathState;
}

export function offeredVolumes(world: World, session: Session, protocol: Protocol): OfferedVolume[] {
  const { port } = session.target;
  const offered: Volume[] = [];
  for (const name of candidateVolumes(world, session.initiator)) {
    const volume = world.state.volumes.get(name);
    if (volume?.array !== port.device || volume.protocol !== protocol || session.unscanned.has(name))
      continue;
    if (isOffered(world, volume, session.initiator)) offered.push(volume);
  }
  return offered
    .sort((a, b) => a.rank - b.rank)
    .map((volume) => ({ name: volume.name, state: accessState(world, volume, port) }));
}

/** The array acts on its own state at once; the host's belief catches up by notification. */
export function syncArraySide(world: World, path: Path): void {
  const { volume } = path.disk;
  const { port } = path.session.target;
  const state = accessState(world, volume, port);
  const reachable =
    state === 'optimized' || state === 'non-optimized' ? wasm.Status.Good : wasm.Status.PathUnavailable;
  const nodeRef = (node: number): StorageArray['nodes'][number] => need(volume.array.nodes[node - 1]);
  const receiver = portNode(volume.array, port);
  const server = isSymmetric(volume) ? receiver : ownerNode(world, volume);
  world.core.set(wasm.Path, path.ref, {
    refusal: isOffered(world, volume, path.session.initiator) ? reachable : wasm.Status.NotMapped,
    node: nodeRef(server),
    via: server === receiver ? 0 : nodeRef(receiver),
  });
}

export function syncVolumes(world: World, scope: Scope): void {
  const { core, state } = world;
  for (const volume of state.volumes.values()) {
    if (!scope.has(volume.array)) continue;
    const fields = core.at(wasm.Volume, volume.ref);
    fields.full = state.lab.volumes[volume.name]?.full === true;
    core.call.resizeServers(fields.threads, volume.array.values.coresPerVolume);
  }
  for (const path of state.paths.values()) if (scope.hasDisk(path.disk)) syncArraySide(world, path);
}

/** A takeover or giveback: the node's volumes answer on no path until the pause ends. */
export function beginNodeMove(world: World, array: StorageArray, node: number): void {
  world.cancelTimer(array.moving?.timer);
  array.moving = {
    node,
    timer: world.setTimer(array.values.takeoverMs * PS_PER_MS, { kind: 'node-moved', array: array.name }),
  };
}
