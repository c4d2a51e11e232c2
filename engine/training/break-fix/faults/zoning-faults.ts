// Faults in a fabric's zone database.

import { zoneSubject } from '../../../fabric/zone-subject.ts';
import type { Action } from '../../../lab/actions.ts';
import { DEFAULT_VSAN, type Lab, type ZoningEntry } from '../../../lab/schema.ts';
import { canonicalMember } from '../../../lab/zone-access.ts';
import {
  allMembers,
  type DefinedZoning,
  editsBetween,
  effectiveCopy,
  entryOf,
  mapMembers,
  withEdits,
} from '../../../lab/zone-database.ts';
import { listed } from '../../../runtime/phrases.ts';
import type { Domain, NPort } from '../../../runtime/state.ts';
import { need } from '../../../runtime/world.ts';
import { siblingWwn } from '../personal.ts';
import type { Attachment, Survey } from '../survey.ts';
import { type Fault, mistyped, type Planting } from './fault.ts';
import { type Look, look } from './looks.ts';

/** A fabric whose saved configuration is the one in force. */
interface Zoned {
  domain: Domain;
  config: string;
  defined: DefinedZoning;
  active: string[];
  where: { switch: string; vsan?: number };
  activate: Action;
  /** Only one fault to a fabric's database. */
  key: string;
  see(topic: Parameters<typeof look>[1], shows: string): Look;
  rewrite(change: (entry: ZoningEntry) => ZoningEntry | ZoningEntry[]): (lab: Lab) => Lab;
}

function zonedAt({ lab }: Survey, domain: Domain | undefined): Zoned[] {
  if (!domain) return [];
  const { vsan, switch: owner } = domain;
  const holds = (entry: ZoningEntry): boolean =>
    entry.switches.includes(owner.name) && (entry.vsan ?? DEFAULT_VSAN) === vsan;
  const { effective: config, pending } = lab.zoning.find(holds) ?? {};
  if (typeof config !== 'string' || pending) return [];
  const defined = domain.zoning.saved;
  const where = { switch: owner.name, ...(vsan !== DEFAULT_VSAN && { vsan }) };
  return [
    {
      domain,
      config,
      defined,
      where,
      active: need(defined.configs[config]),
      activate: { do: 'activate-zoning', ...where, config },
      key: `zoning ${domain.fabric}`,
      see: (topic, shows) => look(owner, topic, shows, { vsan }),
      rewrite: (change) => (each) => ({
        ...each,
        zoning: each.zoning.flatMap((entry) => (holds(entry) ? change(entry) : entry)),
      }),
    },
  ];
}

function standsFor({ world }: Survey, nPort: NPort): (member: string) => boolean {
  const { answersTo } = zoneSubject(world, nPort);
  return (member) => answersTo.includes(canonicalMember(member));
}

type HostZoning = Zoned & Attachment & { zones: string[] };

/** Each host login in use, with the active zones that hold it. */
function hostZonings(survey: Survey): HostZoning[] {
  return survey.attachments.flatMap((attachment) =>
    zonedAt(survey, attachment.nPort.login?.domain).flatMap((zoned) => {
      const isOwn = standsFor(survey, attachment.nPort);
      const inForce = Object.entries(zoned.domain.zoning.effective?.zones ?? {});
      const zones = inForce.filter(([, zone]) => allMembers(zone).some(isOwn)).map(([name]) => name);
      return zones.length > 0 ? { ...attachment, ...zoned, zones } : [];
    }),
  );
}

function freeName({ aliases, zones, configs }: DefinedZoning, wanted: string): string {
  const taken = { ...aliases, ...zones, ...configs };
  let name = wanted;
  for (let count = 2; Object.hasOwn(taken, name); count++) name = wanted + count;
  return name;
}

const ACTIVE_ZONING = 'a host in a zone of an active configuration';

export const zoneNotActivated: Fault = {
  id: 'zone-not-activated',
  title: 'Zone edited but never activated',
  easy: true,
  needs: ACTIVE_ZONING,
  nudge: 'Both ends are logged in. What a switch has been told is not always what it enforces.',
  places: (survey) =>
    hostZonings(survey).flatMap(({ zones, config, defined, active, nPort, domain, ...zoned }) => {
      const others = active.filter((name) => !zones.includes(name));
      if (others.length === 0) return [];
      const shorter = withEdits(defined, { configs: { [config]: others } });
      const shared = {
        at: [nPort.port.id, zoned.key],
        fix: [zoned.activate],
        remedy: `Activate ${config}.`,
        looks: [
          zoned.see('activeZones', `${listed(zones)} is not among the zones in force`),
          zoned.see('definedZones', 'the defined configuration has it'),
        ],
      };
      const saved: Planting = {
        ...shared,
        variant: 'saved',
        kind: 'zone-not-activated',
        plant: zoned.rewrite((entry) => ({ ...entry, effective: effectiveCopy(shorter, config) })),
        cause: `${listed(zones)} was added to ${config} on ${domain.switch.name} and saved, but ${config} was never activated again.`,
      };
      const pending = { switch: domain.switch.name, configs: { [config]: active } };
      const open: Planting = {
        ...shared,
        variant: 'uncommitted',
        kind: 'zone-uncommitted',
        plant: zoned.rewrite((entry) => ({ ...entry, configs: shorter.configs, pending })),
        cause: `${listed(zones)} was added to ${config} in a transaction that is still open on ${domain.switch.name}.`,
      };
      return domain.switch.model.family === 'fos' ? [saved, open] : saved;
    }),
};

