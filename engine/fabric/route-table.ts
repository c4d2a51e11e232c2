// A switch's forwarding table in the engine: for each destination's index, a list of equal-cost egresses.
import * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { Switch } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';

/** The switch's one list of these ways. It never changes, so any number of destinations can share it. */
export function wayList({ core }: World, owner: Switch, ways: Ref<wasm.Egress>[]): Ref<wasm.List> {
  const key = ways.join();
  const known = owner.wayLists.get(key);
  if (known) return known;
  const list = core.call.newList();
  core.writeList(list, ways);
  owner.wayLists.set(key, list);
  return list;
}

/** 0 is no route. */
export type InstallRoute = (destinationIndex: number, ways: Ref<wasm.List> | 0) => void;

export function routeInstaller({ core }: World, owner: Switch): InstallRoute {
  const { routes } = core.at(wasm.Switch, owner.ref);
  return (destinationIndex, ways) => core.call.listPut(routes, destinationIndex, ways);
}
