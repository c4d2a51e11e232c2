// Brings the running simulation into line with the lab document.

import { syncLimits } from '../congestion/limits.ts';
import { createLanStreams } from '../ethernet/lan.ts';
import { createLinks, syncCabling } from '../fabric/cabling.ts';
import { loadZoning } from '../fabric/initial-zoning.ts';
import { syncLinks } from '../fabric/links.ts';
import { createNPorts } from '../fabric/n-ports.ts';
import { syncSession } from '../fabric/sessions.ts';
import { durationPs } from '../lab/fields.ts';
import { createVolumes, syncVolumes } from '../storage/access.ts';
import { syncDisk } from '../storage/multipath.ts';
import { createWorkloads, syncWorkload, workloadDisk } from '../storage/workloads.ts';
import { createDevices, syncDevices } from './devices.ts';
import { schedulePoll } from './poll.ts';
import { unsyncedScope } from './scope.ts';
import { need, type World } from './world.ts';

/** Safe to call at any time: whatever already matches the lab is left running. */
export function syncWithLab(world: World): void {
  const { state } = world;
  const scope = unsyncedScope(world);
  state.synced = state.lab;
  syncDevices(world, scope);
  syncCabling(world, scope);
  syncVolumes(world, scope);
  syncLinks(world, scope);

  for (const port of state.ports.values())
    if (port.throttle || scope.has(port.device)) syncLimits(world, port);
  for (const session of state.sessions.values())
    if (!session.initiator.ip && scope.hasSession(session)) syncSession(world, session);
  for (const workload of state.workloads.values())
    if (scope.hasDisk(workloadDisk(world, workload.name))) syncWorkload(world, workload);
  for (const disk of state.disks.values()) if (scope.hasDisk(disk)) syncDisk(world, disk);
}

/** Makes whatever the lab has and the simulation lacks. */
export function createMissing(world: World): void {
  createDevices(world);
  createNPorts(world, createLinks(world));
  createVolumes(world);
  createWorkloads(world);
  createLanStreams(world);
}

/** Sets the timers of the timeline's actions from a moment on, in place of any that were set. */
export function scheduleTimeline(world: World, fromPs: bigint): void {
  const { timers, lab } = world.state;
  for (const [id, { kind }] of timers) if (kind === 'timeline') timers.delete(id);
  for (const { at, ...action } of lab.timeline) {
    const atPs = need(durationPs(at));
    if (atPs >= fromPs) world.setTimerAt(atPs, { kind: 'timeline', action });
  }
}

export function powerOn(world: World): void {
  createMissing(world);
  loadZoning(world);
  syncWithLab(world);
  schedulePoll(world);
  scheduleTimeline(world, world.nowPs);
}
