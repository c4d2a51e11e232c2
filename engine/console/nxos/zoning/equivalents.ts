// The NX-OS commands for what the zoning panel does.
import { consoleOf } from '../../../catalog/consoles.ts';
import { databaseAt, editsOf, type ZoningAction } from '../../../fabric/zoning.ts';
import type { Action, ActionOf } from '../../../lab/actions.ts';
import { DEFAULT_VSAN } from '../../../lab/schema.ts';
import { type DefinedZoning, entryOf, withEdits, type ZoneDatabase } from '../../../lab/zone-database.ts';
import type { World } from '../../../runtime/world.ts';
import type { Equivalent } from '../../dialect.ts';
import { isZoningAction } from '../../zoning/zone-edits.ts';
import { changesBetween, heading, isSmart } from './config-lines.ts';
import { deviceAliasLines } from './device-alias.ts';

/** Deletions come last, since they also take the entry out of all that name it. */
function editLines(world: World, database: ZoneDatabase, after: DefinedZoning, vsan: number): string[] {
  const changes = changesBetween(world, database, database.defined, after);
  const becomesSmart = !database.smartZoning && isSmart({ ...database, defined: after });
  const tags = changes.some(
    ({ table, added }) => table === 'zones' && added.some((each) => / (init|target|both)$/.test(each)),
  );
  return [
    ...(becomesSmart && tags ? [`zone smart-zoning enable vsan ${vsan}`] : []),
    ...changes
      .filter(({ kind }) => kind !== 'deleted')
      .flatMap(({ table, name, added, removed }) => [
        heading(table, name, vsan),
        ...removed.map((member) => `  no member ${member}`),
        ...added.map((member) => `  member ${member}`),
      ]),
    ...changes
      .filter(({ kind }) => kind === 'deleted')
      .map(({ table, name }) => `no ${heading(table, name, vsan)}`),
  ];
}

function deviceAliasEditLines(
  world: World,
  database: ZoneDatabase,
  action: ActionOf<'edit-zoning'>,
): string[] {
  const held = database.pendingDeviceAliases?.aliases ?? database.deviceAliases;
  const changes = Object.entries(action.deviceAliases ?? {});
  const added = changes.filter((change): change is [string, string] => change[1] !== null);
  const inner = [
    ...Object.entries(action.renameDeviceAliases ?? {}).map(
      ([from, to]) => `device-alias rename ${from} ${to}`,
    ),
    ...changes.filter(([name]) => entryOf(held, name)).map(([name]) => `no device-alias name ${name}`),
    ...deviceAliasLines(world, Object.fromEntries(added)),
  ];
  const lines = [
    ...toggle(action.deviceAliasMode && action.deviceAliasMode === 'enhanced', 'device-alias mode enhanced'),
    ...(inner.length > 0 ? ['device-alias database', ...inner.map((line) => `  ${line}`)] : []),
  ];
  return action.save && lines.length > 0 ? [...lines, 'device-alias commit'] : lines;
}

function toggle(on: boolean | undefined, command: string): string[] {
  return on === undefined ? [] : [on ? command : `no ${command}`];
}

function linesFor(world: World, database: ZoneDatabase, action: ZoningAction, vsan: number): string[] {
  const enhanced = database.mode === 'enhanced';
  const commit = (wanted: boolean | undefined): string[] =>
    enhanced && wanted ? [`zone commit vsan ${vsan}`] : [];
  switch (action.do) {
    case 'edit-zoning':
      return [
        ...toggle(action.mode && action.mode === 'enhanced', `zone mode enhanced vsan ${vsan}`),
        ...toggle(action.smartZoning, `zone smart-zoning enable vsan ${vsan}`),
        ...toggle(action.distributeFull, `zoneset distribute full vsan ${vsan}`),
        ...deviceAliasEditLines(world, database, action),
        ...editLines(world, database, withEdits(database.defined, editsOf(database, action)), vsan),
        ...commit(action.save),
      ];
    case 'activate-zoning':
      return [`zoneset activate name ${action.config} vsan ${vsan}`, ...commit(!action.staged)];
    case 'deactivate-zoning':
      return [
        `no zoneset activate name ${database.effective?.config} vsan ${vsan}`,
        ...commit(!action.staged),
      ];
    case 'save-zoning':
      return action.deviceAliases ? ['device-alias commit'] : commit(true);
    case 'revert-zoning':
      if (action.deviceAliases) return ['device-alias abort'];
      // Basic mode has nothing to abort, so each edit is undone by hand.
      return enhanced ? [`no zone commit vsan ${vsan}`] : editLines(world, database, database.saved, vsan);
    case 'set-default-zone':
      return [
        ...toggle(action.access === 'allow', `zone default-zone permit vsan ${vsan}`),
        ...commit(!action.staged),
      ];
  }
}

export function zoningEquivalents(world: World, action: Action): Equivalent[] {
  if (!isZoningAction(action)) return [];
  const model = world.state.devices.get(action.switch)?.model;
  if (!model || consoleOf(model) !== 'nxos') return [];
  const vsan = action.vsan ?? DEFAULT_VSAN;
  const database = databaseAt(world, action.switch, vsan);
  const lines = linesFor(world, database, action, vsan);
  const session =
    'deviceAliases' in action && action.deviceAliases ? database.pendingDeviceAliases : database.transaction;
  if (lines.length === 0) return [];
  return [{ device: session?.switch ?? action.switch, lines: ['configure terminal', ...lines, 'end'] }];
}
