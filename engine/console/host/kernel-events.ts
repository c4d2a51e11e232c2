// What a host's kernel would have noticed, from the lab's log and the paths' error counters.
import type { Fact, KeptEvent } from '../../runtime/event-facts.ts';
import * as wasm from '../../runtime/generated/bindings.ts';
import type { Disk, Host, Path, Port } from '../../runtime/state.ts';
import { PS_PER_US } from '../../runtime/units.ts';
import type { PathState } from '../../runtime/view.ts';
import type { World } from '../../runtime/world.ts';

const INCIDENTS = ['queueFulls', 'timeouts', 'missingData', 'noSpace'] as const;
export type Incident = (typeof INCIDENTS)[number];

const DISK_NEWS = ['device-loss', 'all-paths-down', 'given-up', 'reachable'] as const;
export type DiskNews = (typeof DISK_NEWS)[number];

type News =
  | { kind: 'link'; port: Port; gbps?: number }
  | { kind: 'fpin'; port: Port; text: string }
  | { kind: 'path'; path: Path; state: PathState; before?: PathState }
  | { kind: 'disk'; disk: Disk; news: DiskNews }
  | { kind: 'incident'; path: Path; incident: Incident; repeats: number };
export type KernelEvent = News & { atUs: number };

function linkNews(world: World, host: Host, { subject, fact }: KeptEvent): News | undefined {
  if (fact?.peer === undefined) return undefined;
  const id = [subject, fact.peer].find((end) => host.ports.includes(end));
  if (id === undefined) return undefined;
  return {
    kind: 'link',
    port: world.port(id),
    gbps: fact.topic === 'link-up' ? Number(fact.detail) : undefined,
  };
}

function pathNews(world: World, disk: Disk, fact: Fact, states: Map<Path, PathState>): News | undefined {
  const news = DISK_NEWS.find((each) => each === fact.topic);
  if (news) return { kind: 'disk', disk, news };
  const path = world.state.paths.get(fact.path ?? '');
  if (!path) return undefined;
  const [state, before] = [fact.detail as PathState, states.get(path)];
  states.set(path, state);
  return { kind: 'path', path, state, before };
}

/** The first of each kind, and the last with a count: kernels fold their repeats too. */
function incidentsOf({ core }: World, path: Path): KernelEvent[] {
  return INCIDENTS.flatMap((incident) => {
    const { count, firstPs, lastPs } = core.at(wasm.Incidents, core.at(wasm.Path, path.ref)[incident]);
    const first = { kind: 'incident', path, incident, repeats: 0, atUs: firstPs / PS_PER_US } as const;
    return [first, { ...first, repeats: count - 1, atUs: lastPs / PS_PER_US }].slice(0, count);
  });
}

export function kernelEvents(world: World, host: Host): KernelEvent[] {
  const states = new Map<Path, PathState>();
  const newsOf = (event: KeptEvent): News | undefined => {
    const { kind, subject, text, fact } = event;
    if (kind === 'link') return linkNews(world, host, event);
    if (kind === 'fpin' && host.ports.includes(subject))
      return { kind, port: world.port(subject), text: fact?.detail ?? text };
    const disk = fact?.host === host.name && world.state.disks.get(`${host.name}:${subject}`);
    return disk ? pathNews(world, disk, fact, states) : undefined;
  };
  const logged = world.state.events.flatMap((event) => {
    const news = newsOf(event);
    return news ? { ...news, atUs: event.atUs } : [];
  });
  const paths = [...world.state.paths.values()].filter(({ disk }) => disk.host === host);
  return [...logged, ...paths.flatMap((path) => incidentsOf(world, path))].sort((a, b) => a.atUs - b.atUs);
}
