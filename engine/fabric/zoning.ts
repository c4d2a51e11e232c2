// Zoning actions. Each changes the database of a whole fabric.
import type { ActionOf } from '../lab/actions.ts';
import type { Zone } from '../lab/fields.ts';
import { refuse } from '../lab/problems.ts';
import { DEFAULT_VSAN, type ZoningEntry } from '../lab/schema.ts';
import {
  allMembers,
  committed,
  databaseFrom,
  editsBetween,
  effectiveCopy,
  entryOf,
  withEdits,
  ZONE_TABLES,
  type ZoneDatabase,
  type ZoneTransaction,
  type ZoningEdits,
} from '../lab/zone-database.ts';
import { listed } from '../runtime/phrases.ts';
import type { Domain, Switch } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import {
  aliasingAt,
  checkDeviceAliasEdit,
  distributeAliasing,
  editsDeviceAliases,
  withAliasing,
  withDeviceAliasEdit,
} from './device-aliases.ts';
import { domainOf, fabricOf, labVsans } from './domains.ts';
import { fabricChanged } from './name-server.ts';
import { hasVsan } from './vsans.ts';
import { type Drafter, drafterFor, draftOf, sealed } from './zone-drafts.ts';
import { danglingNames, newDanglingProblem, undefinedAlias } from './zone-references.ts';

type Edit = ActionOf<'edit-zoning'>;

export type ZoningAction =
  | Edit
  | ActionOf<'activate-zoning'>
  | ActionOf<'deactivate-zoning'>
  | ActionOf<'save-zoning'>
  | ActionOf<'revert-zoning'>
  | ActionOf<'set-default-zone'>;

/**
 * The database of a switch's fabric, to read now and not to keep. A transaction whose switch has left the
 * fabric has gone with it.
 */
export function databaseAt(world: World, switchName: string, vsan: number = DEFAULT_VSAN): ZoneDatabase {
  const domain = world.state.domains.get(`${switchName}:${vsan}`);
  const database = withAliasing(domain?.zoning ?? databaseFrom(), aliasingAt(world, switchName));
  const holder = database.transaction?.switch;
  if (holder === undefined) return database;
  return world.state.domains.get(`${holder}:${vsan}`)?.fabric === domain?.fabric
    ? database
    : committed(database);
}

/** A domain's database, which later edits leave alone. */
export function keptDatabase(world: World, domain: Domain): ZoneDatabase {
  return sealed(databaseAt(world, domain.switch.name, domain.vsan));
}

/** An edit's changes to the three tables, its appended zones included. */
export function editsOf({ defined }: ZoneDatabase, { aliases, zones, configs, addZones }: Edit): ZoningEdits {
  const appended = Object.entries(addZones ?? {}).map(([name, added]) => {
    const given = entryOf(configs, name);
    const present = (given === undefined ? entryOf(defined.configs, name) : given) ?? [];
    return [name, present.concat([...new Set(added)].filter((zone) => !present.includes(zone)))];
  });
  return { aliases, zones, configs: addZones ? { ...configs, ...Object.fromEntries(appended) } : configs };
}

function staging(database: ZoneDatabase, change: ZoneTransaction): ZoneDatabase {
  const holder = database.transaction?.switch ?? change.switch;
  return { ...database, transaction: { ...database.transaction, ...change, switch: holder } };
}

function commit({ transaction, ...database }: ZoneDatabase): ZoneDatabase {
  return {
    ...database,
    saved: database.defined,
    effective: transaction?.effective === undefined ? database.effective : transaction.effective,
    defaultZone: transaction?.defaultZone ?? database.defaultZone,
  };
}

