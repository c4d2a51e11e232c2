// Takes out of a running simulation whatever an edit has removed or remade. The engine's objects stay in
// memory, switched off, so that frames and I/Os that still point at them end quietly.
import { closeConnection } from '../ethernet/connections.ts';
import { resetConnection } from '../ethernet/tcp.ts';
import { linkBuilds } from '../fabric/cabling.ts';
import { takeDown } from '../fabric/links.ts';
import { logOut } from '../fabric/login.ts';
import { closeSession } from '../fabric/sessions.ts';
import type { Lab } from '../lab/schema.ts';
import { recall } from '../storage/paths.ts';
import { workloadBuild } from '../storage/workloads.ts';
import * as wasm from './generated/bindings.ts';
import type { Device, Disk, Link, NPort, Path, State, Vm, Volume } from './state.ts';
import { need, type World } from './world.ts';

export interface Leaving {
  devices: Set<Device>;
  links: Set<Link>;
  volumes: Set<Volume>;
  vms: Set<Vm>;
}

function where<Item>(items: Iterable<Item>, test: (item: Item) => boolean): Set<Item> {
  return new Set([...items].filter(test));
}

/** An interface on a port channel is made with all its links, so when one of them is made anew, all are. */
function linksThatLeave(state: State, lab: Lab): Set<Link> {
  const builds = new Set(linkBuilds(lab));
  const ports = new Set(state.links.flatMap(({ builtAs, ends }) => (builds.has(builtAs) ? [] : ends)));
  for (const { members } of ports.size > 0 ? state.nPorts.values() : [])
    if (members.some((port) => ports.has(port))) for (const port of members) ports.add(port);
  return where(state.links, ({ ends }) => ends.some((port) => ports.has(port)));
}

export function whatLeaves(state: State, lab: Lab): Leaving {
  const before = state.lab;
  const devices = where(
    state.devices.values(),
    ({ name }) => lab.devices[name]?.model !== before.devices[name]?.model,
  );

  const volumes = where(state.volumes.values(), ({ name, array, protocol }) => {
    const now = lab.volumes[name];
    return devices.has(array) || now?.array !== array.name || now.protocol !== protocol;
  });
  const vms = where(state.vms.values(), ({ name }) => {
    const { host, datastore, diskGib } = need(before.vms[name]);
    const now = lab.vms[name];
    if (now?.host !== host || now.datastore !== datastore || now.diskGib !== diskGib) return true;
    return devices.has(need(state.devices.get(host))) || volumes.has(need(state.volumes.get(datastore)));
  });
  return { devices, links: linksThatLeave(state, lab), volumes, vms };
}

function retireWorkloads(world: World, lab: Lab, { vms }: Leaving, disks: Set<Disk>): void {
  const { core, state } = world;
  for (const { name, ref, builtAs } of state.workloads.values()) {
    const settings = lab.workloads[name];
    const { vm: vmName, host, volume } = need(state.lab.workloads[name]);
    const vm = state.vms.get(vmName ?? '');
    const homeless = vm ? vms.has(vm) : disks.has(need(state.disks.get(`${host}:${volume}`)));
    if (settings && workloadBuild(settings) === builtAs && !homeless) continue;
    core.at(wasm.Workload, ref).running = false;
    state.workloads.delete(name);
    if (!settings) for (const { tallies } of Object.values(state.meters)) tallies.delete(name);
    for (const disk of state.disks.values()) disk.users = disk.users.filter((each) => each !== ref);
    if (!vm) continue;
    vm.workloads = vm.workloads.filter((each) => each !== name);
    core.writeList(
      core.at(wasm.Vm, vm.ref).workloads,
      vm.workloads.map((each) => need(state.workloads.get(each)).ref),
    );
  }
  for (const { name } of vms) state.vms.delete(name);
  state.migrations = state.migrations.filter(
    ({ vm, from, to }) => state.vms.has(vm) && lab.volumes[from] && lab.volumes[to],
  );
}

function retirePath(world: World, path: Path): void {
  const { id, disk, session, ref } = path;
  world.core.at(wasm.Path, ref).usable = false;
  recall(world, path);
  world.state.paths.delete(id);
  disk.paths = disk.paths.filter((each) => each !== id);
  session.paths = session.paths.filter((each) => each !== id);
}

function retireDisk({ core, state }: World, disk: Disk): void {
  const fields = core.at(wasm.Disk, disk.ref);
  core.writeList(fields.choices, []);
  fields.state = wasm.DiskState.Lost;
  core.call.refreshDisk(disk.ref);
  state.timers.delete(disk.allPathsDownTimer ?? 0);
  state.disks.delete(disk.id);
}

