// Faults that keep a port, a link or a switch out of its fabric.
import type { Action } from '../../../lab/actions.ts';
import { DEFAULT_MTU, DEFAULT_VLAN, DEFAULT_VSAN, type Link as LabLink } from '../../../lab/schema.ts';
import { buildView } from '../../../runtime/build-view.ts';
import type { Link, Port } from '../../../runtime/state.ts';
import { need } from '../../../runtime/world.ts';
import type { Attachment, Survey } from '../survey.ts';
import type { Fault, Planting } from './fault.ts';
import { look } from './looks.ts';

const STRAY_VSAN = 99;
const IP_AND_ICMP_HEADER_BYTES = 28;

export function cableAt({ lab }: Survey, { link }: Pick<Port, 'link'>): LabLink {
  return need(lab.links[link]);
}

export function nativeFc({ attachments, world }: Survey): Attachment[] {
  return attachments.filter(({ edge }) => world.link(edge).medium === 'fc');
}

function otherVsan(vsan: number): number {
  return vsan === DEFAULT_VSAN ? STRAY_VSAN : DEFAULT_VSAN;
}

export const missingFabric: Fault = {
  id: 'missing-fabric',
  title: 'One fabric missing, or cables crossed',
  easy: true,
  needs: 'a host with Fibre Channel paths through two fabrics',
  nudge: 'Follow each of the host’s ports to its switch. Is each logged in where it should be?',
  places: (survey) =>
    nativeFc(survey).flatMap(({ nPort, edge, disk, host }): Planting[] => {
      const twin = nativeFc(survey).find(
        (each) => each.disk === disk && each.nPort.login?.domain.fabric !== nPort.login?.domain.fabric,
      );
      if (!twin) return [];
      const [a, b] = [nPort.port.id, twin.nPort.port.id];
      const cabled = (first: Port, second: Port): Action[] => [
        {
          do: 'edit-lab',
          label: `Swap the cables of ${host}`,
          links: { [a]: { ends: [a, first.id] }, [b]: { ends: [b, second.id] } },
        },
      ];
      return [
        {
          variant: 'pulled',
          kind: 'cable-pulled',
          at: [a, edge.id],
          plant: [{ do: 'link-down', port: a }],
          fix: [{ do: 'link-up', port: a }],
          cause: `The cable from ${a} to ${edge.id} is out, so ${host} has only its other fabric.`,
          remedy: 'Plug it in: right-click the link.',
          looks: [
            look(disk.host, 'paths', 'one adapter has no paths'),
            look(edge.device, 'ports', `port ${edge.name} has no light`),
          ],
        },
        {
          variant: 'crossed',
          kind: 'crossed-cables',
          at: [a, b, edge.id, twin.edge.id],
          plant: cabled(twin.edge, edge),
          fix: cabled(edge, twin.edge),
          cause: `The cables of ${host} are crossed: ${a} goes to ${twin.edge.device.name} and ${b} to ${edge.device.name}, where neither is zoned.`,
          remedy: 'Swap them back, or zone each port where it now is.',
          looks: [
            look(disk.host, 'wwpns', `${nPort.port.name} is ${nPort.wwpn}`),
            look(need(twin.nPort.login).domain.switch, 'logins', 'it is logged in to the other fabric', {
              vsan: twin.nPort.login?.domain.vsan,
            }),
          ],
        },
      ];
    }),
};

export const wrongVsan: Fault = {
  id: 'wrong-vsan',
  title: 'Wrong VSAN, or VSAN not allowed on the trunk',
  needs: 'a host on a Cisco switch',
  nudge: 'Every link is up. One switch can hold several fabrics: are both ends in the same one?',
  places: (survey) => [
    ...nativeFc(survey).flatMap(({ nPort, edge }): Planting[] => {
      const domain = nPort.login?.domain;
      if (domain?.switch !== edge.device || domain.switch.model.family !== 'nxos') return [];
      const stray = otherVsan(domain.vsan);
      return [
        {
          variant: 'port',
          kind: 'wrong-vsan',
          at: [edge.id, nPort.port.id],
          plant: [{ do: 'set-port', port: edge.id, vsan: stray === DEFAULT_VSAN ? null : stray }],
          fix: [{ do: 'set-port', port: edge.id, vsan: domain.vsan }],
          cause: `${edge.id}, the port of ${nPort.port.id}, is in VSAN ${stray}, and the storage is in VSAN ${domain.vsan}.`,
          remedy: `Move the port to VSAN ${domain.vsan}.`,
          looks: [look(edge.device, 'membership', `${edge.name} is in VSAN ${stray}`)],
        },
      ];
    }),
    ...survey.trunks.flatMap((links) => {
      const [{ ends, joined }] = links;
      if (!ends.every(({ device }) => device.kind === 'switch' && device.model.family === 'nxos')) return [];
      const used = [...joined].filter((vsan) =>
        survey.attachments.some(({ nPort }) => nPort.login?.domain.vsan === vsan),
      );
      const allow = (vsans: (link: Link) => number[] | null): Action[] =>
        links.map((link) => ({ do: 'set-link', port: link.ends[0].id, vsans: vsans(link) }));
      return used.map((vsan): Planting => {
        const rest = [...joined].filter((each) => each !== vsan);
        return {
          variant: 'trunk',
          kind: 'vsan-not-on-trunk',
          at: ends.map(({ device }) => device.name),
          plant: allow(() => (rest.length > 0 ? rest : [otherVsan(vsan)])),
          fix: allow((link) => cableAt(survey, link.ends[0]).vsans ?? null),
          cause: `The trunk between ${ends[0].device.name} and ${ends[1].device.name} does not allow VSAN ${vsan}.`,
          remedy: `Allow VSAN ${vsan} on it.`,
          looks: [look(ends[0].device, 'allowedVsans', `VSAN ${vsan} is missing`, { port: ends[0].name })],
        };
      });
    }),
  ],
};

