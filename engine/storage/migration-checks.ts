import { counted, PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { MigrationCheck } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { whyUnreachable } from './idle.ts';
import { isMigrating } from './migration-state.ts';
import { diskPaths, isUsable, knownDisk } from './multipath.ts';

// vSphere's limits on simultaneous storage migrations.
const MOST_PER_HOST = 2;
const MOST_PER_DATASTORE = 8;

function reachCheck(world: World, title: string, host: string, volume: string): MigrationCheck {
  const disk = knownDisk(world, host, volume);
  const paths = disk ? diskPaths(world, disk).filter(({ state }) => isUsable(state)).length : 0;
  if (paths === 0) return { title, passed: false, detail: whyUnreachable(world, host, volume) };
  const protocol = PROTOCOL_NAMES[need(world.state.volumes.get(volume)).protocol];
  return { title, passed: true, detail: `${host} has ${counted(paths, `${protocol} path`)} to ${volume}.` };
}

function typeCheck(world: World, to: string): MigrationCheck {
  const { protocol } = need(world.state.volumes.get(to));
  const passed = protocol !== 'smb';
  const detail = `ESXi ${passed ? 'supports' : 'does not support'} ${PROTOCOL_NAMES[protocol]} datastores.`;
  return { title: 'A supported datastore type', passed, detail };
}

function spaceCheck(world: World, vm: string, to: string): MigrationCheck {
  const { lab, migrations } = world.state;
  const { gib, full } = need(lab.volumes[to]);
  const arriving = new Set(
    migrations.filter((each) => isMigrating(each) && each.to === to).map((each) => each.vm),
  );
  const tenants = Object.entries(lab.vms).filter(
    ([name, { datastore }]) => name !== vm && (datastore === to || arriving.has(name)),
  );
  const freeGib = tenants.reduce((left, [, { diskGib }]) => left - diskGib, gib);
  const { diskGib } = need(lab.vms[vm]);
  const room = `${vm} needs ${diskGib} GiB, and ${to} has ${Number(freeGib.toFixed(3))} GiB free.`;
  const detail = full ? `${to} is a thin volume with no space behind it.` : room;
  return { title: 'Enough free space', passed: !full && freeGib >= diskGib, detail };
}

function limitCheck(world: World, vm: string, to: string): MigrationCheck {
  const { lab, migrations } = world.state;
  const { host, datastore } = need(lab.vms[vm]);
  const running = migrations.filter(isMigrating);
  const onHost = running.filter((each) => lab.vms[each.vm]?.host === host).length;
  const crowded = [datastore, to].find(
    (name) => running.filter((each) => each.from === name || each.to === name).length >= MOST_PER_DATASTORE,
  );
  const title = 'Within migration limits';
  if (running.some((each) => each.vm === vm))
    return { title, passed: false, detail: `${vm} is already migrating.` };
  if (crowded !== undefined)
    return {
      title,
      passed: false,
      detail: `${crowded} already has its limit of ${MOST_PER_DATASTORE} migrations.`,
    };
  return {
    title,
    passed: onHost < MOST_PER_HOST,
    detail: `${host} is running ${onHost} of its ${MOST_PER_HOST} migrations.`,
  };
}

export function migrationChecks(world: World, vm: string, to: string): MigrationCheck[] {
  const { host, datastore } = need(world.state.lab.vms[vm]);
  const moves = datastore !== to;
  return [
    {
      title: 'A different datastore',
      passed: moves,
      detail: moves ? `From ${datastore} to ${to}.` : `${vm} is already on ${to}.`,
    },
    typeCheck(world, to),
    reachCheck(world, 'Source reachable', host, datastore),
    reachCheck(world, 'Destination reachable', host, to),
    spaceCheck(world, vm, to),
    limitCheck(world, vm, to),
  ];
}
