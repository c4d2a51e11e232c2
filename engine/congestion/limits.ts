// Rate limits: an HBA's on its reads, and a switch port's on what it takes in. Each is fixed or adaptive.
import type { Figures } from '../runtime/figures.ts';
import type { Port } from '../runtime/state.ts';
import { engineRate, payloadMbPerSec, wireMbPerSec } from '../runtime/units.ts';
import type { FpinRecord } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { relaxed, THROTTLE_LAWS, type ThrottleLaw, tightened } from './throttle.ts';

/** A limit never falls below this, so that a port that was stuck can start again. */
const LEAST_READ_MB_PER_SEC = 5;
const LEAST_INGRESS_MB_PER_SEC = 0.005;

function lawOf(world: World, port: Port): ThrottleLaw | undefined {
  const { congestionMode = 'monitor', ingressLimitMbPerSec: ingress } = world.settings(port);
  if (port.device.kind === 'switch') return ingress === 'dynamic' ? THROTTLE_LAWS.moderate : undefined;
  const managed = port.device.kind === 'host' && congestionMode !== 'off' && congestionMode !== 'monitor';
  return managed ? THROTTLE_LAWS[congestionMode] : undefined;
}

/** The most that a host port can read, or that a switch port can take in. */
function lineMbPerSec(world: World, port: Port): number {
  const gbps = world.link(port).gbps ?? 4;
  const { device } = port;
  return device.kind === 'switch' ? wireMbPerSec(gbps) : payloadMbPerSec(gbps, device.values.payloadBytes);
}

export function readLimitMbPerSec(world: World, port: Port): number | undefined {
  const [fixed, adaptive] = [world.settings(port).readLimitMbPerSec, port.throttle?.limitMbPerSec];
  return fixed === undefined ? adaptive : Math.min(fixed, adaptive ?? fixed);
}

export function ingressLimitMbPerSec(world: World, port: Port): number | undefined {
  const setting = world.settings(port).ingressLimitMbPerSec;
  return setting === 'dynamic' ? port.throttle?.limitMbPerSec : setting;
}

export function syncLimits(world: World, port: Port): void {
  const { call } = world.core;
  if (!lawOf(world, port) || port.state !== 'online') port.throttle = undefined;
  if (port.device.kind === 'switch')
    call.setIngressRate(port.ref, BigInt(engineRate(ingressLimitMbPerSec(world, port))));
  else if (port.device.kind === 'host') {
    const ceiling = engineRate(port.device.values.adapterMbPerSec || undefined);
    call.setReadRate(port.ref, BigInt(Math.max(ceiling, engineRate(readLimitMbPerSec(world, port)))));
  }
  world.touchReadings();
}

/**
 * The rate at which the port congests, from what it has just achieved. While a limit is what holds it
 * back, that says nothing new, and the earlier estimate stands.
 */
function capacityFrom(port: Port, least: number): number {
  const { throttle, achievedMbPerSec } = port;
  const heldByLimit = throttle && achievedMbPerSec >= 0.8 * throttle.limitMbPerSec;
  return Math.max(
    least,
    heldByLimit ? Math.max(throttle.capacityMbPerSec, achievedMbPerSec) : achievedMbPerSec,
  );
}

/** Slows an HBA that has been told of congestion, or the device on a switch port that has seen it. */
export function tighten(world: World, port: Port, cause: FpinRecord['cause']): void {
  const law = lawOf(world, port);
  if (!law || (cause !== 'oversubscription' && cause !== 'credit-stall')) return;
  const isSwitch = port.device.kind === 'switch';
  const estimate = capacityFrom(port, isSwitch ? LEAST_INGRESS_MB_PER_SEC : LEAST_READ_MB_PER_SEC);
  const capacity = !isSwitch && cause === 'oversubscription' ? lineMbPerSec(world, port) : estimate;
  if (!port.throttle)
    world.log(
      'fpin',
      port.id,
      `${port.id} begins to limit ${isSwitch ? `what ${port.peer} sends` : 'its reads'}.`,
    );
  port.throttle = tightened(port.throttle, law, capacity);
  syncLimits(world, port);
}

/** Notes what each port has achieved, and gives bandwidth back to those that have been left in peace. */
export function relaxLimits(world: World, sample: Figures): void {
  for (const port of world.state.ports.values()) {
    const isSwitch = port.device.kind === 'switch';
    const line = lineMbPerSec(world, port);
    const sender = need(sample.ports[port.peer]);
    port.achievedMbPerSec = isSwitch ? (sender.utilizationPercent / 100) * line : sender.txMbPerSec;
    const law = port.throttle && lawOf(world, port);
    if (!law || !port.throttle) continue;
    const before = port.throttle.limitMbPerSec;
    port.throttle = relaxed(port.throttle, law, line);
    if (port.throttle.limitMbPerSec === before) continue;
    // An HBA goes on pacing at its line rate, which costs it nothing and keeps a backlog from forming at once.
    if (isSwitch && port.throttle.limitMbPerSec === line) port.throttle = undefined;
    syncLimits(world, port);
  }
}
