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
import { createWorkloads, syncWorkload } from '../storage/workloads.ts';
import { createDevices, syncDevices } from './devices.ts';
import { schedulePoll } from './poll.ts';
import { need, type World } from './world.ts';

/** Safe to call at any time: whatever already matches the lab is left running. */
export function syncWithLab(world: World): void {
  const { state } = world;
  syncDevices(world);
  syncCabling(world);
  syncVolumes(world);
  syncLinks(world);

  for (const port of state.ports.values()) syncLimits(world, port);
  for (const session of state.sessions.values()) if (!session.initiator.ip) syncSession(world, session);
  for (const workload of state.workloads.values()) syncWorkload(world, workload);
  for (const disk of state.disks.values()) syncDisk(world, disk);
}

export function powerOn(world: World): void {
  createDevices(world);
  createLinks(world);
  createNPorts(world);
  createVolumes(world);
  createWorkloads(world);
  createLanStreams(world);
  loadZoning(world);
  syncWithLab(world);
  schedulePoll(world);
  for (const { at, ...action } of world.state.lab.timeline) {
    world.setTimerAt(need(durationPs(at)), { kind: 'timeline', action });
  }
}
