// The engine's exports. The build turns them, and the fields of every class, into typed bindings.

import { ios } from './host/io';
import { clock, fitClock, schedule } from './kernel/clock';
import { EventKind } from './kernel/event';
import { Histogram } from './kernel/histogram';
import { Level } from './kernel/level';
import { List } from './kernel/list';
import { create } from './kernel/memory';
import { notices } from './kernel/notices';
import { Random } from './kernel/random';
import { Servers } from './kernel/servers';

export { newArray, newArrayNode, newVolume } from './array/array';
export { liveIos, unbalancedLanes } from './audit';
export { FCOE_LANE, reviewPause } from './ethernet/pfc';
export { setQcn } from './ethernet/qcn';
export { setDrainRate } from './fc/device-port';
export { LOW_PRIORITY_LANE } from './fc/egress';
export { FCOE_OVERHEAD_BYTES, FRAME_OVERHEAD_BYTES } from './fc/frame';
export {
  busyPs,
  creditsInHand,
  frameHops,
  grantCredits,
  laneStarvedPs,
  loseCredits,
  lostCredits,
  newEgress,
  newFlow,
  newNPort,
  newPort,
  newSwitch,
  refreshEgress,
  resetPort,
  sendControl,
  setIngressRate,
  setPortUp,
  stalledPs,
} from './fc/link';
export { RATE_SCALE } from './fc/port';
export { laneFor } from './fc/switch-port';
export { removeTaps, takeTapRecords, tapPort, tapRecordAt } from './fc/tap';
export { newDatabase } from './host/database';
export { newDisk, newPath, refreshDisk, setQueues } from './host/disk';
export { newHost } from './host/host';
export { recallPath } from './host/initiator';
export { endMigration, startMigration } from './host/migration';
export { setReadRate } from './host/pacer';
export { newVm } from './host/vm';
export { newWorkload, pumpWorkload, SHARE_SCALE } from './host/workload';
export { HISTOGRAM_BITS } from './kernel/histogram';
export { usedBytes } from './kernel/memory';
export { run } from './run';
export { newLanSource, pumpLan } from './tcp/lan';
export { newConnection, offerTurn, resetStream, stalledForPs } from './tcp/stream';

fitClock(0);

export function nowPs(): i64 {
  return clock.nowPs;
}

export function setTimer(atPs: i64, id: u32): void {
  schedule(atPs, EventKind.Timer, id, 0);
}

/** Kind, subject and value of each notice, in turn. */
export function pendingNotices(): List {
  return notices;
}

export function finishedIos(): f64 {
  return <f64>ios.finished;
}

export function newList(): List {
  return create<List>();
}

export function listAt(list: List, index: i32): u32 {
  return list.at<u32>(index);
}

export function listPut(list: List, index: i32, item: u32): void {
  list.put<u32>(index, item);
}

export function listClear(list: List): void {
  list.clear();
}

export function seedRandom(random: Random, state: u64): void {
  random.state = state;
}

export function resizeServers(servers: Servers, count: i32): void {
  servers.resize(count);
}

export function serversBusyPs(servers: Servers): f64 {
  return <f64>servers.busyPs();
}

export function levelIntegralPs(level: Level): f64 {
  return level.integralPs();
}

export function clearHistogram(histogram: Histogram): void {
  histogram.clear();
}

export function listLength(list: List): i32 {
  return list.length;
}