export const domainClash: Fault = {
  id: 'domain-clash',
  title: 'Domain ID clash',
  needs: 'two switches joined by an ISL',
  nudge: 'Is the fabric still in one piece? If not, ask a switch why.',
  places: ({ trunks, world, lab }) =>
    trunks.flatMap(([{ ends, joined }]): Planting[] => {
      const [near, far] = ends.map(({ device }) => device.name) as [string, string];
      const [taken, own] = [near, far].map(
        (name) => world.state.domains.get(`${name}:${[...joined].at(-1)}`)?.id,
      );
      if (taken === undefined || own === undefined) return [];
      return [
        {
          variant: 'insistent',
          kind: 'domain-conflict',
          at: [near, far],
          plant: [near, far].map((device) => ({
            do: 'set-device',
            device,
            domain: taken,
            insistentDomain: true,
          })),
          fix: [{ do: 'set-device', device: far, domain: lab.devices[far]?.domain ?? own }],
          cause: `${near} and ${far} both insist on domain ID ${taken}, so their ISLs are isolated.`,
          remedy: `Give ${far} a domain ID of its own, such as ${own}.`,
          looks: [
            look(ends[0].device, 'domains', `the ISL is isolated, and ${far} is missing`, {
              port: ends[0].name,
            }),
          ],
        },
      ];
    }),
};

function npivOff({ attachments, world }: Survey): Planting[] {
  return attachments.flatMap(({ nPort }): Planting[] => {
    const uplink = nPort.uplinks.at(-1);
    if (!uplink) return [];
    const core = world.peer(uplink);
    const device = core.device.name;
    return [
      {
        variant: 'npiv',
        kind: 'npiv-off',
        at: [device, uplink.device.name],
        plant: [{ do: 'set-device', device, npiv: false }],
        fix: [{ do: 'set-device', device, npiv: true }],
        cause: `NPIV is off on ${device}, so nothing behind ${uplink.device.name} can log in.`,
        remedy: `Turn NPIV on at ${device}.`,
        looks: [
          look(uplink.device, 'npv', 'it has no working uplink'),
          look(core.device, 'npiv', 'NPIV is off', { port: core.name }),
        ],
      },
    ];
  });
}

export const portDown: Fault = {
  id: 'port-down',
  title: 'Port never comes up',
  easy: true,
  needs: 'a host on a Fibre Channel switch port',
  nudge: 'Start at the bottom. Has each of the host’s ports logged in to its fabric?',
  places: (survey) => [
    ...nativeFc(survey).flatMap(({ nPort, edge }): Planting[] => {
      const port = edge.id;
      const shared = (shows: string): Pick<Planting, 'at' | 'looks'> => ({
        at: [port, nPort.port.id],
        looks: [look(edge.device, 'port', shows, { port: edge.name })],
      });
      const speeds = [edge, nPort.port].map(({ spec }) => spec.speedsGbps.fc);
      const lacking = ([64, 4, 32, 8] as const).filter(
        (gbps) => !speeds.every((each) => each.includes(gbps)),
      );
      // A speed that the switch can be set to makes the likelier mistake.
      const gbps = lacking.find((each) => speeds[0]?.includes(each)) ?? lacking[0];
      const flagged = (['disabled', 'unlicensed'] as const).map(
        (setting): Planting => ({
          ...shared(`port ${edge.name} is ${setting}`),
          variant: setting,
          kind: `port-${setting}`,
          plant: [{ do: 'set-port', port, [setting]: true }],
          fix: [{ do: 'set-port', port, [setting]: null }],
          cause: `${port}, the port of ${nPort.port.id}, is ${setting}.`,
          remedy: setting === 'disabled' ? 'Enable it.' : 'Give it a licence.',
        }),
      );
      if (!gbps) return flagged;
      const speed: Planting = {
        ...shared(`port ${edge.name} is down, and its speed is fixed`),
        variant: 'speed',
        kind: 'wrong-speed',
        plant: [{ do: 'set-link', port, gbps }],
        fix: [{ do: 'set-link', port, gbps: cableAt(survey, edge).gbps ?? null }],
        cause: `${port} is fixed at ${gbps}G, which an optic on the link to ${nPort.port.id} lacks.`,
        remedy: 'Let it negotiate.',
      };
      return [...flagged, speed];
    }),
    ...npivOff(survey),
  ],
};

