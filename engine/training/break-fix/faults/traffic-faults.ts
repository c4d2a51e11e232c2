// Faults that leave every path up, and make it slow.
import type { Gbps } from '../../../catalog/model.ts';
import type { Action } from '../../../lab/actions.ts';
import { DEFAULT_METERS } from '../../../lab/schema.ts';
import { counted } from '../../../runtime/phrases.ts';
import type { NPort } from '../../../runtime/state.ts';
import { payloadMbPerSec } from '../../../runtime/units.ts';
import { need } from '../../../runtime/world.ts';
import { diskPaths } from '../../../storage/multipath.ts';
import type { Survey } from '../survey.ts';
import { type Fault, JOB, type Planting } from './fault.ts';
import { cableAt, nativeFc } from './link-faults.ts';
import { look } from './looks.ts';

const CORRUPT_PERCENT = 10;
/** A lost command waits 30 s as a rule, and a student would wait as long to see the repair work. */
const SHORT_TIMEOUT_MS = 200;
const JOB_BLOCK_BYTES = 2 ** 19;
const LONG_METERS = 1000;
const SMALL_PORT_COMMANDS = 16;
const SOUND_DEPTH = 4;
const EXCESS_DEPTH = 128;

function jobName({ lab }: Survey, wanted: string): string {
  let name = wanted;
  for (let count = 2; Object.hasOwn(lab.workloads, name); count++) name = wanted + count;
  return name;
}

/** Whether another host's I/O goes to one of these array ports. */
function sharesTarget({ attachments, figures, world }: Survey, host: string, targets: NPort[]): boolean {
  return attachments.some(
    (other) =>
      other.host !== host &&
      diskPaths(world, other.disk).some(
        ({ id, session }) =>
          figures.flows[id]?.iops && targets.some(({ port }) => port === session.target.port),
      ),
  );
}

export const badOptic: Fault = {
  id: 'bad-optic',
  title: 'Dirty cable or failing optic',
  needs: 'a busy host on a Fibre Channel switch port',
  nudge: 'Every link is up, yet some I/O never comes back. Look for damaged frames.',
  places: (survey) =>
    nativeFc(survey).map(({ nPort: { port }, edge, host, disk }) => ({
      variant: 'host',
      kind: 'crc-errors',
      feltAs: ['stalled', 'throughput', 'latency'],
      at: [port.id, edge.id],
      background: {
        actions: [{ do: 'set-device', device: host, commandTimeoutMs: SHORT_TIMEOUT_MS, retries: 20 }],
      },
      plant: [{ do: 'set-port', port: port.id, crcErrorPercent: CORRUPT_PERCENT }],
      fix: [{ do: 'set-port', port: port.id, crcErrorPercent: null }],
      cause: `The optic in ${port.id} corrupts some of the frames that it sends. Each lost command waits for its timeout.`,
      remedy: 'Replace the optic: right-click the link.',
      looks: [
        look(disk.host, 'hostLog', 'commands time out'),
        look(edge.device, 'errors', `CRC errors climb on port ${edge.name}`, { port: edge.name }),
      ],
    })),
};

export const slowDrain: Fault = {
  id: 'slow-drain',
  title: 'Slow drain',
  needs: 'a host that reads over Fibre Channel',
  nudge: 'Whoever complains may be a victim. Follow the waiting for credits downstream, to where it ends.',
  places: (survey) =>
    nativeFc(survey).flatMap(({ nPort: { port }, edge, host, targets }): Planting[] => {
      const drainMbPerSec = Math.floor(need(survey.figures.ports[port.id]).rxMbPerSec / 3);
      if (drainMbPerSec < 1) return [];
      const alone: Planting = {
        variant: 'alone',
        kind: 'slow-drain',
        at: [port.id, edge.id],
        plant: [{ do: 'set-port', port: port.id, drainMbPerSec }],
        fix: [{ do: 'set-port', port: port.id, drainMbPerSec: null }],
        cause: `${port.id} empties its buffers at only ${drainMbPerSec} MB/s. It returns credits late, and its frames back up into the fabric.`,
        remedy:
          'Repair the adapter: right-click its link. Quarantine would spare the others, but leave this host slow.',
        looks: [
          look(edge.device, 'waits', `port ${edge.name} waits for credits, though it carries little`, {
            port: edge.name,
          }),
        ],
      };
      return [
        alone,
        ...(sharesTarget(survey, host, targets) ? [{ ...alone, variant: 'victims', culprit: host }] : []),
      ];
    }),
};

export const oversubscription: Fault = {
  id: 'oversubscription',
  title: 'Speed mismatch with large reads',
  needs: 'two hosts that share an array port, one on a link that could run slower',
  nudge: 'Whoever complains may be a victim. Is any port asked for more than its link can carry?',
  places: (survey) =>
    nativeFc(survey).flatMap(({ nPort: { port }, edge, host, volume, disk, targets }): Planting[] => {
      const { gbps = 0 } = survey.world.link(edge);
      const slow = Math.min(
        ...edge.spec.speedsGbps.fc.filter((each) => port.spec.speedsGbps.fc.includes(each)),
      ) as Gbps;
      if (!sharesTarget(survey, host, targets) || slow * 2 > gbps) return [];
      // The job asks each of the host's ports for more than the slow speed carries, and less than the right one.
      const ports = Math.max(1, need(survey.standing.disks[disk.id]).ports);
      const rateIops = Math.round((1.2 * ports * payloadMbPerSec(slow) * 1e6) / JOB_BLOCK_BYTES);
      const job = jobName(survey, 'export');
      const workload = {
        host,
        volume,
        blockBytes: JOB_BLOCK_BYTES,
        randomPercent: 0,
        outstanding: 32,
        rateIops,
      };
      return [
        {
          variant: 'host',
          kind: 'oversubscription',
          at: [port.id, edge.id, JOB],
          culprit: host,
          background: {
            actions: [{ do: 'edit-lab', workloads: { [job]: workload } }],
            note: `The job ${job} on ${host} is new. It is approved, and must keep its rate.`,
          },
          plant: [{ do: 'set-link', port: edge.id, gbps: slow }],
          fix: [{ do: 'set-link', port: edge.id, gbps: cableAt(survey, edge).gbps ?? null }],
          cause: `${edge.id} is fixed at ${slow}G, and ${host} asks for more than that. Its data backs up into links that other hosts share.`,
          remedy: `Let the port run at ${gbps}G.`,
          looks: [look(edge.device, 'port', `port ${edge.name} runs at ${slow}G`, { port: edge.name })],
        },
      ];
    }),
};

