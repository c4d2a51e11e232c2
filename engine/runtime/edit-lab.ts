// Brings a running simulation from one lab to the next, disturbing only what the change concerns.
import { doubtAlerts } from '../congestion/alerts.ts';
import { askForTargets, renewFpinRegistration } from '../fabric/login.ts';
import {
  noteZoningEdit,
  renamedZoning,
  replaceZoning,
  restoreZoning,
  withLiveZoning,
  type ZoningCopy,
  zoningWithoutLostPorts,
} from '../fabric/zoning-edits.ts';
import type { Action } from '../lab/actions.ts';
import { applyToLab } from '../lab/apply.ts';
import { problemsAfterEdit } from '../lab/check-edited.ts';
import { editedLab, type LabEdit } from '../lab/edit.ts';
import { InputError, refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import { beginNodeMove } from '../storage/access.ts';
import { isMigrating } from '../storage/migration-state.ts';
import { awaitRescan, forgetUnscanned } from '../storage/rescan.ts';
import { followRename } from '../training/lesson.ts';
import { collect } from './meters.ts';
import { retire, whatLeaves } from './retire.ts';
import { createMissing, scheduleTimeline, syncWithLab } from './sync.ts';
import { need, type World } from './world.ts';

const TRAFFIC_SECTIONS = [
  'rename',
  'links',
  'ports',
  'volumes',
  'vms',
  'workloads',
  'lan',
  'alarms',
  'zoning',
] as const;

function changesDevices({ devices = {} }: LabEdit, ignored: string[]): boolean {
  return Object.values(devices).some(
    (change) => !change || Object.keys(change).some((key) => !ignored.includes(key)),
  );
}

export function touchesTraffic(edit: LabEdit): boolean {
  return TRAFFIC_SECTIONS.some((section) => edit[section]) || changesDevices(edit, ['position', 'config']);
}

/** Whether the edit can change which ports there are, or which switches share a zone database. */
export function touchesCabling({ devices = {}, links = {}, ports = {}, zoning, rename }: LabEdit): boolean {
  const remakes = (changes: Record<string, object | null>, keys: string[]): boolean =>
    Object.values(changes).some((change) => !change || keys.some((key) => key in change));
  // Deleting a VSAN from a switch's configuration deletes its zones.
  const unconfigures = Object.values(devices).some((change) =>
    Object.values(change?.config ?? {}).includes(null),
  );
  return (
    zoning !== undefined ||
    rename?.in === 'devices' ||
    unconfigures ||
    remakes(devices, ['model', 'npv']) ||
    remakes(links, ['ends']) ||
    remakes(ports, ['virtualPorts'])
  );
}

/** For a change of settings only. With `rescan` false, hosts do not look for LUNs that it maps. */
export function applySettings(world: World, before: Lab, rescan = true): void {
  const { state } = world;
  const { lab } = state;
  for (const device of lab.devices === before.devices ? [] : state.devices.values()) {
    const [old, now] = [before.devices[device.name], need(lab.devices[device.name])];
    if (!old || old === now) continue;
    const node = now.failedNode ?? old.failedNode;
    if (device.kind === 'array' && node && old.failedNode !== now.failedNode)
      beginNodeMove(world, device, node);
    if (old.mtu !== now.mtu) doubtAlerts(world, 'mtu-mismatch');
    if (old.disconnected !== now.disconnected) askForTargets(world, device);
  }
  for (const port of lab.ports === before.ports ? [] : state.ports.values()) {
    if (before.ports[port.id]?.congestionMode === lab.ports[port.id]?.congestionMode) continue;
    for (const id of port.nPorts) renewFpinRegistration(world, need(state.nPorts.get(id)));
  }
  if (!rescan) awaitRescan(world);
  for (const [name, { hosts, groups }] of Object.entries(
    rescan && lab.volumes !== before.volumes ? lab.volumes : {},
  )) {
    if (hosts !== before.volumes[name]?.hosts || groups !== before.volumes[name]?.groups)
      forgetUnscanned(world, name);
  }
  syncWithLab(world);
}

/** Call with the lab as edited. A switch that is remade keeps its zoning, unless `zoning` says otherwise. */
export function applyEdit(world: World, before: Lab, edit: LabEdit, zoning?: ZoningCopy): void {
  const { state } = world;
  if (edit.rename) followRename(world, edit.rename);
  if (edit.timeline !== undefined || edit.rename) scheduleTimeline(world, world.nowPs + 1n);
  if (!zoning && !touchesTraffic(edit) && !changesDevices(edit, ['position'])) return;
  const renamed = edit.rename?.in === 'devices' ? renamedZoning(world, edit.rename) : undefined;
  const kept =
    zoning ?? renamed ?? (touchesCabling(edit) ? zoningWithoutLostPorts(world, before) : undefined);
  const { lab } = state;
  // What leaves is wound up under the settings that it ran with.
  state.lab = before;
  // A rename rewrites the lab's own zoning too, so what said the same as the switches still does.
  if (renamed && !edit.zoning && withLiveZoning(world, before) === before) state.zoningBefore = undefined;
  collect(world);
  retire(world, lab);
  state.lab = lab;
  createMissing(world);
  applySettings(world, before, edit.rescan);
  if (!kept) return;
  restoreZoning(world, kept);
  replaceZoning(world, edit.zoning ?? []);
  syncWithLab(world);
}

export function refuseIfMigrating(world: World, edit: LabEdit): void {
  const { state } = world;
  const running = state.migrations.filter(isMigrating);
  if (running.length === 0) return;
  const { vms, volumes } = whatLeaves(state, editedLab(state.lab, edit));
  for (const { vm, to } of running) {
    if (vms.has(need(state.vms.get(vm))) || volumes.has(need(state.volumes.get(to))))
      refuse(`${vm} is migrating to ${to}; let it finish or cancel it first`);
  }
}

export function planEdit(world: World, edit: LabEdit, byUser: boolean): () => void {
  const before = world.state.lab;
  refuseIfMigrating(world, edit);
  return () => {
    if (byUser && touchesCabling({ ...edit, rename: undefined })) noteZoningEdit(world, before);
    applyEdit(world, before, edit);
  };
}

/**
 * The lab to save, after a user's action that makes the running lab `edited`. It leaves out what the timeline has
 * done, unless the action builds on that. An edit that would leave the timeline naming something gone is refused.
 */
export function authoredAfter(world: World, action: Action, edited: Lab): Lab {
  const { authored, lab } = world.state;
  const simple = authored === lab ? edited : applyToLab(authored, action);
  if (action.do !== 'edit-lab') return simple;
  const problems = (each: Lab, before: Lab): InputError['problems'] =>
    problemsAfterEdit({ ...each, zones: {}, zoning: [] }, before);
  if ((authored === lab && simple.timeline.length === 0) || problems(simple, authored).length === 0)
    return simple;
  const found = problems(edited, lab);
  if (found.length === 0) return edited;
  throw new InputError(
    found.map((each) => ({ ...each, message: `in the ${each.path[0]}, ${each.message}` })),
  );
}
