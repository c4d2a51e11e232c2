// Faults in what an array offers, and in how a host uses it.
import type { Action, ActionOf } from '../../../lab/actions.ts';
import { need } from '../../../runtime/world.ts';
import { groupOf, initiatorName } from '../../../storage/masking.ts';
import { diskPaths } from '../../../storage/multipath.ts';
import type { Attachment, Survey, Use } from '../survey.ts';
import { type Fault, mistyped, type Planting } from './fault.ts';
import { look } from './looks.ts';

type Mapping = Pick<ActionOf<'set-volume'>, 'hosts' | 'groups'>;

function attachmentsOf({ attachments }: Survey, { workload }: Use): Attachment[] {
  return attachments.filter((each) => each.workload === workload);
}

function groupsOf(survey: Survey, use: Use): string[] {
  const groups = attachmentsOf(survey, use).map(({ nPort }) => groupOf(survey.world, use.disk.volume, nPort));
  return [...new Set(groups.flatMap((group) => group ?? []))];
}

/** The volume's mapping as it is and without this host, and the second as a merge patch. */
function mappings(
  survey: Survey,
  use: Use,
): { whole: Mapping; without: Mapping; patch: Record<string, unknown> } {
  const { hosts, groups } = need(survey.lab.volumes[use.volume]);
  const own = groupsOf(survey, use);
  const others = Object.entries(groups ?? {}).filter(([name]) => !own.includes(name));
  const rest = hosts?.filter((name) => name !== use.host);
  return {
    whole: { ...(hosts && { hosts }), ...(groups && { groups }) },
    without: { hosts: rest, groups: others.length > 0 ? Object.fromEntries(others) : null },
    patch: {
      ...(rest && { hosts: rest }),
      ...(own.length > 0 && { groups: Object.fromEntries(own.map((name) => [name, null])) }),
    },
  };
}

/** A LUN that is mapped at the array's console is not seen without one. */
function rescan({ host, disk }: Use): Action[] {
  return disk.volume.protocol === 'nvme-fc' ? [] : [{ do: 'rescan', host }];
}

function unmapping(survey: Survey, use: Use): Planting {
  const { host, volume, array, disk } = use;
  const { whole, without } = mappings(survey, use);
  const nvme = disk.volume.protocol === 'nvme-fc';
  return {
    variant: 'unmapped',
    kind: 'not-mapped',
    at: [volume],
    plant: [{ do: 'set-volume', volume, ...without }],
    fix: [{ do: 'set-volume', volume, ...whole }, ...rescan(use)],
    cause: `${array} does not map ${volume} to ${host}.`,
    remedy: nvme ? 'Map it.' : `Map it, and rescan on ${host}.`,
    looks: [look(disk.volume.array, nvme ? 'subsystems' : 'mappings', `${volume} is not mapped to ${host}`)],
  };
}

/** The host's names in its group, each with a slip in it. */
function misnaming(survey: Survey, use: Use): Planting[] {
  const { host, volume, array, disk } = use;
  const { protocol } = disk.volume;
  const [group] = groupsOf(survey, use);
  if (group === undefined || survey.lab.volumes[volume]?.hosts?.includes(host)) return [];
  const { initiators } = need(survey.lab.devices[array]?.hostGroups?.[group]);
  const names = new Map(
    attachmentsOf(survey, use).flatMap(({ nPort }) => {
      const name = initiatorName(survey.world, nPort, protocol);
      return [name, nPort.id, nPort.port.id].map((each) => [each.toLowerCase(), name] as const);
    }),
  );
  const wrong = initiators.map((each) => {
    const name = names.get(each.toLowerCase());
    return name === undefined ? each : mistyped(name);
  });
  const holding = (members: string[]): Action[] => [
    {
      do: 'edit-lab',
      label: `Correct ${group}`,
      devices: { [array]: { hostGroups: { [group]: { initiators: [...new Set(members)] } } } },
    },
  ];
  const [right = ''] = names.values();
  const nvme = protocol === 'nvme-fc';
  return [
    {
      variant: nvme ? 'nqn' : 'initiator',
      kind: nvme ? 'wrong-nqn' : 'wrong-initiator',
      at: [volume],
      plant: holding(wrong),
      fix: [...holding(initiators), ...rescan(use)],
      cause: `${group} on ${array} has ${mistyped(right)}, and ${host} is ${right}.`,
      remedy: `Put the right names in ${group}${nvme ? '' : `, and rescan on ${host}`}.`,
      looks: [
        look(disk.host, nvme ? 'nqn' : protocol === 'iscsi' ? 'iqn' : 'wwpns', `it is ${right}`),
        look(
          disk.volume.array,
          nvme ? 'subsystems' : 'mappings',
          `${group} has a name that differs by a digit`,
        ),
      ],
    },
  ];
}

