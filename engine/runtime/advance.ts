// The main loop. WASM runs until an event needs TypeScript, which reacts at that exact time; so the size
// of a step never matters.

import { runConsole } from '../console/input.ts';
import { onMessage } from '../fabric/delivery.ts';
import { onLinksTrained } from '../fabric/links.ts';
import { ask } from '../fabric/messages.ts';
import { requestReview, review } from '../fabric/name-server.ts';
import { syncVolumes } from '../storage/access.ts';
import { onMigrationPhase } from '../storage/migration.ts';
import { onAllPathsDownTimeout } from '../storage/multipath.ts';
import { recall } from '../storage/paths.ts';
import { NoticeKind } from './generated/bindings.ts';
import { performUnattended } from './perform.ts';
import { poll } from './poll.ts';
import { Scope } from './scope.ts';
import type { Timer } from './state.ts';
import { need, type World } from './world.ts';

function onNodeMoved(world: World, array: string): void {
  const device = world.device(array, 'array');
  device.moving = undefined;
  syncVolumes(world, new Scope(world, [device]));
  requestReview(world);
}

function fire(world: World, timer: Timer): void {
  const { state } = world;
  if (timer.kind === 'poll') poll(world);
  else if (timer.kind === 'timeline') performUnattended(world, timer.action, { byUser: false });
  else if (timer.kind === 'later') performUnattended(world, timer.action, timer.origin);
  else if (timer.kind === 'console') runConsole(world, timer.device);
  else if (timer.kind === 'links-trained') onLinksTrained(world, timer.links);
  else if (timer.kind === 'review') review(world);
  else if (timer.kind === 'no-reply')
    ask(world, need(state.nPorts.get(timer.nPort)), state.sessions.get(timer.session ?? ''));
  else if (timer.kind === 'recall') recall(world, need(state.paths.get(timer.path)));
  else if (timer.kind === 'all-paths-down') onAllPathsDownTimeout(world, need(state.disks.get(timer.disk)));
  else onNodeMoved(world, timer.array);
}

function onTimer(world: World, id: number): void {
  const timer = world.state.timers.get(id);
  world.state.timers.delete(id);
  if (timer) fire(world, timer);
}

export function advance(world: World, untilPs: bigint): void {
  const { core } = world;
  const list = core.call.pendingNotices();
  for (;;) {
    const done = core.call.run(untilPs);
    // Before anything reacts, so that frames are read against the state that they were sent in.
    world.watcher?.collect(world);
    if (done) return;
    const notices = core.readList(list);
    core.call.listClear(list);
    for (let at = 0; at < notices.length; at += 3) {
      const kind = notices[at];
      const subject = notices[at + 1] ?? 0;
      if (kind === NoticeKind.Timer) onTimer(world, subject);
      else if (kind === NoticeKind.Message) onMessage(world, subject);
      else if (kind === NoticeKind.MigrationPhase) onMigrationPhase(world, subject, notices[at + 2] ?? 0);
    }
  }
}
