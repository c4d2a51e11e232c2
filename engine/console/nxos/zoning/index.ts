// Zoning on NX-OS.
import { aliasingAt } from '../../../fabric/device-aliases.ts';
import { databaseAt } from '../../../fabric/zoning.ts';
import { isWwn } from '../../../lab/zone-access.ts';
import type { ZoneTable } from '../../../lab/zone-database.ts';
import type { Command, Place, Slot } from '../../dialect.ts';
import { editing } from '../../zoning/zone-edits.ts';
import { loggedIn } from '../../zoning/zone-members.ts';
import { hasFibreChannel, MOST_VSAN, switchVsans } from '../settings.ts';
import { zoneConfigLines } from './config-lines.ts';
import { IN_VSAN, vsansIn } from './database.ts';
import { deviceAliasCommands, deviceAliasShows } from './device-alias.ts';
import { MemberWords } from './members.ts';
import { objectCommands } from './objects.ts';
import { sessionCommands } from './session.ts';
import { showCommands } from './show.ts';

export { zoningConfigLines } from './config-lines.ts';
export { zoningEquivalents } from './equivalents.ts';

const runningZones: Command = {
  syntax: `show running-config zone [${IN_VSAN}]`,
  help: 'Shows the zone sections of the running configuration.',
  run: (shell, args) => shell.print(zoneConfigLines(shell, vsansIn(shell, args))),
};

export const zoningCommands: Command[] = [
  ...[...deviceAliasCommands, ...objectCommands, ...sessionCommands].map(editing),
  ...[...showCommands, ...deviceAliasShows, runningZones].map(
    (command): Command => ({ ...command, modes: '*' }),
  ),
].map((command) => ({ ...command, offered: hasFibreChannel }));

/** A WWPN's committed device-alias. */
export function deviceAliasOf(
  { world, device }: Pick<Place, 'world' | 'device'>,
  wwpn: string,
): string | undefined {
  return new MemberWords(world, databaseAt(world, device.name)).deviceAlias(wwpn.toLowerCase());
}

function names(table: ZoneTable): Slot['complete'] {
  return (place) =>
    switchVsans(place).flatMap((vsan) =>
      Object.keys(databaseAt(place.world, place.device.name, vsan).defined[table]),
    );
}

function within(least: number, most: number): Slot['accepts'] {
  return (word) => /^\d{1,4}$/.test(word) && Number(word) >= least && Number(word) <= most;
}

export const zoningSlots: Record<string, Slot> = {
  'new-zoning-name': { help: 'A name of up to 64 letters, digits and _ - $ ^.' },
  'fcalias-name': { help: 'An fcalias.', complete: names('aliases') },
  'zone-name': { help: 'A zone.', complete: names('zones') },
  'zoneset-name': { help: 'A zone set.', complete: names('configs') },
  'device-alias-name': {
    help: 'A device-alias.',
    complete({ world, device }) {
      const { deviceAliases, pendingDeviceAliases } = aliasingAt(world, device.name);
      return Object.keys({ ...deviceAliases, ...pendingDeviceAliases?.aliases });
    },
  },
  'zone-vsan': {
    help: `A VSAN, 1 to ${MOST_VSAN}.`,
    accepts: within(1, MOST_VSAN),
    complete: (place) => switchVsans(place).map(String),
  },
  'zone-pwwn': {
    help: 'A WWPN: eight hex bytes with colons.',
    accepts: isWwn,
    complete: (place) =>
      switchVsans(place).flatMap((vsan) =>
        loggedIn(place.world, place.device.name, vsan).map(({ wwpn }) => wwpn),
      ),
  },
  'zone-wwn': { help: 'A WWN: eight hex bytes with colons.', accepts: isWwn },
  'zone-fcid': { help: 'An FCID, such as 0x0a0100.', accepts: (word) => /^0x[0-9a-f]{1,6}$/i.test(word) },
  'zone-interface': {
    help: 'An interface, such as fc1/4.',
    accepts: (word) => /^[a-z]+\d{1,4}(\/\d{1,3}){1,2}$/i.test(word),
    complete: ({ device }) => device.model.ports.filter((port) => port.startsWith('fc')),
  },
  'zone-domain': { help: 'A domain ID, 1 to 239.', accepts: within(1, 239) },
  'zone-port': { help: 'A port’s index in its switch, from 0.', accepts: within(0, 1023) },
};