function scsiUses({ uses }: Survey): Use[] {
  return uses.filter(({ disk }) => ['fcp', 'iscsi'].includes(disk.volume.protocol));
}

export const masking: Fault = {
  id: 'masking',
  title: 'LUN unmapped, wrong initiator, or no rescan',
  easy: true,
  needs: 'a workload on an FCP or iSCSI LUN',
  nudge: 'The host can reach the array. Does the array offer it this LUN, and has the host looked?',
  places: (survey) =>
    scsiUses(survey).flatMap((use) => {
      const { host, volume, disk } = use;
      const unmapped = unmapping(survey, use);
      const late: Planting = {
        ...unmapped,
        variant: 'no-rescan',
        kind: 'no-rescan',
        live: { volumes: { [volume]: mappings(survey, use).whole }, rescan: false },
        fix: [{ do: 'rescan', host }],
        cause: `${volume} was mapped after ${host} had logged in, and ${host} has not rescanned.`,
        remedy: `Rescan on ${host}.`,
        looks: [
          look(disk.volume.array, 'mappings', 'the mapping is right'),
          look(disk.host, 'paths', 'the host does not know of the LUN'),
        ],
      };
      return [unmapped, ...misnaming(survey, use), late];
    }),
};

export const pathPolicy: Fault = {
  id: 'path-policy',
  title: 'Bad path policy, or no optimized path',
  needs: 'a LUN with paths through two host ports, or on an array with two nodes',
  nudge: 'Every path is there. Which of them carry the I/O?',
  places: (survey) =>
    scsiUses(survey).flatMap(({ host, volume, array, disk }) => {
      const { pathPolicy: policy = null, preferredPort = null, node } = need(survey.lab.volumes[volume]);
      const indirect = diskPaths(survey.world, disk).find(({ state }) => state === 'non-optimized');
      const fixed: Planting = {
        variant: 'fixed',
        kind: 'path-policy',
        at: [volume],
        plant: [{ do: 'set-volume', volume, pathPolicy: 'fixed', preferredPort: null }],
        fix: [
          {
            do: 'set-volume',
            volume,
            pathPolicy: policy ?? 'round-robin',
            ...(indirect && { preferredPort }),
          },
        ],
        cause: `${host} uses a fixed path to ${volume}, so one of its ports does all the work.`,
        remedy: 'Set the path policy to round-robin.',
        looks: [look(disk.host, 'policy', `one path to ${volume} is in use`)],
      };
      const places = need(survey.standing.disks[disk.id]).ports > 1 ? [fixed] : [];
      if (indirect) {
        const port = indirect.session.target.port.id;
        places.push({
          ...fixed,
          variant: 'partner',
          kind: 'non-optimized-path',
          plant: [{ do: 'set-volume', volume, pathPolicy: 'fixed', preferredPort: port }],
          cause: `${host} prefers a fixed path to ${port}, on the node that does not own ${volume}.`,
        });
      } else if (disk.volume.array.nodes.length === 2) {
        const owner = node ?? disk.volume.defaultNode;
        places.push({
          ...fixed,
          variant: 'moved',
          kind: 'non-optimized-path',
          plant: [{ do: 'set-volume', volume, node: 3 - owner }],
          fix: [{ do: 'set-volume', volume, node: owner }],
          cause: `${volume} was moved to node ${3 - owner} of ${array}, and ${host} has paths only to node ${owner}.`,
          remedy: 'Move it back, or give the host paths to the other node.',
          looks: [look(disk.host, 'paths', `no path to ${volume} is optimized`)],
        });
      }
      return places;
    }),
};

