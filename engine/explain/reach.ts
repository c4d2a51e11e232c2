// Why can't this host see that volume? A chain for each of the host's ports, from the best of its pairs.

import { isIpProtocol, type Protocol } from '../lab/fields.ts';
import { addTo, cached } from '../lab/groups.ts';
import { refuse } from '../lab/problems.ts';
import { counted, PROTOCOL_NAMES } from '../runtime/phrases.ts';
import type { Device, Disk, NPort, Path, Volume } from '../runtime/state.ts';
import { World } from '../runtime/world.ts';
import { ownerNode, portNode } from '../storage/access.ts';
import { isDisconnected } from '../storage/masking.ts';
import { diskPaths, isUsable, knownDisk } from '../storage/multipath.ts';
import { addFixCommands, cause, distinct } from './cause.ts';
import { ipPair } from './ip-pair.ts';
import { portsOf } from './link-causes.ts';
import { fcPair, type Outcome, type Pair, settling } from './pair.ts';
import { at, revealDevice } from './reveal.ts';
import type { Cause, PortChain, ReachChain, ReachStep, StepName } from './types.ts';
import { fullCause, lossCause, maskingStep, noRescan, policyCause, wrongNode } from './volume-causes.ts';
import { MEANT } from './zone-causes.ts';
import { ZoneIndex } from './zone-index.ts';

const FC_STEPS: StepName[] = [
  'link',
  'login',
  'fabric',
  'name-server',
  'zone',
  'port-login',
  'masking',
  'path',
];
const IP_STEPS: StepName[] = ['link', 'vlan', 'route', 'mtu', 'connection', 'masking', 'path'];
/** Causes that say only that something is absent, which for a second port may be as designed. */
const ABSENCES: Cause['kind'][] = ['not-zoned', 'separate-fabrics', 'wrong-vlan'];

const isCause = (outcome: Outcome): outcome is Cause => typeof outcome === 'object';
const stepsOf = ({ protocol }: Volume): StepName[] => (isIpProtocol(protocol) ? IP_STEPS : FC_STEPS);

/** One pair, followed to the volume. */
interface Way extends Pair {
  path?: Path;
  usable: boolean;
  /** The place of its first broken step. */
  depth: number;
}

function chainOf(names: StepName[], outcomes: Pair['steps']): ReachStep[] {
  let broken = false;
  return names.map((name): ReachStep => {
    const outcome = outcomes[name];
    if (broken || outcome === undefined) return { name, status: 'unreached', evidence: '' };
    if (!isCause(outcome)) return { name, status: 'passed', evidence: outcome };
    broken = true;
    return { name, status: 'broken', evidence: outcome.text, cause: outcome };
  });
}

/** Good for one moment. Volumes of one array share the work on its pairs. */
export class Reach {
  readonly index: ZoneIndex;
  private readonly pairs = new Map<string, Pair>();
  private readonly ends = new Map<Device, NPort[]>();

  constructor(readonly world: World) {
    // A world of its own, so that not even the run's caches change.
    this.index = new ZoneIndex(new World(world.core, world.state));
    for (const end of world.state.nPorts.values()) addTo(this.ends, end.port.device, end);
  }

  /** With NVMe off in its driver, those that would speak it. */
  private endsOf(device: Device, protocol: Protocol): NPort[] {
    const off = protocol === 'nvme-fc' && this.world.state.lab.devices[device.name]?.nvme === false;
    return (this.ends.get(device) ?? []).filter(({ id, ip, port, virtual, protocols }) => {
      if (!off || ip) return protocols.includes(protocol);
      const given = this.world.settings(port).virtualPorts?.[id.slice(port.id.length + 1)];
      return virtual ? given?.protocol !== 'fcp' : port.nPorts.length === 1;
    });
  }

  private pair(initiator: NPort, target: NPort, protocol: Protocol): Pair {
    return cached(this.pairs, `${initiator.id} ${target.id} ${protocol}`, () =>
      initiator.ip ? ipPair(this.world, initiator, target) : fcPair(this.index, initiator, target, protocol),
    );
  }

  private sessionStep(initiator: NPort, target: NPort, { protocol }: Volume, masked: boolean): Outcome {
    const { world } = this;
    const host = initiator.port.device;
    if (isDisconnected(world, initiator, target, protocol))
      return cause('logged-out', host, {
        text: `${host.name} has been logged out of ${target.port.device.name}, and does not connect again by itself.`,
        fix: protocol === 'iscsi' ? 'Log in to the target again.' : 'Connect to the subsystem again.',
        actions: [
          {
            do: 'edit-lab',
            label: 'Connect again',
            devices: { [host.name]: { disconnected: { [protocol]: null } } },
          },
        ],
        reveal: [revealDevice(world, host, 'paths', protocol)],
        also: [target.port.device],
      });
    const open = initiator.sessions.some((id) => {
      const session = world.state.sessions.get(id);
      return session?.target === target && session.targetEpoch !== undefined && session.told.has(protocol);
    });
    if (open) return `${initiator.id} has an ${PROTOCOL_NAMES[protocol]} session with ${target.id}.`;
    if (masked) return `Nothing keeps ${initiator.id} from connecting to ${target.id}.`;
    return settling(initiator, `${host.name} is still logging in to ${target.port.device.name}.`);
  }