function edited(database: ZoneDatabase, action: Edit, drafter: Drafter): ZoneDatabase {
  const { mode, smartZoning, distributeFull } = action;
  const next = { ...database, defined: { ...database.defined } };
  const settings = Object.entries({ mode, smartZoning, distributeFull });
  for (const [key, value] of settings) {
    if (value === false || value === 'basic') Reflect.deleteProperty(next, key);
    else if (value !== undefined) Object.assign(next, { [key]: value });
  }
  const edits = editsOf(database, action);
  const tables = ZONE_TABLES.filter((table) => edits[table]);
  for (const table of tables) {
    const shared = !action.save && database.defined[table] === database.saved[table];
    const draft: Record<string, Zone> = draftOf(database.defined[table], drafter, shared);
    for (const [name, value] of Object.entries(edits[table] ?? {})) {
      if (value === null) delete draft[name];
      else draft[name] = value;
    }
    Object.assign(next.defined, { [table]: draft });
  }
  if (tables.length === 0) return next;
  if (action.save) return commit(next);
  // A click that takes back the last edit leaves no lock behind. A console's transaction stays open.
  const nothingStaged = Object.keys(database.transaction ?? {}).length <= 1;
  if (
    !action.allowUndefined &&
    nothingStaged &&
    Object.keys(editsBetween(next.saved, next.defined)).length === 0
  )
    return committed(next);
  return staging(next, { switch: action.switch });
}

function changed(database: ZoneDatabase, action: ZoningAction, drafter: Drafter): ZoneDatabase {
  const at = { switch: action.switch };
  switch (action.do) {
    case 'edit-zoning':
      return edited(database, action, drafter);
    case 'activate-zoning': {
      const next = staging(database, { ...at, effective: effectiveCopy(database.defined, action.config) });
      return action.staged ? next : commit(next);
    }
    case 'deactivate-zoning':
      if (action.save) return commit(staging(database, { ...at, effective: null }));
      return action.staged ? staging(database, { ...at, effective: null }) : { ...database, effective: null };
    case 'save-zoning':
      return action.deviceAliases ? database : commit(database);
    case 'revert-zoning':
      return action.deviceAliases ? database : committed(database);
    case 'set-default-zone': {
      if (action.staged) return staging(database, { ...at, defaultZone: action.access });
      const { defaultZone: _overridden, ...transaction }: ZoneTransaction = database.transaction ?? at;
      return { ...database, defaultZone: action.access, ...(database.transaction && { transaction }) };
    }
  }
}

function checkEdit(world: World, database: ZoneDatabase, action: Edit, owner: Switch): void {
  const nxosOnly = editsDeviceAliases(action) || (action.mode ?? action.smartZoning) !== undefined;
  if (nxosOnly && owner.model.family !== 'nxos')
    refuse(`${owner.name} is not an NX-OS switch, so it has no device-aliases, zone mode or smart zoning`);
  checkDeviceAliasEdit(world, database, action);
  if (action.allowUndefined) return;
  const edits = editsOf(database, action);
  const { deviceAliases: known, pendingDeviceAliases: session } = database;
  const deviceAliases = { ...known, ...session?.aliases, ...action.deviceAliases } as Record<string, string>;
  const after = { defined: withEdits(database.defined, edits), deviceAliases };
  const problem = newDanglingProblem(database, after, edits);
  if (problem !== undefined) refuse(problem);
}

function checkActivation(database: ZoneDatabase, config: string, owner: Switch): void {
  if (!Object.hasOwn(database.defined.configs, config)) {
    const names = Object.keys(database.defined.configs);
    const hint = names.length > 0 ? `it has ${listed(names)}` : 'define one first';
    refuse(`the fabric of ${owner.name} has no configuration ${config}; ${hint}`);
  }
  // NX-OS activates a zone whose device-alias does not exist yet; the member matches nothing until it does.
  const missing = danglingNames(database, config).find(
    ({ kind }) => kind === 'zone' || owner.model.family !== 'nxos',
  );
  if (missing) refuse(`${missing.holder} names the ${missing.kind} ${missing.name}, which is not defined`);
}

/** Says whether what is enforced may have changed. */
function changeDeviceAliases(world: World, action: ZoningAction, drafter: Drafter): boolean {
  const aliasing = aliasingAt(world, action.switch);
  if (action.do === 'edit-zoning' && editsDeviceAliases(action)) {
    distributeAliasing(world, action.switch, withDeviceAliasEdit(aliasing, action, drafter), !!action.save);
    return action.save === true;
  }
  if ((action.do !== 'save-zoning' && action.do !== 'revert-zoning') || !action.deviceAliases) return false;
  const saving = action.do === 'save-zoning';
  const kept = saving ? aliasing : { ...aliasing, pendingDeviceAliases: undefined };
  distributeAliasing(world, action.switch, kept, saving);
  return saving;
}