export const lostDatastore: Fault = {
  id: 'lost-datastore',
  title: 'LUN vanishes under a running VM',
  easy: true,
  needs: 'a VM with a workload, on a LUN',
  nudge:
    'It was working a moment ago. The hypervisor’s log says whether the array refused it or fell silent.',
  places: (survey) =>
    scsiUses(survey).flatMap((use): Planting[] => {
      const { vm, host, volume, array, disk } = use;
      if (vm === undefined) return [];
      const { plant, ...unmapped } = unmapping(survey, use);
      const said = (shows: string): Planting['looks'][number] => look(disk.host, 'hostLog', shows);
      const edges = [...new Set(attachmentsOf(survey, use).map(({ edge }) => edge))];
      const states = (['offline', 'full'] as const).map(
        (state): Planting => ({
          variant: state,
          kind: `volume-${state}`,
          at: [volume],
          live: { volumes: { [volume]: { [state]: true } } },
          fix: [{ do: 'set-volume', volume, [state]: null }],
          cause:
            state === 'full'
              ? `The thin volume behind ${volume} is full, so the writes of ${vm} fail.`
              : `${volume} was taken offline on ${array} while ${vm} ran on it.`,
          remedy: state === 'full' ? 'Give it more space.' : 'Bring it online.',
          looks: [
            said('the array refuses commands'),
            look(disk.volume.array, 'volumes', `${volume} is ${state}`),
          ],
        }),
      );
      return [
        ...states,
        {
          ...unmapped,
          live: { volumes: { [volume]: mappings(survey, use).patch } },
          cause: `${volume} was unmapped from ${host} while ${vm} ran on it: a permanent device loss.`,
          looks: [said('the device is permanently lost'), ...unmapped.looks],
        },
        {
          variant: 'all-paths-down',
          kind: 'port-disabled',
          at: [volume, ...edges.map(({ id }) => id)],
          live: { ports: Object.fromEntries(edges.map(({ id }) => [id, { disabled: true }])) },
          fix: edges.map(({ id }) => ({ do: 'set-port', port: id, disabled: null })),
          cause: `Every switch port of ${host} was disabled while ${vm} ran: all paths down.`,
          remedy: 'Enable them.',
          looks: [
            said('all paths are down'),
            ...edges.map(({ device, name }) => look(device, 'ports', `port ${name} is disabled`)),
          ],
        },
      ];
    }),
};

export const nvmeAccess: Fault = {
  id: 'nvme-access',
  title: 'Host NQN not in the subsystem, or NVMe off',
  needs: 'a workload on an NVMe/FC namespace',
  nudge: 'The fabric is as it should be. NVMe has its own name for a host, and its own switch in the driver.',
  places: (survey) =>
    survey.uses.flatMap((use): Planting[] => {
      const { host, disk } = use;
      if (disk.volume.protocol !== 'nvme-fc') return [];
      const misnamed = misnaming(survey, use);
      return [
        ...(misnamed.length > 0 ? misnamed : [unmapping(survey, use)]),
        {
          variant: 'driver',
          kind: 'nvme-off',
          at: [host],
          plant: [{ do: 'edit-lab', devices: { [host]: { nvme: false } } }],
          fix: [{ do: 'edit-lab', label: `Turn NVMe on at ${host}`, devices: { [host]: { nvme: null } } }],
          cause: `The HBA driver on ${host} is loaded with NVMe off.`,
          remedy: 'Set lpfc_enable_fc4_type to 3, and load the driver again.',
          looks: [look(disk.host, 'driver', 'there is no NVMe controller, and the driver offers only FCP')],
        },
      ];
    }),
};
