// A lab's state at one moment, in a form that any later engine can start again from. It holds what has been
// set and how far migrations have got, but no frame, queue or counter.
import { FIRST_LOGINS_PS } from '../fabric/first-logins.ts';
import { zoningEntries } from '../fabric/zoning.ts';
import { withLiveZoning } from '../fabric/zoning-edits.ts';
import type { Lab } from '../lab/schema.ts';
import { migrationsNow, resumeMigrations } from '../storage/migration.ts';
import { restoreUnscanned, type Unscanned, unscannedLuns } from '../storage/rescan.ts';
import { resumeLesson } from '../training/lesson.ts';
import { advance } from './advance.ts';
import { Core } from './core.ts';
import { applySettings } from './edit-lab.ts';
import { initialState } from './initial-state.ts';
import { readMeter } from './meters.ts';
import type { Lesson } from './state.ts';
import { powerOn, scheduleTimeline } from './sync.ts';
import { emptyTally } from './tally.ts';
import type { MigrationView } from './view.ts';
import { World } from './world.ts';

/** The event that opening a saved run logs. */
export const RESUMED = 'Resume from the saved state';

/** Logins finish within this, so the fabric is rebuilt in the moments before I/O starts again. */
const WARM_UP_PS = FIRST_LOGINS_PS;

/** JSON, but for `atPs`. */
export interface Present {
  atPs: bigint;
  seed: number;
  /** As it stands, with its zoning. */
  lab: Lab;
  /** What Save would write. */
  authored: Lab;
  migrations: MigrationView[];
  /** The VMs whose migration the user started, not the timeline. */
  migratedByUser: string[];
  lostCredits: Record<string, number>;
  unscanned: Unscanned[];
  /** An exercise's progress, and the lab that it began with. */
  lesson?: Pick<Lesson, 'lab' | 'progress'>;
}

export function presentOf(world: World): Present {
  const { core, state } = world;
  const lost = [...state.ports.values()].map(({ id, ref }) => [id, core.call.lostCredits(ref)] as const);
  const data: Omit<Present, 'atPs'> = {
    seed: state.seed,
    lab: { ...state.lab, zones: {}, zoning: zoningEntries(world) },
    authored: withLiveZoning(world, state.authored),
    migrations: migrationsNow(world),
    migratedByUser: [...state.vms.values()].flatMap(({ name, migration }) => (migration?.byUser ? name : [])),
    lostCredits: Object.fromEntries(lost.filter(([, credits]) => credits > 0)),
    unscanned: unscannedLuns(world),
    lesson: state.lesson && { lab: state.lesson.lab, progress: state.lesson.progress },
  };
  // Through JSON, so that resuming in place and resuming from a file start from the same thing.
  return { atPs: world.nowPs, ...(JSON.parse(JSON.stringify(data)) as typeof data) };
}

function withoutTraffic({ lab, unscanned }: Present): Lab {
  const changed = <Entry>(
    entries: Record<string, Entry>,
    change: (name: string) => object,
  ): Record<string, Entry> =>
    Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, { ...entry, ...change(name) }]));
  const hidden = new Set(unscanned.map(({ volume }) => volume));
  return {
    ...lab,
    workloads: changed(lab.workloads, () => ({ running: false })),
    lan: changed(lab.lan, () => ({ running: false })),
    volumes: changed(lab.volumes, (name) => (hidden.has(name) ? { offline: true } : {})),
    timeline: [],
  };
}

export function resumedWorld(present: Present, assertions: boolean, cause: string = RESUMED): World {
  const { atPs, lab } = present;
  const quiet = withoutTraffic(present);
  const world = new World(new Core(assertions), initialState(quiet, present.seed));
  const { core, state } = world;
  advance(world, atPs > WARM_UP_PS ? atPs - WARM_UP_PS : 0n);
  powerOn(world);
  advance(world, atPs);
  resumeMigrations(world, present.migrations, present.migratedByUser);
  advance(world, atPs);
  for (const meter of Object.values(state.meters)) readMeter(world, meter, true);
  // The quiet warm-up is no part of what a migration is compared with.
  for (const vm of state.vms.values()) vm.recent = [emptyTally()];
  Object.assign(state, { lab, authored: present.authored, events: [], samples: [], lastSample: undefined });
  restoreUnscanned(world, present.unscanned);
  applySettings(world, { ...quiet, volumes: lab.volumes });
  for (const [id, credits] of Object.entries(present.lostCredits)) {
    const port = state.ports.get(id);
    if (port) core.call.loseCredits(port.ref, credits, world.link(port).dataChannels);
  }
  scheduleTimeline(world, atPs + 1n);
  if (present.lesson) resumeLesson(world, present.lesson);
  world.log('action', '', cause);
  return world;
}