/** The host's zones, or the aliases that they use, with other WWNs in place of some ports'. */
function withWrongMembers(survey: Survey, zoned: HostZoning, wrong: Map<NPort, string>): DefinedZoning {
  const tests = [...wrong].map(([nPort, wwn]) => [standsFor(survey, nPort), wwn] as const);
  const swap = (member: string): string => tests.find(([isOwn]) => isOwn(member))?.[1] ?? member;
  const aliases = { ...zoned.defined.aliases };
  const zones = { ...zoned.defined.zones };
  for (const name of zoned.zones) {
    zones[name] = mapMembers(need(zones[name]), (member) => {
      const members = entryOf(zoned.defined.aliases, member);
      if (!members) return [swap(member)];
      if (members.every((each) => swap(each) === each)) return [member];
      // A target's alias is in other hosts' zones too.
      if (!wrong.has(zoned.nPort)) return members.map(swap);
      aliases[member] = members.map(swap);
      return [member];
    });
  }
  return { ...zoned.defined, aliases, zones };
}

export const wrongIdentifier: Fault = {
  id: 'wrong-identifier',
  title: 'Wrong identifier in the zone',
  easy: true,
  needs: ACTIVE_ZONING,
  nudge: 'The zone is there and in force. Is each of its members really logged in?',
  places: (survey) =>
    hostZonings(survey).flatMap((zoned) => {
      const { nPort, targets, zones, domain } = zoned;
      const place = (variant: string, wrong: [NPort, string][], why: string): Planting[] => {
        if (!wrong[0]) return [];
        const [meant, wwn] = wrong[0];
        const broken = withWrongMembers(survey, zoned, new Map(wrong));
        const edits = Object.entries(editsBetween(broken, zoned.defined));
        return [
          {
            variant,
            kind: 'zone-wrong-member',
            at: [nPort.port.id, zoned.key, ...wrong.map(([each]) => each.port.id)],
            plant: zoned.rewrite((entry) => ({ ...entry, ...broken })),
            fix: [{ do: 'edit-zoning', ...zoned.where, ...Object.fromEntries(edits) }, zoned.activate],
            cause: `${listed(zones)} on ${domain.switch.name} has ${wwn} for ${meant.id}, whose WWPN is ${meant.wwpn}: ${why}.`,
            remedy: `Put the right WWPN in its place, and activate ${zoned.config}.`,
            looks: [
              look(meant.port.device, 'wwpns', `the WWPN is ${meant.wwpn}`),
              zoned.see('activeZones', `the zone has ${wwn}`),
            ],
          },
        ];
      };
      const physical = targets.flatMap((lif): [NPort, string][] =>
        lif.virtual ? [[lif, need(survey.world.state.nPorts.get(lif.port.id)).wwpn]] : [],
      );
      // Fabric OS takes a node name for all of the device's ports, so there it would work.
      const node: [NPort, string][] = domain.switch.model.family === 'nxos' ? [[nPort, nPort.wwnn]] : [];
      return [
        ...place('typo', [[nPort, mistyped(nPort.wwpn)]], 'one digit is wrong'),
        ...place('replaced-hba', [[nPort, siblingWwn(nPort.wwpn, 'old')]], 'the adapter has been replaced'),
        ...place('wwnn', node, 'that is the node’s name, not the port’s'),
        ...place('physical-port', physical, 'that is the physical port, and only its LIF serves data'),
      ];
    }),
};

export const wrongConfig: Fault = {
  id: 'wrong-config',
  title: 'Wrong zone set activated',
  easy: true,
  needs: 'an active configuration with zones for two hosts',
  nudge: 'Nobody touched the host. Is the zoning in force the one that should be?',
  places: (survey) =>
    hostZonings(survey).flatMap(({ active, zones, config, defined, ...zoned }): Planting[] => {
      // The old configuration dates from before this host, and so before all that came after it.
      const first = active.findIndex((name) => zones.includes(name));
      const kept = active.slice(0, first);
      const old = freeName(defined, `${config}_2019`);
      if (kept.length === 0) return [];
      const configs = { ...defined.configs, [old]: kept };
      return [
        {
          variant: 'old',
          kind: 'wrong-config-active',
          at: [zoned.nPort.port.id, zoned.key],
          plant: zoned.rewrite((entry) => ({ ...entry, configs, effective: old })),
          fix: [zoned.activate],
          cause: `${old} was activated on ${zoned.where.switch} in place of ${config}. It lacks ${listed(active.slice(first))}.`,
          remedy: `Activate ${config}.`,
          looks: [
            zoned.see('activeZones', `${old} is in force`),
            zoned.see('definedZones', `${config} has more zones`),
          ],
        },
      ];
    }),
};

