import { CATALOG, parameterValues } from '../catalog/catalog.ts';
import { DEFAULT_VSAN } from '../lab/schema.ts';
import * as wasm from './generated/bindings.ts';
import { hashBelow } from './hash.ts';
import type { Ref } from './heap.ts';
import type { Scope } from './scope.ts';
import type { Device, Host, StorageArray } from './state.ts';
import { engineRate, PS_PER_MS, PS_PER_US } from './units.ts';
import { need, type World } from './world.ts';

const DOMAIN_IDS = 239;

/** The first ID from `wanted` on, wrapping round, that is not taken; undefined when all are. */
export function freeDomainId(wanted: number, taken: ReadonlySet<number>): number | undefined {
  for (let step = 0; step < DOMAIN_IDS; step++) {
    const id = ((wanted - 1 + step) % DOMAIN_IDS) + 1;
    if (!taken.has(id)) return id;
  }
  return undefined;
}

/** Their square roots are unrelated, and far from simple fractions. IEEE square roots are the same everywhere. */
const STRIDE_SQUARES = [2, 3, 7, 6, 13, 11, 19, 21, 22, 29, 31, 33, 41, 43, 46, 53, 57, 58, 59, 61, 69, 70];

function stride(index: number): number {
  return Math.floor((Math.sqrt(need(STRIDE_SQUARES[index % STRIDE_SQUARES.length])) % 1) * 2 ** 32);
}

function createDevice(world: World, name: string, takenDomainIds: Set<number>): Device {
  const { core } = world;
  const settings = need(world.state.lab.devices[name]);
  const model = CATALOG[settings.model];
  if (model.kind === 'host') {
    const ref = core.call.newHost();
    world.seed(core.at(wasm.Cpu, core.at(wasm.Host, ref).cpu).random, `cpu ${name}`);
    core.at(wasm.Host, ref).nextExchange = hashBelow(name, 2 ** 32);
    return { kind: 'host', name, model, values: parameterValues(model, settings), ports: [], ref };
  }
  if (model.kind === 'array') {
    const ref = core.call.newArray();
    world.seed(core.at(wasm.StorageArray, ref).random, `media ${name}`);
    const nodes = Array.from({ length: model.nodes }, (_, index) => {
      const node = core.call.newArrayNode();
      world.seed(core.at(wasm.Cpu, core.at(wasm.ArrayNode, node).cpu).random, `cpu ${name}:${index}`);
      return node;
    });
    return {
      kind: 'array',
      name,
      model,
      values: parameterValues(model, settings),
      ports: [],
      ref,
      nodes,
      volumes: [],
    };
  }
  const ref = core.call.newSwitch();
  const ordinal = world.state.devices.size;
  core.set(wasm.Switch, ref, { routeStride: stride(2 * ordinal), channelStride: stride(2 * ordinal + 1) });
  const wanted = hashBelow(name, DOMAIN_IDS) + 1;
  const defaultDomainId = settings.domain ?? freeDomainId(wanted, takenDomainIds) ?? wanted;
  takenDomainIds.add(defaultDomainId);
  const values = parameterValues(model, settings);
  return {
    kind: 'switch',
    name,
    model,
    values,
    ports: [],
    ref,
    defaultDomainId,
    defaultDomainKey: `${name}:${DEFAULT_VSAN}`,
    egressCount: 0,
    bundles: new Map(),
    wayLists: new Map(),
  };
}

export function createDevices(world: World): void {
  const { lab, devices } = world.state;
  const takenDomainIds = new Set(Object.values(lab.devices).flatMap(({ domain }) => domain ?? []));
  for (const device of devices.values())
    if (device.kind === 'switch') takenDomainIds.add(device.defaultDomainId);
  for (const name of Object.keys(lab.devices))
    if (!devices.has(name)) devices.set(name, createDevice(world, name, takenDomainIds));
}

function syncCpu({ core }: World, cpu: Ref<wasm.Cpu>, { values }: Host | StorageArray): void {
  core.at(wasm.Cpu, cpu).variation = values.variationPercent / 100;
  core.call.resizeServers(core.at(wasm.Cpu, cpu).cores, values.cores);
}

function syncHost(world: World, host: Host): void {
  const { values } = host;
  world.core.set(wasm.Host, host.ref, {
    commandTimeoutPs: values.commandTimeoutMs * PS_PER_MS,
    stunPs: values.stunMs * PS_PER_MS,
    retries: values.retries,
  });
  syncCpu(world, world.core.at(wasm.Host, host.ref).cpu, host);
}

function syncArray(world: World, array: StorageArray): void {
  const { core, state } = world;
  const { values } = array;
  const storedGib = array.volumes.reduce((sum, name) => sum + need(state.lab.volumes[name]).gib, 0);
  core.set(wasm.StorageArray, array.ref, {
    servicePs: values.serviceUs * PS_PER_US,
    mirrorPs: values.mirrorUs * PS_PER_US,
    partnerPs: values.partnerUs * PS_PER_US,
    partnerCpuPs: values.partnerCpuUs * PS_PER_US,
    driveAccessPs: values.driveAccessUs * PS_PER_US,
    driveRate: engineRate(values.driveMbPerSec),
    writeCacheBytes: values.writeCacheMib * 2 ** 20,
    variation: values.variationPercent / 100,
    randomHitChance: storedGib > 0 ? values.cacheGib / storedGib : 1,
    portCommands: values.portCommands,
    burstBytes: values.burstKib * 1024,
  });
  core.call.resizeServers(core.at(wasm.StorageArray, array.ref).drives, values.drives);
  for (const node of array.nodes) syncCpu(world, core.at(wasm.ArrayNode, node).cpu, array);
}

/** Writes the devices' parameters into the engine. */
export function syncDevices(world: World, scope: Scope): void {
  for (const device of world.state.devices.values()) {
    if (!scope.has(device)) continue;
    const settings = need(world.state.lab.devices[device.name]);
    device.values = parameterValues(device.model, settings);
    if (device.kind === 'host') syncHost(world, device);
    else if (device.kind === 'array') syncArray(world, device);
    else world.core.at(wasm.Switch, device.ref).npv = world.isNpv(device);
  }
}
