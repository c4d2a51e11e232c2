import type { Command, Dialect, Mistake, Place } from '../dialect.ts';
import { accounted, noteLine } from './accounting.ts';
import { channelCommands } from './commands/channel.ts';
import { ethernetCommands } from './commands/ethernet.ts';
import { interfaceCommands } from './commands/interface.ts';
import { policyCommands } from './commands/policy.ts';
import { outerMode, sessionCommands } from './commands/session.ts';
import { switchCommands } from './commands/switch.ts';
import { vfcCommands } from './commands/vfc.ts';
import { vsanCommands } from './commands/vsan.ts';
import { switchEquivalents } from './equivalents.ts';
import { NOT_SIMULATED } from './not-simulated.ts';
import { hostname, switchOf } from './settings.ts';
import { showBriefCommands } from './show/brief.ts';
import { showEthernetCommands } from './show/ethernet.ts';
import { showFabricCommands } from './show/fabric.ts';
import { fcping } from './show/fcping.ts';
import { showInterfaceCommands } from './show/interface.ts';
import { showLoginCommands } from './show/logins.ts';
import { showLogCommands } from './show/logs.ts';
import { showNpvCommands } from './show/npv.ts';
import { switchSlots } from './slots.ts';
import { zoningCommands, zoningEquivalents, zoningSlots } from './zoning/index.ts';

const ABOUT = [
  'For the MDS and Nexus switches and the ideal converged switch.',
  'A UCS fabric interconnect has it too, although a real one is configured in UCS Manager and only read from NX-OS.',
  'A fabric extender has no command line of its own, and its ports do not appear on its parent.',
  'Ports start up and licensed, NPIV is on, and each link that can carry FCoE starts with a vfc of its port’s number.',
  'Speed, credits, allowed VSANs and VLANs, and port channels belong to the cable, so setting one end sets both.',
  'A VSAN from the lab file or the mouse is on every switch; one created here must be created on each.',
  'A switch has one domain ID for all its VSANs and one MTU for all its ports, and VSAN n’s FCoE VLAN is 1000 + n.',
  'Rates and the 1s share of time without credit are of the last 100 ms; the longer shares are since the counters were cleared.',
  'vPC pairs and QCN are set in the lab, and are not in the running configuration.',
].join(' ');

const COMMANDS: Record<string, readonly Command[]> = {
  'Modes and the configuration': sessionCommands,
  'Logins and the name server': [...showLoginCommands, ...showNpvCommands, fcping],
  Zoning: zoningCommands,
  'VSANs, domains and routes': [...vsanCommands, ...showFabricCommands],
  'The switch': switchCommands,
  'Interface settings': [...interfaceCommands, ...channelCommands],
  'Interface state': [...showBriefCommands, ...showInterfaceCommands],
  'Ethernet and FCoE': [...ethernetCommands, ...vfcCommands, ...showEthernetCommands],
  'Queuing and MTU policies': policyCommands,
  Logs: showLogCommands,
};

function prompt(place: Place): string {
  return `${hostname(place)}${place.mode && `(${place.mode})`}# `;
}

/** Each word keeps its column, so that the marker of an error points at it. */
function rewrite(line: string, place: Place): string {
  noteLine(place, line);
  if (line.trimStart().startsWith('#')) return '';
  // A description is the rest of the line, whatever it holds.
  const [, head, text = ''] = /^( *(?:sw[a-z]* +)?des[a-z]* +)([^ "].*)$/i.exec(line) ?? [];
  const quote = ['"', "'"].find((mark) => !text.includes(mark));
  if (head && quote && !text.includes(' ;')) return head + quote + text.trimEnd() + quote;
  return line.replace(/(^ *| ; +)do(?= +[a-z])/gi, '$1  ');
}

function mistake({ kind, column }: Mistake, place: Place): string[] {
  const word = kind === 'incomplete' ? 'Incomplete' : kind === 'ambiguous' ? 'Ambiguous' : 'Invalid';
  return [`${' '.repeat(prompt(place).length + column)}^`, `% ${word} command at '^' marker.`];
}

function banner(place: Place): string[] {
  const managed = switchOf(place).model.role === 'interconnect';
  return [
    `${place.device.model.title}: a simulation of the NX-OS command line. Type ? or help.`,
    ...(managed
      ? ['A real fabric interconnect is configured in UCS Manager. NX-OS commands stand in for that here.']
      : []),
  ];
}

export const nxos: Dialect = {
  title: 'Cisco NX-OS',
  about: ABOUT,
  banner,
  prompt,
  commands: Object.fromEntries(
    Object.entries(COMMANDS).map(([heading, commands]) => [heading, commands.map(accounted)]),
  ),
  slots: { ...zoningSlots, ...switchSlots },
  notSimulated: NOT_SIMULATED,
  abbreviates: true,
  ignoresCase: true,
  semicolon: 'spaced',
  comments: '!',
  outerMode,
  rewrite,
  mistake,
  refusal: (reason) => `ERROR: ${reason}`,
  equivalents: (world, action) => [...switchEquivalents(world, action), ...zoningEquivalents(world, action)],
};
