// Zoning on Fabric OS.
import { DEFAULT_VSAN } from '../../../lab/schema.ts';
import { ZONE_TABLES, type ZoneTable } from '../../../lab/zone-database.ts';
import type { Command, Place, Slot } from '../../dialect.ts';
import { loggedIn } from '../../zoning/zone-members.ts';
import { seenAt } from './database.ts';
import { objectCommands } from './objects.ts';
import { showCommands } from './show.ts';
import { transactionCommands } from './transaction.ts';

export { zoningEquivalents } from './equivalents.ts';

export const zoningCommands: Command[] = [...objectCommands, ...transactionCommands, ...showCommands];

function names(place: Place, table: ZoneTable): string[] {
  return Object.keys(seenAt(place).defined[table]);
}

function wwpns({ world, device }: Place): string[] {
  return loggedIn(world, device.name, DEFAULT_VSAN).map(({ wwpn }) => wwpn);
}

export const zoningSlots: Record<string, Slot> = {
  'new-zoning-name': { help: 'A name of up to 64 letters, digits and _ - $ ^.' },
  'alias-name': { help: 'An alias.', complete: (place) => names(place, 'aliases') },
  'zone-name': { help: 'A zone.', complete: (place) => names(place, 'zones') },
  'cfg-name': { help: 'A zone configuration.', complete: (place) => names(place, 'configs') },
  'zoning-object': {
    help: 'An alias, zone or configuration.',
    complete: (place) => ZONE_TABLES.flatMap((table) => names(place, table)),
  },
  'alias-member': { help: 'WWNs or domain,index pairs, in quotes and apart by semicolons.', complete: wwpns },
  'zone-member': {
    help: 'Aliases, WWNs or domain,index pairs, in quotes and apart by semicolons.',
    complete: (place) => [...names(place, 'aliases'), ...wwpns(place)],
  },
};
