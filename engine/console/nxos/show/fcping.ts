import { need } from '../../../runtime/world.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { roundTripUs } from '../../round-trip.ts';
import { deviceAliasOf } from '../zoning/index.ts';
import { chosenDomains, logins, SHOW } from './logins.ts';

const ECHO_BYTES = 28;

function ping(shell: Shell, args: Args): void {
  const domain = need(chosenDomains(shell, args)[0]);
  const wanted = args.find('fcid') ?? args.find('pwwn') ?? args.get('alias');
  const target = logins(shell).find(
    ({ login, wwpn }) =>
      login.domain.fabric === domain.fabric &&
      (args.has('device-alias')
        ? deviceAliasOf(shell, wwpn) === wanted
        : [wwpn, `0x${login.fcid}`].includes(wanted.toLowerCase())),
  );
  if (!target) shell.fail(`${wanted} is not logged in to vsan ${domain.vsan}`);
  const count = Number(args.find('count') ?? 5);
  const exactUs = roundTripUs(shell.world, domain, target, ECHO_BYTES);
  if (exactUs === undefined) {
    shell.print([
      ...Array<string>(count).fill('Request timed out'),
      '',
      `${count} frames sent, 0 frames received, ${count} timeouts`,
    ]);
    return;
  }
  const us = Math.ceil(exactUs);
  const reply = `${ECHO_BYTES} bytes from  ${args.has('fcid') ? wanted : target.wwpn} time = ${us} usec`;
  shell.print(Array<string>(count).fill(reply));
  shell.print([
    '',
    `${count} frames sent, ${count} frames received, 0 timeouts`,
    `Round-trip min/avg/max = ${us}/${us}/${us} usec`,
  ]);
}

export const fcping: Command = {
  syntax:
    'fcping {fcid <fcid:fabric-address>|pwwn <pwwn:port-name>|device-alias <alias:label>} vsan <vsan:vsan-id> [count <count:ping-count>]',
  help: 'Checks that a port can be reached. It sends no frames: the time is worked out from the route and its queues.',
  ...SHOW,
  run: ping,
};
