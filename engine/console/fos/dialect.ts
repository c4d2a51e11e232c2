import { BUILT_IN, shownSyntax } from '../built-in.ts';
import type { Dialect, Mistake, Place, Slot } from '../dialect.ts';
import { accessGatewayCommands } from './access-gateway.ts';
import { counterCommands } from './counters.ts';
import { switchEquivalents } from './equivalents.ts';
import { fabricStatusCommands } from './fabric-status.ts';
import { fcping } from './fcping.ts';
import { logCommands } from './logs.ts';
import { bufferCommands } from './long-distance.ts';
import { mapsCommands } from './maps.ts';
import { nameServerCommands } from './name-server.ts';
import { NOT_SIMULATED } from './not-simulated.ts';
import { portConfigCommands } from './port-config.ts';
import { portStateCommands } from './port-state.ts';
import { portStatusCommands } from './port-status.ts';
import { isCabled, loggedIn, sockets } from './ports.ts';
import { FIRMWARE, ownDomain, switchName } from './switch.ts';
import { systemCommands } from './system.ts';
import { withBareMembers } from './zoning/bare-members.ts';
import { zoningCommands, zoningEquivalents, zoningSlots } from './zoning/index.ts';

const ABOUT = [
  'For Brocade switches, the IBM SAN64B-7 and the ideal switch. Commands ignore case.',
  'Speed, buffers and trunking belong to the cable, so one command sets both of its ends, and none applies to an empty port.',
  'A link with its own buffers pools its data channels. NPIV is one setting for the whole switch.',
  'A corrupt frame is dropped at the first hop, and encoding errors and optical power are not simulated.',
  '`fcping` sends no frames: it adds up the delays along the route.',
  'Quarantine acts when `mapsconfig` is typed, and not later.',
  'A member list needs no quotes: its semicolons part members, until a command follows one.',
  'One zoning transaction locks the whole fabric.',
  'IP addresses, the buffer pool, monitoring rule names and most message IDs are nominal.',
].join(' ');

function cabledPorts(place: Place): string[] {
  return sockets(place)
    .filter(isCabled)
    .map(({ index }) => String(index));
}

function nodes(place: Place): string[] {
  const domain = ownDomain(place);
  const logins = loggedIn(place).filter(({ login }) => login?.domain.fabric === domain?.fabric);
  return [...logins.map(({ wwpn }) => wwpn), ...Object.keys(domain?.zoning.defined.aliases ?? {})];
}

const slots: Record<string, Slot> = {
  port: { help: 'A port number', complete: cabledPorts },
  ports: { help: 'A port, or a range such as 4-7', complete: cabledPorts },
  node: { help: 'A WWN, or an address such as 0x010400', complete: nodes },
  speed: {
    help: 'Gbps, or 0 to negotiate',
    complete: ({ device }) => [0, ...device.model.speedsGbps].map(String),
  },
  level: { help: 'A long-distance mode', complete: () => ['L0', 'LE', 'LD', 'LS'] },
  mode: { help: '1 for on, 0 for off' },
  init: { help: 'The fill word, 0 or 1; it has no effect here' },
  km: { help: 'Kilometres' },
  distance: { help: 'Kilometres' },
  buffers: { help: 'Frame buffers' },
  credits: { help: 'Credits for each data channel' },
  bytes: { help: 'Bytes of payload' },
  frames: { help: 'A number of frames' },
  seconds: { help: 'Seconds between rows' },
  mbps: { help: 'Megabits a second' },
  domain: { help: 'A domain ID' },
  actions: { help: 'Actions, apart by commas', complete: () => ['raslog', 'sddq'] },
  text: { help: 'Text, in quotes if it has blanks' },
};

function mistake({ kind, word, line, nearest }: Mistake): string[] {
  if (kind === 'unknown') return [`rbash: ${word}: command not found`];
  const name = line.trim().split(/\s/, 1)[0]?.toLowerCase();
  const family = Object.values(fos.commands)
    .flat()
    .filter((command) => nearest.includes(command) || command.syntax.split(' ', 1)[0] === name);
  const usage = family.map((command, at) => `${at === 0 ? 'Usage:' : '      '} ${shownSyntax(command)}`);
  if (kind === 'incomplete' || /^(-h|--help)$/.test(word)) return usage;
  return [
    `Error: ${word.startsWith('-') ? 'invalid or not simulated option' : 'invalid argument'} ${word}`,
    ...usage,
  ];
}

let commandNames: Set<string> | undefined;

function isCommand(word: string): boolean {
  commandNames ??= new Set(
    [...Object.values(fos.commands).flat(), ...BUILT_IN].flatMap(
      ({ syntax }) => syntax.split(' ', 1)[0]?.match(/\w+/g) ?? [],
    ),
  );
  return commandNames.has(word.toLowerCase());
}

export const fos: Dialect = {
  title: 'Brocade Fabric OS',
  about: ABOUT,
  banner: ({ world, device }) => [
    `Fabric OS ${FIRMWARE} (${switchName(world, device)}), simulated. Type help for the commands.`,
  ],
  prompt: ({ world, device }) => `${switchName(world, device)}:admin> `,
  commands: {
    Zoning: zoningCommands,
    'Switch and ports': [...portStatusCommands, ...portStateCommands],
    'Port settings': [...portConfigCommands, ...bufferCommands],
    'Fabric and name server': [...fabricStatusCommands, ...nameServerCommands, fcping],
    Counters: counterCommands,
    'Health and logs': [...mapsCommands, ...logCommands],
    'Access Gateway': accessGatewayCommands,
    System: systemCommands,
  },
  slots: { ...slots, ...zoningSlots },
  notSimulated: NOT_SIMULATED,
  ignoresCase: true,
  commaParts: true,
  semicolon: 'any',
  comments: '#',
  rewrite: (line) => withBareMembers(line, isCommand),
  mistake,
  refusal: (reason) => `Error: ${reason}`,
  equivalents: (world, action) => [...zoningEquivalents(world, action), ...switchEquivalents(world, action)],
};
