import { DEFAULT_VLAN } from '../lab/schema.ts';
import { TRAFFIC, type Traffic } from '../runtime/figures.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import { hashBelow } from '../runtime/hash.ts';
import type { Ref } from '../runtime/heap.ts';
import type { NPort } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { mtuOf } from './dcb.ts';
import { vlanOf } from './interfaces.ts';

const IP_AND_TCP_BYTES = 40;
/** Preamble, header, FCS and gap; and a VLAN tag, which the native VLAN does without. */
const ETHERNET_BYTES = 38;
const TAG_BYTES = 4;

export function makeConnection(world: World, flow: Ref<wasm.Flow>, traffic: Traffic, name: string): void {
  world.core.call.newConnection(flow, TRAFFIC.indexOf(traffic), hashBelow(name, 2 ** 32));
}

export function streamsOf({ core }: World, flow: Ref<wasm.Flow>): Ref<wasm.Stream>[] {
  return [flow, core.at(wasm.Flow, flow).reverse].flatMap((each) => core.at(wasm.Flow, each).stream || []);
}

/** The ends agree on the smaller of their own MTUs. Nothing tells them of a switch's. */
function segmentBytes(world: World, ends: NPort[]): number {
  return Math.min(...ends.map(({ port }) => mtuOf(world, port.device))) - IP_AND_TCP_BYTES;
}

export function mtuChanged(world: World, flow: Ref<wasm.Flow>, from: NPort, to: NPort): boolean {
  return world.core.at(wasm.Flow, flow).payloadBytes !== segmentBytes(world, [from, to]);
}

/** Applies the ends' present settings, and wakes a stream whose port has changed under it. */
export function tuneConnection(world: World, flow: Ref<wasm.Flow>, from: NPort, to: NPort): void {
  const { core } = world;
  const payloadBytes = segmentBytes(world, [from, to]);
  const overheadBytes =
    IP_AND_TCP_BYTES + ETHERNET_BYTES + (vlanOf(world, from) === DEFAULT_VLAN ? 0 : TAG_BYTES);
  for (const [at, stream] of streamsOf(world, flow).entries()) {
    const { device } = (at === 0 ? to : from).port;
    const fields = core.at(wasm.Stream, stream);
    core.set(wasm.Flow, fields.flow, { payloadBytes, overheadBytes });
    if (device.kind !== 'switch') fields.windowBytes = device.values.tcpWindowKib * 1024;
    core.call.offerTurn(stream);
  }
}

export function resetConnection(world: World, flow: Ref<wasm.Flow>): void {
  for (const stream of streamsOf(world, flow)) world.core.call.resetStream(stream);
}

export function openConnection(world: World, flow: Ref<wasm.Flow>, from: NPort, to: NPort): void {
  tuneConnection(world, flow, from, to);
  resetConnection(world, flow);
}
