// Logs I/O trouble from the counters, once as it starts and then every few seconds while it lasts.
import * as wasm from '../runtime/generated/bindings.ts';
import { counted } from '../runtime/phrases.ts';
import type { World } from '../runtime/world.ts';
import { idleReason } from './idle.ts';

const REPEAT_US = 5e6;

function report(
  world: World,
  subject: string,
  counter: string,
  total: number,
  describe: (count: number) => string,
): void {
  if (total === 0) return;
  const key = `${counter} ${subject}`;
  const { troubleLoggedUs } = world.state;
  if (world.nowUs - (troubleLoggedUs.get(key) ?? -REPEAT_US) < REPEAT_US) return;
  const count = world.rise(key, total);
  if (count === 0) return;
  troubleLoggedUs.set(key, world.nowUs);
  world.log('io', subject, describe(count), counter === 'failed' ? 'error' : 'warning');
}

export function logTrouble(world: World): void {
  const { core, state } = world;
  for (const workload of state.workloads.values()) {
    const { name, ref } = workload;
    report(
      world,
      name,
      'failed',
      core.at(wasm.Workload, ref).failed,
      (count) => `${counted(count, 'I/O')} of ${name} failed.`,
    );
    const reason = idleReason(world, name);
    if (reason !== undefined && reason !== workload.idleReason)
      world.log('idle', name, `${name} is idle. ${reason}`, 'warning');
    workload.idleReason = reason;
  }
  for (const { id, ref } of state.ports.values()) {
    const { timeoutDiscards } = core.at(wasm.Port, ref);
    report(
      world,
      id,
      'hold',
      timeoutDiscards,
      (count) => `${id} discarded ${counted(count, 'frame')} that outstayed the hold time.`,
    );
  }
  for (const host of state.devices.values()) {
    if (host.kind !== 'host') continue;
    const { name } = host;
    const { timeouts, transportErrors, queueFulls } = core.at(wasm.Host, host.ref);
    report(
      world,
      name,
      'timeouts',
      timeouts,
      (count) => `${name} aborted ${counted(count, 'command')} that timed out.`,
    );
    report(
      world,
      name,
      'transport',
      transportErrors,
      (count) => `${name} found data missing from ${counted(count, 'command')}.`,
    );
    report(
      world,
      name,
      'queue-full',
      queueFulls,
      (count) => `${name} was answered queue-full ${counted(count, 'time')}.`,
    );
  }
}