function retireLogins(world: World, lab: Lab, nPorts: Set<NPort>, disks: Set<Disk>): void {
  const { core, state } = world;
  const sessions = where(
    state.sessions.values(),
    ({ initiator, target }) => nPorts.has(initiator) || nPorts.has(target),
  );
  for (const session of sessions) (session.initiator.ip ? closeConnection : closeSession)(world, session);
  for (const nPort of nPorts) if (!nPort.ip) logOut(world, nPort);
  for (const path of state.paths.values())
    if (sessions.has(path.session) || disks.has(path.disk)) retirePath(world, path);
  for (const { id, initiator } of sessions) {
    state.sessions.delete(id);
    initiator.sessions = initiator.sessions.filter((each) => each !== id);
  }
  for (const { name, from, to, flow, source } of state.lan.values()) {
    const settings = lab.lan[name];
    const ends = (end: NPort, id?: string): boolean =>
      !nPorts.has(end) && end.members.some((port) => port.id === id);
    if (ends(from, settings?.from) && ends(to, settings?.to)) continue;
    core.at(wasm.LanSource, source).running = false;
    resetConnection(world, flow);
    state.lan.delete(name);
  }
  for (const { id } of nPorts) state.nPorts.delete(id);
}

function retireLinks(world: World, links: Set<Link>): void {
  const { core, state } = world;
  for (const { id, device, egress } of [...links].flatMap(({ ends }) => ends)) {
    state.ports.delete(id);
    device.ports = device.ports.filter((each) => each !== id);
    if (!egress) continue;
    const fields = core.at(wasm.Egress, egress);
    for (const list of [fields.ports, fields.channel]) core.writeList(list, []);
    core.call.refreshEgress(egress);
  }
  state.links = state.links.filter((link) => !links.has(link));
}

function retireDevices({ state }: World, devices: Set<Device>): void {
  for (const { name } of devices) {
    state.devices.delete(name);
    state.timers.delete(state.consoles.get(name)?.timer ?? 0);
    state.consoles.delete(name);
    for (const { ip } of state.nPorts.values()) ip?.reachableFrom.delete(name);
  }
  for (const device of devices) if (device.kind === 'array') state.timers.delete(device.moving?.timer ?? 0);
  for (const [key, domain] of state.domains) if (devices.has(domain.switch)) state.domains.delete(key);
  for (const [id, fabric] of state.fabrics) {
    fabric.domains = fabric.domains.filter((domain) => !devices.has(domain.switch));
    if (state.domains.has(id)) continue;
    // The principal has gone; the rest regroup when the links are next synced.
    state.fabrics.delete(id);
    const [next] = fabric.domains;
    if (!next) continue;
    for (const domain of fabric.domains) domain.fabric = next.key;
    state.fabrics.set(next.key, { id: next.key, domains: fabric.domains });
  }
}

/** Messages, alerts and the monitor's memory name things, and must not name what has gone. */
function forgetTheGone(state: State): void {
  const hasPorts = (...ids: string[]): boolean => ids.every((id) => state.ports.has(id));
  for (const [id, { nPort, relays, content }] of state.messages) {
    const session = 'session' in content ? content.session : undefined;
    if (!state.nPorts.has(nPort) || !hasPorts(...relays) || (session && !state.sessions.has(session)))
      state.messages.delete(id);
  }
  state.alerts = state.alerts.filter(
    ({ culprit, detectedAt, flow }) => hasPorts(culprit, detectedAt) && (!flow || state.paths.has(flow)),
  );
  for (const alert of state.alerts) {
    alert.victims = alert.victims.filter((id) => hasPorts(id));
    alert.tree = alert.tree.filter((id) => hasPorts(id));
  }
  for (const [key, { alert }] of state.watches)
    if (alert && !state.alerts.includes(alert)) state.watches.delete(key);
  state.fpins = state.fpins.filter(({ from, to, about }) => hasPorts(from, to, about));
}

/** Call before the edited lab takes the present one's place. */
export function retire(world: World, lab: Lab): void {
  const { state } = world;
  const leaving = whatLeaves(state, lab);
  const { devices, links, volumes } = leaving;
  const disks = where(state.disks.values(), ({ host, volume }) => devices.has(host) || volumes.has(volume));
  const ports = new Set([...links].flatMap(({ ends }) => ends));
  retireWorkloads(world, lab, leaving, disks);
  for (const link of links) takeDown(world, link, { kind: 'removed', reason: 'it was taken out' });
  for (const nPort of state.nPorts.values())
    if (nPort.uplinks.some((port) => ports.has(port))) logOut(world, nPort);
  retireLogins(
    world,
    lab,
    where(state.nPorts.values(), ({ members }) => members.some((port) => ports.has(port))),
    disks,
  );
  for (const disk of disks) retireDisk(world, disk);
  for (const { name, array } of volumes) {
    state.volumes.delete(name);
    array.volumes = array.volumes.filter((each) => each !== name);
  }
  retireLinks(world, links);
  retireDevices(world, devices);
  forgetTheGone(state);
}