export const openZoning: Fault = {
  id: 'open-zoning',
  title: 'Open default zone, or many initiators in one zone',
  easy: true,
  needs: 'two hosts that an active configuration keeps apart',
  nudge: 'Nothing is down. Ask what lets these devices talk at all.',
  places: (survey) =>
    hostZonings(survey).flatMap(({ config, defined, active, where, domain, ...zoned }): Planting[] => {
      const other = survey.attachments.find(
        ({ host, nPort }) => host !== zoned.host && nPort.login?.domain.fabric === domain.fabric,
      );
      if (!other) return [];
      const name = freeName(defined, 'temp_migration');
      const members = [zoned.nPort, other.nPort, ...zoned.targets].map(({ wwpn }) => wwpn);
      const wider = withEdits(defined, {
        zones: { [name]: members },
        configs: { [config]: [...active, name] },
      });
      const at = [
        zoned.key,
        ...need(survey.world.state.fabrics.get(domain.fabric)).domains.map((each) => each.switch.name),
      ];
      return [
        {
          variant: 'default-zone',
          kind: 'default-zone-open',
          at,
          plant: zoned.rewrite(({ effective, ...entry }) => ({ ...entry, defaultZone: 'allow' })),
          fix: [zoned.activate, { do: 'set-default-zone', ...where, access: 'deny' }],
          cause: `No configuration is active on ${where.switch}, and its default zone is open, so every port talks to every other.`,
          remedy: `Activate ${config} first, so that no path is lost, and then close the default zone.`,
          looks: [zoned.see('defaultZone', 'the default zone is open, and nothing is in force')],
        },
        {
          variant: 'shared-zone',
          kind: 'multi-initiator-zone',
          at,
          plant: zoned.rewrite((entry) => ({ ...entry, ...wider })),
          fix: [{ do: 'edit-zoning', ...where, ...editsBetween(wider, defined) }, zoned.activate],
          cause: `The zone ${name} on ${where.switch} holds both ${zoned.host} and ${other.host}.`,
          remedy: `Take ${name} out of ${config}, and activate that again.`,
          looks: [zoned.see('activeZones', `${name} has two initiators`)],
        },
      ];
    }),
};

export const zoneConflict: Fault = {
  id: 'zone-conflict',
  title: 'Zone merge conflict',
  needs: 'two switches joined by an ISL, with an active configuration',
  nudge: 'Is the fabric still in one piece? If not, ask a switch why.',
  places: (survey) =>
    survey.trunks.flatMap(([{ ends, joined }]) =>
      [...joined].flatMap((vsan) => {
        const [near, far] = ends;
        const { name } = far.device;
        const isls = survey.trunks
          .flat()
          .flatMap((link) => link.ends.filter(({ device }) => device === far.device));
        const reset = isls.map(({ id }): Action => ({ do: 'reset-link', port: id }));
        return zonedAt(survey, survey.world.state.domains.get(`${name}:${vsan}`)).flatMap((zoned) => {
          const { config, defined, active, where } = zoned;
          const [zone] = active;
          if (zone === undefined) return [];
          const place = (
            variant: string,
            own: DefinedZoning,
            effective: string,
            cause: string,
          ): Planting => ({
            variant,
            kind: 'zone-conflict',
            at: [near.device.name, name, zoned.key],
            plant: zoned.rewrite((entry) => [
              { ...entry, switches: entry.switches.filter((each) => each !== name) },
              { ...entry, ...own, effective, switches: [name] },
            ]),
            fix: [
              ...(variant === 'members'
                ? [{ do: 'edit-zoning' as const, ...where, ...editsBetween(own, defined) }]
                : []),
              zoned.activate,
              ...reset,
            ],
            cause: `${cause}, so the two will not merge and their ISLs are segmented.`,
            remedy: `Make the zoning on ${name} match, activate ${config}, and bounce the ISLs.`,
            looks: [
              look(far.device, 'port', 'the ISL is isolated by a zone conflict', { port: far.name }),
              zoned.see('activeZones', `this differs from the same on ${near.device.name}`),
            ],
          });
          const [first = ''] = allMembers(need(defined.zones[zone]));
          const stale = siblingWwn(survey.attachments[0]?.nPort.wwpn || '10:00:00:10:9b:00:00:00', 'stale');
          const longer = mapMembers(need(defined.zones[zone]), (each) =>
            each === first ? [each, stale] : [each],
          );
          const other = freeName(defined, `${config}_staging`);
          return [
            place(
              'members',
              withEdits(defined, { zones: { [zone]: longer } }),
              config,
              `${zone} has a member on ${name}, ${stale}, that it lacks on ${near.device.name}`,
            ),
            ...(zoned.domain.switch.model.family === 'fos'
              ? [
                  place(
                    'config',
                    withEdits(defined, { configs: { [other]: active } }),
                    other,
                    `${name} enforces ${other} and ${near.device.name} enforces ${config}`,
                  ),
                ]
              : []),
          ];
        });
      }),
    ),
};