export const islShort: Fault = {
  id: 'isl-short',
  title: 'ISL short of credits or members',
  needs: 'a busy ISL of a kilometre or more, or two ISLs between the same switches',
  nudge: 'There are no errors. Look at what lies between the switches, and at what it can carry.',
  places: (survey) =>
    survey.trunks.flatMap((links): Planting[] => {
      const [{ ends, medium }] = links;
      const [near, far] = ends;
      const at = ends.map(({ device }) => device.name);
      const { meters = DEFAULT_METERS } = cableAt(survey, near);
      const framesPerSec = Math.max(...ends.map(({ id }) => need(survey.figures.ports[id]).txFramesPerSec));
      // A credit is away for the round trip, at 5 ns a metre. Leave a third of what the traffic uses.
      const credits = Math.max(1, Math.floor((framesPerSec * meters * 1e-8) / 3));
      const starved: Planting = {
        variant: 'credits',
        kind: 'too-few-credits',
        at,
        plant: links.map((link) => ({ do: 'set-link', port: link.ends[0].id, credits })),
        fix: links.map(({ ends: [end] }) => ({
          do: 'set-link',
          port: end.id,
          credits: cableAt(survey, end).credits ?? null,
        })),
        cause: `Each ISL between ${near.device.name} and ${far.device.name} has ${counted(credits, 'credit')} for ${meters / 1000} km, so it waits for most of every round trip.`,
        remedy: 'Give it credits for the distance: about km × Gbps / 2.',
        looks: [
          look(near.device, 'credits', 'the ISL has few buffers, and is often without credit', {
            port: near.name,
          }),
        ],
      };
      const short: Planting = {
        variant: 'member',
        kind: 'isl-member-down',
        at,
        plant: [{ do: 'set-port', port: near.id, disabled: true }],
        fix: [{ do: 'set-port', port: near.id, disabled: null }],
        cause: `${near.id}, one of ${links.length} ISLs to ${far.device.name}, was left disabled.`,
        remedy: 'Enable it.',
        looks: [look(near.device, 'members', `port ${near.name} is disabled`)],
      };
      return [
        ...(medium === 'fc' && meters >= LONG_METERS ? [starved] : []),
        ...(links.length > 1 ? [short] : []),
      ];
    }),
};

export const queueDepth: Fault = {
  id: 'queue-depth',
  title: 'Queue depth wrong',
  needs: 'a SCSI workload that keeps several I/Os in flight, or two hosts on one array port',
  nudge: 'The fabric is clean. Where do the commands wait: in the host, or at the array’s door?',
  places: (survey) =>
    survey.uses.flatMap(({ workload, host, volume, array, disk }): Planting[] => {
      if (disk.volume.protocol !== 'fcp') return [];
      const depth = (value: number | null): Action[] => [{ do: 'set-volume', volume, queueDepth: value }];
      const low: Planting = {
        variant: 'low',
        kind: 'queue-depth-low',
        at: [volume],
        plant: depth(1),
        fix: depth(survey.lab.volumes[volume]?.queueDepth ?? (disk.host.values.scsiQueueDepth || null)),
        cause: `The queue depth of ${volume} on ${host} is 1, so its I/Os wait in the host while the array idles.`,
        remedy: 'Raise the queue depth.',
        looks: [look(disk.host, 'queues', 'I/Os wait in the host, and the device itself is quick')],
      };
      const job = jobName(survey, 'reindex');
      const high: Planting = {
        variant: 'high',
        kind: 'queue-full',
        at: [volume, array, JOB],
        culprit: host,
        background: {
          actions: [
            { do: 'set-device', device: array, portCommands: SMALL_PORT_COMMANDS },
            { do: 'edit-lab', workloads: { [job]: { host, volume, outstanding: EXCESS_DEPTH } } },
            ...depth(SOUND_DEPTH),
          ],
          note: `The job ${job} on ${host} is new. It is approved, and must keep running.`,
        },
        plant: depth(EXCESS_DEPTH),
        fix: depth(SOUND_DEPTH),
        cause: `${host} may queue ${EXCESS_DEPTH} commands to ${volume}, and a port of ${array} holds ${SMALL_PORT_COMMANDS}. The array answers queue-full, to other hosts too.`,
        remedy: `Lower the queue depth of ${volume}; ${SOUND_DEPTH} will do.`,
        looks: [
          look(disk.host, 'hostLog', 'the array answers queue-full'),
          look(disk.host, 'queues', 'many commands are in flight'),
        ],
      };
      const shares = sharesTarget(
        survey,
        host,
        diskPaths(survey.world, disk).map(({ session }) => session.target),
      );
      const busy = need(survey.figures.workloads[workload]).outstanding > 1.65;
      return [...(busy ? [low] : []), ...(shares ? [high] : [])];
    }),
};