/** Refuses the action, or gives a function that changes only the databases, and says if access may have changed. */
export function planDatabases(world: World, action: ZoningAction): () => boolean {
  const owner = world.device(action.switch, 'switch');
  const vsan = action.vsan ?? DEFAULT_VSAN;
  const known = world.state.domains.has(`${owner.name}:${vsan}`) || vsan === DEFAULT_VSAN;
  if (!known && !(owner.model.family === 'nxos' && hasVsan(world.state.lab, owner.name, vsan)))
    refuse(`${owner.name} has no VSAN ${vsan}; the lab uses ${listed(labVsans(world).map(String))}`);
  const before = databaseAt(world, owner.name, vsan);
  if (action.do === 'edit-zoning') checkEdit(world, before, action, owner);
  if (action.do === 'activate-zoning') checkActivation(before, action.config, owner);
  if (
    action.do === 'deactivate-zoning' &&
    !before.effective &&
    !(action.staged && before.transaction?.effective)
  )
    refuse(`no configuration is active in the fabric of ${action.switch}`);
  return () => {
    const fabric = fabricOf(world, domainOf(world, owner, vsan));
    const drafter = drafterFor(world, owner.name, fabric);
    const zoning = changed(before, action, drafter);
    for (const domain of fabric.domains) domain.zoning = zoning;
    const renamed = changeDeviceAliases(world, action, drafter);
    return renamed || zoning.effective !== before.effective || zoning.defaultZone !== before.defaultZone;
  };
}

/** Refuses the action, or gives the function that carries it out. */
export function planZoning(world: World, action: ZoningAction): () => void {
  const change = planDatabases(world, action);
  return () => {
    if (change()) fabricChanged(world);
  };
}

/** The inverse of `databaseFrom`. A factory-fresh database has no keys. */
function entryFrom(database: ZoneDatabase): Omit<ZoningEntry, 'switches' | 'vsan'> {
  const { defined, saved, effective, defaultZone, transaction, ...settings } = database;
  const tables = Object.entries(saved).filter(([, table]) => Object.keys(table).length > 0);
  const entry: Omit<ZoningEntry, 'switches'> = { ...settings, ...Object.fromEntries(tables) };
  if (effective) {
    const asSaved = effectiveCopy(saved, effective.config);
    const same =
      Object.hasOwn(saved.configs, effective.config) && JSON.stringify(effective) === JSON.stringify(asSaved);
    entry.effective = same ? effective.config : effective;
  }
  if (defaultZone === 'allow') entry.defaultZone = defaultZone;
  const names = { defined: saved, deviceAliases: database.deviceAliases };
  const noAliases = { ...names, defined: { ...saved, aliases: {} } };
  const writtenOut = [...Object.values(saved.aliases), ...Object.values(effective?.zones ?? {})];
  if (
    danglingNames(names).length > 0 ||
    writtenOut.some((zone) => undefinedAlias(noAliases, allMembers(zone)))
  )
    entry.allowUndefined = true;
  if (transaction) entry.pending = { ...transaction, ...editsBetween(saved, defined) };
  return entry;
}

/** Every fabric's database, as a lab file holds it. */
export function zoningEntries(world: World): ZoningEntry[] {
  return [...world.state.fabrics.values()].flatMap(({ domains }) => {
    const principal = need(domains[0]);
    const switches = domains
      .filter((domain) => world.isFullSwitch(domain.switch))
      .map((domain) => domain.switch.name);
    const entry = entryFrom(keptDatabase(world, principal));
    if (Object.keys(entry).length === 0 || switches.length === 0) return [];
    return [{ switches, ...(principal.vsan !== DEFAULT_VSAN && { vsan: principal.vsan }), ...entry }];
  });
}