  private pathStep(initiator: NPort, target: NPort, volume: Volume, path: Path | undefined): Outcome {
    const { world } = this;
    const unscanned = initiator.sessions.some((id) => {
      const session = world.state.sessions.get(id);
      return session?.target === target && session.unscanned.has(volume.name);
    });
    if (unscanned) return noRescan(world, volume, initiator);
    if (path?.state === 'inaccessible') return wrongNode(world, path.disk, path);
    if (path?.state === 'transitioning')
      return settling(initiator, `${volume.name} is moving between the nodes of ${volume.array.name}.`);
    if (!path || path.state === 'dead')
      return settling(initiator, `${initiator.port.device.name} has not yet found the path.`);
    return fullCause(world, volume) ?? `The path from ${initiator.id} to ${target.id} is ${path.state}.`;
  }

  private ways(initiator: NPort, targets: NPort[], volume: Volume, paths: Path[], masking: Outcome): Way[] {
    const names = stepsOf(volume);
    // Among equals, a port of the owning node is the one to explain and to mend.
    const owns = ({ port }: NPort): number =>
      Number(portNode(volume.array, port) === ownerNode(this.world, volume));
    const ways = targets
      .toSorted((a, b) => owns(b) - owns(a))
      .map((target): Way => {
        const pair = this.pair(initiator, target, volume.protocol);
        const path = paths.find(
          ({ session }) => session.initiator === initiator && session.target === target,
        );
        const session = this.sessionStep(initiator, target, volume, isCause(masking));
        const steps: Pair['steps'] = {
          ...pair.steps,
          [initiator.ip ? 'connection' : 'port-login']: session,
          masking,
          path: this.pathStep(initiator, target, volume, path),
        };
        const broken = names.find((name) => isCause(steps[name]));
        // A host learns of a break beyond its own link only later, so its belief is not enough.
        const usable =
          path !== undefined && isUsable(path.state) && [undefined, 'mtu', 'path'].includes(broken);
        // That the host once had this path tips the balance, but a zone removed on purpose leaves one too.
        const meant =
          pair.meant + (path ? (pair.meant > 0 && pair.meant < MEANT.surely ? MEANT.surely : 0.2) : 0);
        // A path to the wrong node gets furthest, yet it is the broken way to the right one that explains.
        const reached = broken ? names.indexOf(broken) : names.length;
        return { steps, path, usable, meant, depth: path?.state === 'inaccessible' ? -1 : reached };
      });
    const rank = ({ usable, path }: Way): number =>
      Number(usable) + Number(usable && path?.state === 'optimized');
    const sure = ({ meant }: Way): number => Math.min(meant, MEANT.surely);
    return ways.sort(
      (a, b) => rank(b) - rank(a) || sure(b) - sure(a) || b.depth - a.depth || b.meant - a.meant,
    );
  }

  /** It is zoned, but only to other arrays: a tape or backup port, say. */
  private servesOthers(initiator: NPort, volume: Volume): boolean {
    const targets = initiator.ip ? [] : this.index.targets(initiator);
    return targets.length > 0 && targets.every(({ port }) => port.device !== volume.array);
  }

  private port(initiator: NPort, targets: NPort[], volume: Volume, paths: Path[]): [PortChain, Cause[]] {
    const masking = maskingStep(this.world, volume, initiator);
    const ways = this.ways(initiator, targets, volume, paths, masking[0]);
    const best = ways[0] as Way;
    const steps = chainOf(stepsOf(volume), best.steps);
    const first = steps.find(({ status }) => status === 'broken')?.cause;
    const usablePaths = ways.filter(({ usable }) => usable).length;
    // Of the pairs that a WWNN or a typo may have meant, only the likeliest is believed.
    const likely = ways.filter(({ meant }) => meant >= MEANT.likely && meant < MEANT.surely).slice(0, 1);
    const sure = ways.filter(({ meant }) => meant >= MEANT.surely);
    const guessed = sure.some(({ steps: { zone } }) => isCause(zone)) ? [] : likely;
    const lost = best.path?.state === 'optimized' ? [] : ways.filter(({ path }) => path?.state === 'dead');
    const others = [best, ...sure, ...guessed, ...lost].flatMap((way) =>
      stepsOf(volume)
        .map((name) => way.steps[name])
        .filter(isCause)
        // An inaccessible path beside a usable one is how a two-node array works.
        .filter(
          ({ kind }) =>
            kind !== 'settling' && (kind !== 'non-optimized-path' || (way === best && !best.usable)),
        ),
    );
    const unmeant = best.meant < MEANT.likely && !ways.some(({ path }) => path);
    const absent = first !== undefined && (ABSENCES.includes(first.kind) || best.meant <= MEANT.no);
    const spare =
      usablePaths === 0 && unmeant && (initiator.ip ? absent : this.servesOthers(initiator, volume));
    const chain = {
      initiator: initiator.id,
      port: initiator.port.id,
      steps,
      usablePaths,
      cause: first,
      spare,
    };
    return [chain, [first, ...others, ...masking].filter(isCause)];
  }

