// The actions that put imported zoning into a fabric of the running lab.
import type { ZoningAction } from '../../fabric/zoning.ts';
import type { Zone } from '../../lab/fields.ts';
import { listed } from '../../lab/wording.ts';
import { isWwn } from '../../lab/zone-access.ts';
import {
  allMembers,
  type DefinedZoning,
  editsBetween,
  effectiveCopy,
  entryOf,
  mapMembers,
  ZONE_TABLES,
  zoneFrom,
  zoneParts,
} from '../../lab/zone-database.ts';
import { counted } from '../../runtime/phrases.ts';
import type { FabricView, LabView } from '../../runtime/view.ts';
import type { ImportedFabric, ZoningImport } from '../result.ts';
import { NOUNS } from './draft.ts';
import { sourceFabric } from './export.ts';
import {
  enforcedAsDefined,
  fitted,
  type Note,
  notebook,
  withEnforcedDefined,
  withoutUndefined,
} from './fit.ts';
import { familyOf, labTables, wwpnsOf } from './lab-zones.ts';
import { mapValues } from './members.ts';

export interface ApplyOptions {
  /** `merge`, when absent, keeps what the file does not name. */
  mode?: 'merge' | 'replace';
  /** Whether to enforce what the file enforces; true when absent. */
  activate?: boolean;
  /** Which of the file's fabrics, by its place in `fabrics`. When absent, the one of the same VSAN, or the first. */
  source?: number;
}

function joined(zone: Zone, more: Zone): Zone {
  const [a, b] = [zoneParts(zone), zoneParts(more)];
  const union = (key: 'members' | 'principals'): string[] => [...new Set([...a[key], ...b[key]])];
  const roles = { ...a.roles, ...b.roles };
  return zoneFrom({
    members: union('members'),
    principals: union('principals'),
    smart: a.smart || b.smart,
    roles,
  });
}

/** `standsFor` lets a script remove by WWPN what the lab lists by port. */
function mergedInto(
  present: DefinedZoning,
  incoming: DefinedZoning,
  { outsideEdits }: ImportedFabric,
  standsFor: (member: string) => string[],
  note: Note,
): DefinedZoning {
  const tables = ZONE_TABLES.map((table) => {
    const entries = new Map<string, Zone>(Object.entries(present[table]));
    const edits = outsideEdits.filter(({ of }) => of === table);
    for (const { edit, name, members } of edits) {
      const entry = entries.get(name);
      const stays = (member: string): string[] =>
        members.includes(member)
          ? []
          : table === 'configs'
            ? [member]
            : keptOf(member, standsFor(member), members);
      if (edit === 'delete') entries.delete(name);
      else if (edit === 'remove' && entry) entries.set(name, mapMembers(entry, stays));
      if (edit !== 'add' && !entry) note(`the lab has no ${NOUNS[table]} ${name} to change`);
    }
    const additions = new Set(edits.filter(({ edit }) => edit === 'add').map(({ name }) => name));
    for (const [name, value] of Object.entries<Zone>(incoming[table])) {
      const entry = entries.get(name);
      const adds = table === 'configs' || additions.has(name);
      if (entry && !adds && JSON.stringify(entry) !== JSON.stringify(value))
        note(`the file's ${NOUNS[table]} ${name} replaces the lab's`);
      entries.set(name, entry && adds ? joined(entry, value) : value);
    }
    return [table, Object.fromEntries(entries)];
  });
  const merged: DefinedZoning = Object.fromEntries(tables);
  const deleted = new Set(Object.keys(present.zones).filter((name) => !entryOf(merged.zones, name)));
  const gone = (name: string): boolean =>
    Boolean(entryOf(present.aliases, name) && !entryOf(merged.aliases, name));
  return {
    aliases: merged.aliases,
    zones: mapValues(merged.zones, (zone) => mapMembers(zone, (member) => (gone(member) ? [] : [member]))),
    configs: mapValues(merged.configs, (names) => names.filter((name) => !deleted.has(name))),
  };
}

function keptOf(member: string, wwpns: string[], removed: string[]): string[] {
  const kept = wwpns.filter((wwpn) => !removed.includes(wwpn));
  return kept.length === wwpns.length ? [member] : kept;
}

export function wwpnsNamedIn({ aliases, zones }: ImportedFabric): Set<string> {
  const members = [...Object.values(aliases).flat(), ...Object.values(zones).flatMap((zone) => zone.members)];
  return new Set(members.filter(isWwn));
}

