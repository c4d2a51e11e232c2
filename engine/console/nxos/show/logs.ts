// The system log, the onboard record of time without credit, and the accounting log.
import type { Outage } from '../../../fabric/outage.ts';
import { PS_PER_US } from '../../../runtime/units.ts';
import { deviceLog, type LogEntry, nextSerial } from '../../device-log.ts';
import type { Args, Command, Place, Shell } from '../../dialect.ts';
import { row } from '../../layout.ts';
import { ticks } from '../../port-counters.ts';
import { accountingLines } from '../accounting.ts';
import { latest } from '../counters.ts';
import { logDate, longDate } from '../dates.ts';
import { longName } from '../interfaces.ts';
import { hasFibreChannel, hostname, isEthernet, portId, vsanOf } from '../settings.ts';
import { isolationReason } from '../status.ts';

const LEAST_PERCENT = 1;
const LEAST_WAIT_US = 100_000;

function logStart(place: Place): { serial: number } {
  return place.memory('logging', () => ({ serial: 0 }));
}

/** Of trouble at the far end, a switch sees only that the light has gone. */
function downReason(shell: Shell, port: string, outage?: Outage): [mnemonic: string, words: string] {
  const { kind, reason, at } = outage ?? {};
  const own = at === portId(shell, port);
  if (own && kind === 'disabled') return ['ADMIN_DOWN', 'Administratively down'];
  if (own && kind === 'unlicensed') return ['LICENSE_NOT_AVAILABLE', 'Port license not available'];
  if (kind === 'retraining') return ['INITIALIZING', 'Initializing'];
  return kind === 'speed' || kind === 'npiv-off' || kind === 'both-npv'
    ? ['ERROR_DISABLED', `Error disabled: ${reason}`]
    : ['LINK_FAILURE', 'Link failure loss of signal'];
}

function message(shell: Shell, { topic, detail, port = '', text, fact }: LogEntry): string | undefined {
  const lan = port !== '' && isEthernet(shell, port);
  const { outage, vsan = vsanOf(shell, port) } = fact ?? {};
  const about = (code: string, words: string): string =>
    `%${lan ? 'ETHPORT' : 'PORT'}-${code}: ${lan ? '' : `%$VSAN ${vsan}%$ `}Interface ${longName(port)} ${words}`;
  switch (topic) {
    case 'link-up':
      return about('5-IF_UP', `is up at ${detail} Gbps`);
    case 'link-down': {
      const [mnemonic, words] = downReason(shell, port, outage);
      return about(`5-IF_DOWN_${mnemonic}`, `is down (${words})`);
    }
    case 'credit-reset':
      return about('2-IF_CREDIT_LOSS', `was reset after ${detail} s without credit`);
    case 'segmented': {
      const code = outage?.kind === 'zone-conflict' ? 'ZONE-2-ZS_MERGE_FAILED' : 'FCDOMAIN-2-EPORT_ISOLATED';
      return `%${code}: %$VSAN ${vsan}%$ ${isolationReason(outage)}, interface ${longName(port)}: ${outage?.reason}`;
    }
    case 'domain-changed':
      return `%FCDOMAIN-5-DOMAIN_ID_CHANGED: The preferred domain ID is taken; the switch has ${detail}`;
    case 'zoning-activated':
      return `%ZONE-5-ZS_ACTIVATED: Zoneset ${detail} activated`;
    case 'zoning-deactivated':
      return '%ZONE-5-ZS_DEACTIVATED: Zoneset deactivated';
    case 'alert':
      return `%PMON-4-RISING_THRESHOLD_REACHED: ${text}`;
    case 'alert-cleared':
      return `%PMON-4-FALLING_THRESHOLD_REACHED: ${text}`;
    default:
      return undefined;
  }
}

function tail(lines: string[], args: Args): string[] {
  return lines.slice(-Number(args.find('lines') ?? lines.length));
}

function showLog(shell: Shell, args: Args): void {
  const lines = deviceLog(shell.world, shell.device, logStart(shell).serial).flatMap((entry) => {
    const text = message(shell, entry);
    return text ? `${logDate(entry.atUs)} ${hostname(shell)} ${text}` : [];
  });
  shell.print(tail(lines, args));
}

function showTxWait(shell: Shell): void {
  const { world, device } = shell;
  const widths = [-11, 12, 9, 10, 11, -24];
  const line = (cells: (string | number)[]): string => `| ${row(widths, cells, ' | ').padEnd(92)} |`;
  const ports = device.ports.map((id) => world.port(id)).filter((port) => world.link(port).medium === 'fc');
  const rows = ports
    .sort((a, b) => a.index - b.index)
    .flatMap((port) => {
      const waitUs = world.core.call.stalledPs(port.ref) / PS_PER_US;
      const [overall, now] = [(100 * waitUs) / world.nowUs, latest(shell, port)?.zeroCreditPercent ?? 0];
      if (waitUs < LEAST_WAIT_US && Math.max(overall, now) < LEAST_PERCENT) return [];
      return line([
        port.name,
        ticks(waitUs),
        (waitUs / 1e6).toFixed(3),
        `${Math.round(overall)}%`,
        `${Math.round(now)}%`,
        longDate(world.nowUs),
      ]);
    });
  const rule = '-'.repeat(96);
  shell.print([
    'Notes:',
    '     - One record for each port, from power-on until now',
    `     - Only ports with ${LEAST_WAIT_US / 1000} ms or ${LEAST_PERCENT}% of TxWait are logged`,
    '',
    rule,
    line(['Interface', 'TxWait Time', '', 'Congestion', 'Congestion', 'Timestamp']),
    line(['', '2.5us ticks', 'seconds', 'overall', 'last 100 ms', '']),
    rule,
    ...rows,
    rule,
  ]);
}

export const showLogCommands: Command[] = [
  {
    syntax: 'show logging [{logfile|last <lines:line-count>}]',
    help: 'Shows the log of links, isolation, zoning and congestion.',
    modes: '*',
    run: showLog,
  },
  {
    syntax: 'clear logging logfile',
    help: 'Empties the log.',
    modes: '*',
    run: (shell) => {
      logStart(shell).serial = nextSerial(shell.world);
    },
  },
  {
    syntax: 'show logging onboard txwait',
    help: 'Lists the ports that have waited for credits, and for how long.',
    modes: '*',
    offered: hasFibreChannel,
    run: showTxWait,
  },
  {
    syntax: 'show accounting log',
    help: 'Lists the changes made to the switch, by console or otherwise.',
    modes: '*',
    run: (shell) => shell.print(accountingLines(shell)),
  },
];
