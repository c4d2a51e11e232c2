// An edit that only adds active zones, as the zoning actions that a console has commands for.
import { databaseAt } from '../../fabric/zoning.ts';
import type { Action } from '../../lab/actions.ts';
import { databaseFrom, editsBetween, effectiveCopy, ZONE_TABLES } from '../../lab/zone-database.ts';
import type { World } from '../../runtime/world.ts';

/** None where the commands would do more, such as commit an open transaction. */
export function zoningSteps(world: World, action: Action): Action[] {
  if (action.do !== 'edit-lab' || action.devices || action.links || action.ports || action.rename) return [];
  return (action.zoning ?? []).flatMap((entry): Action[] => {
    const [name = ''] = entry.switches;
    const [before, after] = [databaseAt(world, name, entry.vsan), databaseFrom(entry)];
    const config = after.effective?.config;
    if (config === undefined || before.transaction || before.defaultZone !== after.defaultZone) return [];
    if (JSON.stringify(effectiveCopy(after.saved, config)) !== JSON.stringify(after.effective)) return [];
    const edits = editsBetween(before.saved, after.saved);
    if (ZONE_TABLES.some((table) => Object.values(edits[table] ?? {}).includes(null))) return [];
    const inFabric = { switch: name, vsan: entry.vsan };
    return [
      { do: 'edit-zoning', ...inFabric, ...edits },
      { do: 'activate-zoning', ...inFabric, config },
    ];
  });
}
