// What each kind of check asks of the simulation. A thing that a student has removed fails its checks.

import { fabricOf, homeDomain } from '../fabric/domains.ts';
import { spellingIn } from '../fabric/member-wwpns.ts';
import { zoneAccess } from '../fabric/name-server.ts';
import { sameEffective } from '../fabric/zone-merge.ts';
import { durationPs } from '../lab/fields.ts';
import { effectiveCopy } from '../lab/zone-database.ts';
import type { Figures } from '../runtime/figures.ts';
import { counted, grouped, PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { NPort } from '../runtime/state.ts';
import { usFromPs } from '../runtime/units.ts';
import type { LabView, PathView } from '../runtime/view.ts';
import type { World } from '../runtime/world.ts';
import { isOffered } from '../storage/masking.ts';
import { isUsable } from '../storage/multipath.ts';
import { workloadDisk } from '../storage/workloads.ts';
import { readReference } from '../story/placeholders.ts';
import { figureValue, type Unit, unitOf } from '../story/quote.ts';
import { judgeRestored, RESTORED_GOALS } from './break-fix/restored.ts';
import type { Memory, Verdict } from './progress.ts';
import type { Check, CheckName, CheckOf } from './schema.ts';

export interface Evidence {
  world: World;
  view: LabView;
  sample: Figures;
  stepStartUs: number;
}

interface Rule<Name extends CheckName> {
  goal(check: CheckOf<Name>): string;
  judge(check: CheckOf<Name>, evidence: Evidence, memory: Memory): [passed: boolean, detail: string];
}

type Storage = Pick<CheckOf<'reaches'>, 'volume' | 'array' | 'protocol' | 'leastGib'>;

const FIGURE_WINDOW = '500ms';
const UNITS: Partial<Record<Unit, string>> = { iops: ' IOPS', mbPerSec: ' MB/s', us: ' µs', percent: '%' };
const STALL_MS = 200;
const FEATURE_NAMES = { nvme: 'NVMe', dcbx: 'DCBX', pfc: 'PFC', quarantine: 'Quarantine' };

function storageText({ volume, array, protocol, leastGib }: Storage): string {
  const kind = protocol ? `${PROTOCOL_NAMES[protocol]} ` : '';
  return (
    volume ?? `${kind}storage${leastGib ? ` of ${leastGib} GiB or more` : ''}${array ? ` on ${array}` : ''}`
  );
}

function fits({ lab }: LabView, name: string, wanted: Storage): boolean {
  const { array, protocol, gib = 0 } = lab.volumes[name] ?? {};
  const { volume = name, leastGib = 0 } = wanted;
  return (
    volume === name &&
    (wanted.array ?? array) === array &&
    (wanted.protocol ?? protocol) === protocol &&
    gib >= leastGib
  );
}

function pathsTo(view: LabView, host: string, wanted: Storage): PathView[] {
  return view.paths.filter(
    (path) => path.host === host && path.state !== 'dead' && fits(view, path.volume, wanted),
  );
}

/** LUNs that the array shows to the host, which has not looked yet. */
function awaitingRescan(world: World, host: string): string[] {
  return [...world.state.sessions.values()]
    .filter(({ initiator }) => initiator.port.device.name === host)
    .flatMap(({ initiator, unscanned }) =>
      [...unscanned].filter((name) => {
        const volume = world.state.volumes.get(name);
        return volume !== undefined && isOffered(world, volume, initiator);
      }),
    );
}

function endsOf(world: World, party: string): NPort[] {
  return [...world.state.nPorts.values()].filter(
    ({ id, ip, port }) => !ip && [id, port.id, port.device.name].includes(party),
  );
}

function zonedPair({ world }: Evidence, [near, far]: [string, string]): string | undefined {
  const others = endsOf(world, far);
  for (const from of endsOf(world, near)) {
    const home = homeDomain(world, from);
    if (!home) continue;
    const access = zoneAccess(world, fabricOf(world, home));
    // A physical port whose virtual ports carry its I/O is no way to the storage.
    const to = others.find(
      (each) =>
        each.port !== from.port &&
        from.protocols.length > 0 &&
        each.protocols.length > 0 &&
        homeDomain(world, each)?.fabric === home.fabric &&
        access.allows(from, each),
    );
    if (to) return `${from.id} can talk to ${to.id}.`;
  }
  return undefined;
}

function shareFabric({ view }: Evidence, between: [string, string]): boolean {
  return view.fabrics.some(({ domains, nPorts }) =>
    between.every(
      (party) =>
        domains.some((each) => each.switch === party) ||
        nPorts.some((id) => [id, view.nPorts[id]?.port, view.nPorts[id]?.device].includes(party)),
    ),
  );
}

export function figureNow(
  { view, sample }: Pick<Evidence, 'view' | 'sample'>,
  figure: string,
): number | undefined {
  return figureValue(
    figure,
    { steps: [], studies: [], moments: [{ atUs: sample.untilUs, view, recent: sample }] },
    0,
  );
}

const rounded = (value: number): string =>
  Math.abs(value) >= 100 ? grouped(Math.round(value)) : String(Number(value.toPrecision(3)));

const reaches: Rule<'reaches'> = {
  goal: ({ host, paths, fabrics, optimized, ...wanted }) =>
    `${host} reaches ${storageText(wanted)}${paths ? ` by ${counted(paths, 'path')}` : ''}${fabrics ? ` through ${counted(fabrics, 'fabric')}` : ''}${optimized ? ', with an optimized path' : ''}`,
  judge({ host, paths = 1, fabrics = 1, optimized, ...wanted }, { view }) {
    const live = pathsTo(view, host, wanted);
    const counts = [...new Set(live.map(({ volume }) => volume))].map((volume) => {
      const own = live.filter((path) => path.volume === volume);
      const homes = own.map(
        ({ initiator }) => view.fabrics.find(({ nPorts }) => nPorts.includes(initiator))?.id ?? initiator,
      );
      const serves = own.some(({ state }) => (optimized ? state === 'optimized' : isUsable(state)));
      const enough = serves && own.length >= paths && new Set(homes).size >= fabrics;
      return {
        enough,
        text: `It has ${counted(own.length, 'path')} to ${volume}, through ${counted(new Set(homes).size, 'fabric')}.${optimized && !serves ? ' None is optimized.' : ''}`,
      };
    });
    const best = counts.find(({ enough }) => enough) ?? counts[0];
    return [best?.enough ?? false, best?.text ?? 'It has no path.'];
  },
};

const undisturbed: Rule<'undisturbed'> = {
  goal: ({ workload }) => `${workload} is not interrupted`,
  judge({ workload, stallMs = STALL_MS }, { world, view, sample }, memory) {
    if (!view.workloads[workload]) return [false, `${workload} has been removed.`];
    const { completed = 0, failed = 0 } = sample.workloads[workload] ?? {};
    const { id, outages } = workloadDisk(world, workload);
    const [lastDisk, lastOutages] = JSON.parse(String(memory.mark ?? '[]')) as [string?, number?];
    memory.mark = JSON.stringify([id, outages]);
    memory.stalledUs = completed > 0 ? 0 : (memory.stalledUs ?? 0) + sample.untilUs - sample.fromUs;
    if (failed > 0) return [false, `${counted(failed, 'I/O')} of ${workload} failed.`];
    if (lastDisk === id && outages > (lastOutages ?? 0)) return [false, `${workload} lost every path.`];
    if (memory.stalledUs >= stallMs * 1000)
      return [false, `${workload} finished no I/O for ${rounded(memory.stalledUs / 1000)} ms.`];
    return [true, 'Its I/O goes on.'];
  },
};

const figure: Rule<'figure'> = {
  goal: ({ figure: name, above, below }) =>
    `${name} is ${[above !== undefined && `above ${grouped(above)}`, below !== undefined && `below ${grouped(below)}`].filter(Boolean).join(' and ')}`,
  judge({ figure: name, above = -Infinity, below = Infinity, over = FIGURE_WINDOW }, evidence, memory) {
    const { sample } = evidence;
    const value = figureNow(evidence, name);
    // With nothing completed, a latency reads as zero, which must not pass for a low one.
    const owner = /^workloads\.(.*)\.(latencyUs|breakdownUs)\./.exec(name)?.[1];
    const silent = owner !== undefined && !sample.workloads[owner]?.completed;
    const wanted = Math.max(1, Math.round(usFromPs(durationPs(over) ?? 0n) / 100_000));
    memory.values = value === undefined || silent ? [] : [...(memory.values ?? []), value].slice(-wanted);
    if (memory.values.length === 0) return [false, 'There is nothing to measure.'];
    const mean = memory.values.reduce((sum, each) => sum + each) / memory.values.length;
    return [
      memory.values.length === wanted && mean > above && mean < below,
      `It is ${rounded(mean)}${UNITS[unitOf(readReference(name)?.figure ?? '')] ?? ''}.`,
    ];
  },
};

const RULES: { [Name in CheckName]: Rule<Name> } = {
  reaches,
  undisturbed,
  figure,
  restored: {
    goal: ({ what }) => RESTORED_GOALS[what],
    judge: ({ what }, evidence, memory) => judgeRestored(what, evidence, memory),
  },
  'cannot-reach': {
    goal: ({ host, ...wanted }) => `${host} cannot reach ${storageText(wanted)}`,
    judge({ host, ...wanted }, { world, view }) {
      if (!Object.hasOwn(view.lab.devices, host)) return [false, `${host} has been removed.`];
      const [path] = pathsTo(view, host, wanted);
      const exposed = path ? undefined : awaitingRescan(world, host).find((name) => fits(view, name, wanted));
      if (exposed) return [false, `It will find ${exposed} at its next rescan.`];
      return [!path, path ? `It reaches ${path.volume} through ${path.initiator}.` : 'It has no path.'];
    },
  },
  zoned: {
    goal: ({ between }) => `${between[0]} is zoned to ${between[1]}`,
    judge({ between }, evidence) {
      const pair = zonedPair(evidence, between);
      return [pair !== undefined, pair ?? 'The fabric keeps them apart.'];
    },
  },
  isolated: {
    goal: ({ between }) => `${between[0]} cannot talk to ${between[1]}`,
    judge({ between }, evidence) {
      const missing = between.find((party) => endsOf(evidence.world, party).length === 0);
      const pair = missing === undefined ? zonedPair(evidence, between) : `${missing} has no cable.`;
      return [pair === undefined, pair ?? 'The fabric keeps them apart.'];
    },
  },
  'same-fabric': {
    goal: ({ between }) => `${between[0]} and ${between[1]} are in one fabric`,
    judge: ({ between }, evidence) =>
      shareFabric(evidence, between) ? [true, 'They are.'] : [false, 'They are in separate fabrics.'],
  },
  'separate-fabrics': {
    goal: ({ between }) => `${between[0]} and ${between[1]} are in separate fabrics`,
    judge({ between }, evidence) {
      const gone = between.find(
        (party) => !Object.hasOwn(evidence.view.lab.devices, party.replace(/:.*/, '')),
      );
      if (gone !== undefined) return [false, `${gone} has been removed.`];
      return shareFabric(evidence, between) ? [false, 'They share a fabric.'] : [true, 'They are.'];
    },
  },
  'distinct-domains': {
    goal: ({ between }) => `${between[0]} and ${between[1]} have different domain IDs`,
    judge({ between }, { view }) {
      const domains = view.fabrics.flatMap((fabric) => fabric.domains);
      const [near, far] = between.map((name) => domains.find((each) => each.switch === name)?.domain);
      if (near === undefined || far === undefined) return [false, 'One of them has no domain ID.'];
      return near === far ? [false, `Both have ${near}.`] : [true, `They have ${near} and ${far}.`];
    },
  },
  committed: {
    goal: () => 'The zoning in force is the zoning that is saved',
    judge(_, { view, world }) {
      const open = view.fabrics.find(({ zoning: { defined, saved, effective } }) => {
        const edited = JSON.stringify(defined) !== JSON.stringify(saved);
        return (
          edited ||
          (effective !== null &&
            !sameEffective(effective, effectiveCopy(saved, effective.config), spellingIn(world)))
        );
      });
      return [!open, open ? `Fabric ${open.name} has changes that are not in force.` : 'Nothing is pending.'];
    },
  },
  link: {
    goal: ({ port, state }) => `The link at ${port} is ${state}`,
    judge({ port, state }, { view }) {
      const now = view.links[view.ports[port]?.link ?? -1]?.state ?? 'down';
      return [now === state, `It is ${now}.`];
    },
  },
  feature: {
    goal: ({ port, feature, active }) => `${FEATURE_NAMES[feature]} is ${active ? 'on' : 'off'} at ${port}`,
    judge({ port, feature, active }, { view: { lab, ports } }) {
      const own = ports[port];
      if (!own) return [false, `${port} has no cable.`];
      const on = {
        nvme: lab.devices[own.device]?.nvme !== false,
        dcbx: own.ethernet?.dcbx === true,
        pfc: own.ethernet?.pfc === true,
        quarantine: lab.ports[port]?.quarantined === true,
      }[feature];
      return [on === active, on ? 'It is on.' : 'It is off.'];
    },
  },
  running: {
    goal: ({ workload }) => `${workload} is doing I/O`,
    judge({ workload }, { sample }) {
      const { iops = 0, failed = 0 } = sample.workloads[workload] ?? {};
      return [
        iops > 0 && failed === 0,
        failed > 0 ? 'Its I/O fails.' : iops > 0 ? 'It is.' : 'It finishes no I/O.',
      ];
    },
  },
  vm: {
    goal: ({ vm, ...wanted }) => `${vm} runs on ${storageText(wanted)}`,
    judge({ vm, ...wanted }, { view }) {
      const datastore = view.lab.vms[vm]?.datastore;
      const moved = view.migrations.some(
        (each) => each.vm === vm && each.phase === 'done' && each.to === datastore,
      );
      if (datastore === undefined) return [false, `${vm} has been removed.`];
      const there = fits(view, datastore, wanted);
      return [there && moved, there && !moved ? 'It has not been migrated there.' : `It is on ${datastore}.`];
    },
  },
  alert: {
    goal: ({ raised, culprit }) =>
      `${raised ? 'An' : 'No'} alert stands${culprit ? ` against ${culprit}` : ''}`,
    judge({ raised, culprit }, { view }) {
      const alert = view.alerts.find(
        (each) => each.clearedUs === undefined && (culprit ?? each.culprit) === each.culprit,
      );
      return [(alert !== undefined) === raised, alert ? 'One stands.' : 'There is none.'];
    },
  },
  event: {
    goal: ({ kind, subject }) => `The log shows a new ${kind} event${subject ? ` for ${subject}` : ''}`,
    judge({ kind, subject }, { world, stepStartUs }, memory) {
      const { events } = world.state;
      const fresh = events.slice(events.findLastIndex(({ atUs }) => atUs < stepStartUs) + 1);
      memory.mark ??= fresh.find(
        (event) => event.kind === kind && (subject ?? event.subject) === event.subject,
      )?.text;
      return [memory.mark !== undefined, String(memory.mark ?? 'There is none yet.')];
    },
  },
  unchanged: {
    goal: ({ workload, device, volume, link, except }) =>
      `${workload ?? device ?? volume ?? `The link at ${link}`} is left as it is${except?.length ? `, but for ${except.join(', ')}` : ''}`,
    judge({ workload = '', device = '', volume = '', link = '', except = [] }, { view: { lab } }, memory) {
      const cable = lab.links.find(({ ends }) => ends.includes(link));
      const hardware = { ...lab.devices[device], position: undefined, config: undefined };
      const work = lab.workloads[workload] && { running: true, ...lab.workloads[workload] };
      const now = JSON.stringify(
        [work, hardware, lab.volumes[volume], cable].map((each) =>
          Object.entries(each ?? {})
            .filter(([key, value]) => value !== undefined && !except.includes(key))
            .sort(),
        ),
      );
      memory.mark ??= now;
      return memory.mark === now ? [true, 'It is.'] : [false, 'It has been changed.'];
    },
  },
};

export function goalOf(check: Check): string {
  return check.text ?? (RULES[check.check] as Rule<CheckName>).goal(check);
}

export function judge(check: Check, evidence: Evidence, memory: Memory): Verdict {
  const [passed, detail] = (RULES[check.check] as Rule<CheckName>).judge(check, evidence, memory);
  return { text: goalOf(check), passed, detail };
}