function noteStrangers(view: LabView, fabric: FabricView, source: ImportedFabric, note: Note): void {
  const wwpns = wwpnsNamedIn(source);
  const total = wwpns.size;
  for (const id of fabric.nPorts) wwpns.delete(view.nPorts[id]?.wwpn ?? '');
  if (wwpns.size > 0)
    note(
      `no port of ${fabric.name} has ${wwpns.size === total ? 'any' : wwpns.size} of the file's ${counted(total, 'WWPN')}`,
    );
}

function activation(
  fabric: FabricView,
  source: ImportedFabric,
  after: DefinedZoning,
  note: Note,
): ZoningAction[] {
  const at = { switch: fabric.switch, vsan: fabric.vsan };
  const { effective, defaultZone } = source;
  const enforced = fabric.zoning.effective;
  const actions: ZoningAction[] = [];
  if (defaultZone && defaultZone !== fabric.zoning.defaultZone)
    actions.push({ do: 'set-default-zone', ...at, access: defaultZone });
  if (effective === null && enforced) actions.push({ do: 'deactivate-zoning', ...at });
  if (effective === undefined) note('the file activates nothing, so what is enforced stays as it is');
  if (!effective) return actions;
  if (!entryOf(after.configs, effective.config)) {
    note(`${effective.config} is not activated, as neither the file nor the lab defines it`);
    return actions;
  }
  if (!enforcedAsDefined(source) && source.outsideEdits.length === 0)
    note(
      `the file enforces something other than ${effective.config} as it defines it; the defined one is activated`,
    );
  const { zones } = effectiveCopy(after, effective.config);
  const lost = Object.entries(enforced?.zones ?? {}).filter(
    ([name, zone]) => !entryOf(zones, name) && allMembers(zone).length > 0,
  );
  if (lost.length > 0)
    note(
      `activating ${effective.config} ends ${listed(
        lost.map(([name]) => name),
        'and',
      )}`,
    );
  return [...actions, { do: 'activate-zoning', ...at, config: effective.config }];
}

/** Apply them in order. `notes` says what was left out, replaced or changed on the way. */
export function zoningActions(
  view: LabView,
  imported: ZoningImport,
  fabric: FabricView,
  { mode = 'merge', activate = true, source }: ApplyOptions = {},
): { actions: ZoningAction[]; notes: string[] } {
  const { note, notes } = notebook();
  const dialect = familyOf(view, fabric);
  const sameVsan = Math.max(
    0,
    imported.fabrics.findIndex(({ vsan }) => vsan === fabric.vsan),
  );
  const chosen = sourceFabric(imported, source ?? sameVsan);
  if (imported.fabrics.length > 1)
    note(`of the file's ${imported.fabrics.length} fabrics, only ${chosen.name} is applied`);
  const { defined, deviceAliases = {}, transaction } = fabric.zoning;
  if (transaction) note("the fabric's open transaction is saved with the import");
  const kept = mode === 'merge' ? defined : { aliases: {}, zones: {}, configs: {} };
  const standsFor = wwpnsOf(view, () => {});
  const known = { aliases: { ...deviceAliases, ...kept.aliases }, zones: kept.zones };
  const whole = withoutUndefined(
    fitted(withEnforcedDefined(chosen), imported.format, { dialect, lab: true }, note),
    note,
    known,
  );
  // A WWPN has one device alias, so a second name for it becomes an fcalias.
  const names = new Map(
    Object.entries(deviceAliases).flatMap(([name, port]) => standsFor(port).map((wwpn) => [wwpn, name])),
  );
  const free = (name: string): boolean =>
    (names.get(whole.aliases[name]?.[0] ?? '') ?? name) === name && !entryOf(kept.aliases, name);
  const { aliases, zones, configs, ...nxos } = labTables(
    { ...whole, deviceAliases: whole.deviceAliases.filter(free) },
    dialect,
  );
  const after =
    mode === 'merge'
      ? mergedInto(defined, { aliases, zones, configs }, whole, standsFor, note)
      : { aliases, zones, configs };
  noteStrangers(view, fabric, whole, note);
  const at = { switch: fabric.switch, vsan: fabric.vsan };
  const edit: ZoningAction = {
    do: 'edit-zoning',
    ...at,
    ...editsBetween(defined, after),
    ...nxos,
    allowUndefined: true,
  };
  const actions: ZoningAction[] = [edit];
  if (nxos.deviceAliases) actions.push({ do: 'save-zoning', ...at, deviceAliases: true });
  actions.push({ do: 'save-zoning', ...at }, ...(activate ? activation(fabric, whole, after, note) : []));
  return { actions, notes: notes() };
}