  private noEnds(device: Device, volume: Volume): Cause {
    const { world } = this;
    const reveal = [
      at(world, device, { plain: ['show ports'] }),
      revealDevice(world, device, 'identity', volume.protocol),
    ];
    if (portsOf(world, device).length === 0)
      return cause('no-cable', device, {
        text: `${device.name} has no cable.`,
        fix: `Cable ${device.name} to a switch.`,
        reveal,
      });
    const medium = isIpProtocol(volume.protocol) ? 'an Ethernet' : 'a Fibre Channel or FCoE';
    const text = `No cabled port of ${device.name} speaks ${PROTOCOL_NAMES[volume.protocol]}.`;
    return cause('protocol-missing', device, {
      text,
      fix: `Cable ${medium} port of ${device.name} that does.`,
      reveal,
    });
  }

  chain(host: Device, volume: Volume): ReachChain {
    const { world } = this;
    const { protocol } = volume;
    const about = { host: host.name, volume: volume.name, protocol };
    const [initiators, targets] = [this.endsOf(host, protocol), this.endsOf(volume.array, protocol)];
    if (initiators.length === 0 || targets.length === 0) {
      const missing = this.noEnds(initiators.length === 0 ? host : volume.array, volume);
      const steps = chainOf(stepsOf(volume), { link: missing });
      const summary = `${host.name} cannot see ${volume.name}. ${missing.text}`;
      return {
        ...about,
        verdict: 'unreachable',
        summary,
        steps,
        ports: [],
        cause: missing,
        causes: [missing],
      };
    }
    const disk = knownDisk(world, host.name, volume.name);
    const found = initiators.map((each) =>
      this.port(each, targets, volume, disk ? diskPaths(world, disk) : []),
    );
    return { ...about, ...this.verdict(found, disk, about) };
  }

  private verdict(
    found: [PortChain, Cause[]][],
    disk: Disk | undefined,
    { host, volume }: Pick<ReachChain, 'host' | 'volume'>,
  ): Omit<ReachChain, 'host' | 'volume' | 'protocol'> {
    const ports = found.map(([chain]) => chain);
    const usable = ports.reduce((sum, { usablePaths }) => sum + usablePaths, 0);
    for (const [chain, causes] of found) {
      // A port that reaches only the other node is not at fault while another reaches the owner.
      if (usable > 0 && chain.cause && causes.every(({ kind }) => kind === 'non-optimized-path'))
        chain.spare = true;
    }
    if (ports.every(({ spare }) => spare)) for (const chain of ports) chain.spare = false;
    const passed = ({ steps }: PortChain): number => steps.filter(({ status }) => status === 'passed').length;
    const meant = found
      .filter(([{ spare }]) => !spare)
      .sort(([a], [b]) => Number(!a.cause) - Number(!b.cause) || passed(b) - passed(a));
    const { steps, cause: first } = (meant[0] as [PortChain, Cause[]])[0];
    const ofDisk = disk ? [policyCause(this.world, disk), lossCause(this.world, disk)] : [];
    const causes = distinct([...meant.flatMap(([, each]) => each), ...ofDisk.filter(isCause)]);
    const why = (first ?? causes[0])?.text;
    if (usable === 0)
      return {
        verdict: 'unreachable',
        summary: `${host} cannot see ${volume}. ${why ?? ''}`.trim(),
        steps,
        ports,
        cause: first,
        causes,
      };
    const sees = `${host} sees ${volume} by ${counted(usable, 'path')}`;
    const summary = why === undefined ? `${sees}.` : `${sees}, but not all is well. ${why}`;
    return {
      verdict: why === undefined ? 'reachable' : 'degraded',
      summary,
      steps,
      ports,
      cause: first,
      causes,
    };
  }
}

export function explainReach(world: World, hostName: string, volumeName: string): ReachChain {
  const [host, volume] = [world.state.devices.get(hostName), world.state.volumes.get(volumeName)];
  if (host?.kind !== 'host') refuse(`the lab has no host ${hostName}`);
  if (!volume) refuse(`the lab has no volume ${volumeName}`);
  const chain = new Reach(world).chain(host, volume);
  for (const each of new Set([...chain.causes, ...chain.ports.flatMap((port) => port.cause ?? [])]))
    addFixCommands(world, each);
  return chain;
}