export const fcoeDown: Fault = {
  id: 'fcoe-down',
  title: 'FCoE virtual interface down',
  needs: 'a host that uses FCoE',
  nudge: 'The Ethernet link is up. What else does Fibre Channel need before it can run over it?',
  places: (survey) =>
    survey.attachments.flatMap(({ nPort, edge }): Planting[] => {
      if (nPort.ip || survey.world.link(edge).medium === 'fc') return [];
      const edges = nPort.members.map((member) => survey.world.peer(member));
      const vlans = Object.values(buildView(survey.world).interfaces).flatMap(({ port, vlan }) =>
        port === nPort.port.id ? vlan : [],
      );
      const shared = (shows: string): Pick<Planting, 'at' | 'looks'> => ({
        at: [...edges, ...nPort.members].map(({ id }) => id),
        looks: [look(edge.device, 'fcoe', shows, { port: edge.name })],
      });
      const set = (setting: 'fcoe' | 'dcbx', value: false | null): Action[] =>
        edges.map(({ id }) => ({ do: 'set-port', port: id, [setting]: value }));
      return [
        {
          ...shared('the vfc is administratively down'),
          variant: 'shut',
          kind: 'vfc-shut',
          plant: set('fcoe', false),
          fix: set('fcoe', null),
          cause: `The virtual Fibre Channel interface on ${edge.id} was left shut.`,
          remedy: 'Bring it up.',
        },
        {
          ...shared('the vfc is down, and LLDP is off on its Ethernet port'),
          variant: 'dcbx',
          kind: 'dcbx-off',
          plant: set('dcbx', false),
          fix: set('dcbx', null),
          cause: `LLDP, which carries DCBX, is off on ${edge.id}, so the link has no lossless class.`,
          remedy: 'Turn it on.',
        },
        {
          ...shared('the vfc is down, and its Ethernet port does not allow the FCoE VLAN'),
          variant: 'vlan',
          kind: 'fcoe-vlan',
          plant: edges.map(({ id }) => ({
            do: 'set-link',
            port: id,
            vlans: [...new Set([DEFAULT_VLAN, ...vlans])],
          })),
          fix: edges.map((each) => ({
            do: 'set-link',
            port: each.id,
            vlans: cableAt(survey, each).vlans ?? null,
          })),
          cause: `${edge.id} does not allow the FCoE VLAN.`,
          remedy: 'Add it to the port’s allowed VLANs.',
        },
      ];
    }),
};

export const mtuMismatch: Fault = {
  id: 'mtu-mismatch',
  title: 'Jumbo-frame mismatch',
  needs: 'an iSCSI, NFS or SMB workload with jumbo frames at both ends',
  nudge: 'The connection is made and small packets pass. Do large ones?',
  places: ({ attachments, lab, world }) =>
    attachments.flatMap(({ nPort, host, array, targets: [target], disk }): Planting[] => {
      const mtu = Math.min(...[host, array].map((name) => lab.devices[name]?.mtu ?? DEFAULT_MTU));
      if (!nPort.ip || !target || mtu <= DEFAULT_MTU) return [];
      const { device } = world.peer(target.port);
      const address = buildView(world).interfaces[target.id]?.address;
      return [
        {
          variant: 'switch',
          kind: 'mtu-mismatch',
          at: [device.name],
          plant: [{ do: 'set-device', device: device.name, mtu: null }],
          fix: [{ do: 'set-device', device: device.name, mtu: lab.devices[device.name]?.mtu ?? mtu }],
          cause: `${device.name} has an MTU of ${DEFAULT_MTU}, and drops the ${mtu}-byte packets of ${host} and ${array}.`,
          remedy: 'Raise the switch’s MTU. TCP returns at its next retry.',
          looks: [
            look(disk.host, 'jumbo', 'a small ping is answered, and a large one is not', {
              address,
              bytes: mtu - IP_AND_ICMP_HEADER_BYTES,
            }),
            look(device, 'mtu', `the MTU is ${DEFAULT_MTU}`),
          ],
        },
      ];
    }),
};
