import { fabricOf } from '../../fabric/domains.ts';
import { zoneAccess } from '../../fabric/name-server.ts';
import type { NPort } from '../../runtime/state.ts';
import type { Args, Command, Shell } from '../dialect.ts';
import { roundTripUs } from '../round-trip.ts';
import { loginsNamed } from './name-server.ts';
import { fcidOf } from './ports.ts';
import { fabricDomain, wholeNumber } from './switch.ts';

const ADDRESS = /^([0-9a-f]{2}(:[0-9a-f]{2}){7}|(0x)?[0-9a-f]{5,6})$/i;

function ping(shell: Shell, word: string, nPort: NPort | undefined, args: Args): string[] {
  if (!nPort) return [`Pinging ${word}: no such port is logged in to the fabric`];
  const frames = wholeNumber(shell, args.find('frames') ?? '5', 'number of frames', 1, 1000);
  const bytes = 12 + wholeNumber(shell, args.find('bytes') ?? '0', 'length', 0, 2036);
  const exactUs = roundTripUs(shell.world, fabricDomain(shell), nPort, bytes);
  const us = Math.ceil(exactUs ?? 0);
  const received = exactUs === undefined ? 0 : frames;
  const reply = received
    ? `received reply from ${nPort.wwpn}: ${bytes} bytes time:${us} usec`
    : 'Request timed out';
  return [
    `Pinging ${nPort.wwpn} [0x${fcidOf(nPort).replace(/^0+/, '')}] with ${bytes} bytes of data:`,
    ...Array<string>(args.has('--quiet') ? 0 : frames).fill(reply),
    `${frames} frames sent, ${received} frames received, 0 frames rejected, ${frames - received} frames timeout`,
    `Round-trip min/avg/max = ${us}/${us}/${us} usec`,
  ];
}

export const fcping: Command = {
  syntax:
    'fcping [--number <frames>] [--length <bytes>] [--bypasszone] [--quiet] <first:node> [<second:node>]',
  help: 'Checks that two ports are zoned together, then echoes each; or echoes one.',
  run(shell, args) {
    const { world } = shell;
    const words = [args.get('first'), args.find('second') ?? []].flat();
    const wrong = words.find((word) => !ADDRESS.test(word));
    if (wrong !== undefined) shell.fail(`Error: Invalid WWN or port address: ${wrong}`);
    const ends = words.map((word) => loginsNamed(shell, word)[0]);
    const pings = words.flatMap((word, at) => ['', ...ping(shell, word, ends[at], args)]);
    const [source, destination] = ends;
    if (words.length === 2) shell.print(`Source:         ${words[0]}`);
    shell.print(`Destination:    ${words.at(-1)}`);
    if (words.length === 2 && !args.has('--bypasszone')) {
      const access = zoneAccess(world, fabricOf(world, fabricDomain(shell)));
      const verdict =
        source && destination ? (access.allows(source, destination) ? 'Zoned' : 'Not Zoned') : 'Unknown';
      shell.print(`Zone Check:     ${verdict}`);
    }
    shell.print(pings);
  },
};
