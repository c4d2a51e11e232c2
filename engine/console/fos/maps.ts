// The monitoring dashboard, and quarantine of slow-draining devices.
import type { Alert, AlertCause } from '../../runtime/view.ts';
import type { Command, Shell } from '../dialect.ts';
import { row } from '../layout.ts';
import { audited } from './audit.ts';
import { type Socket, sockets, socketsNamed } from './ports.ts';
import { logTime, type Seat } from './switch.ts';

export interface Rule {
  category: string;
  name: string;
  value: string;
}

const IMPACT = 'Fabric Performance Impact';
const PORT_HEALTH = 'Port Health';

export const RULES: Partial<Record<AlertCause, Rule>> = {
  'credit-stall': {
    category: IMPACT,
    name: 'defALL_PORTS_IO_PERF_IMPACT',
    value: 'IO_PERF_IMPACT',
  },
  oversubscription: {
    category: IMPACT,
    name: 'defALL_PORTS_OVERSUBSCRIBED',
    value: 'OVERSUBSCRIBED',
  },
  'lost-credit': {
    category: PORT_HEALTH,
    name: 'defALL_PORTS_CREDIT_LOSS',
    value: 'CREDIT_LOSS',
  },
  'link-integrity': { category: PORT_HEALTH, name: 'defALL_PORTSCRC_0', value: 'CRC' },
};

function alertsAt({ world }: Seat, { id }: Socket): Alert[] {
  return world.state.alerts.filter(({ detectedAt, cause }) => detectedAt === id && RULES[cause]);
}

function isActive({ clearedUs }: Alert): boolean {
  return clearedUs === undefined;
}

/** Its device is holding up the fabric now. */
export function isCongesting(seat: Seat, socket: Socket): boolean {
  return alertsAt(seat, socket).some((alert) => isActive(alert) && RULES[alert.cause]?.category === IMPACT);
}

function quarantined(shell: Shell): Socket[] {
  return sockets(shell).filter(({ settings }) => settings.quarantined);
}

function dashboard(shell: Shell): string[] {
  const hits = sockets(shell).flatMap((socket) =>
    Object.entries(RULES).flatMap(([cause, rule]) => {
      const alerts = alertsAt(shell, socket).filter((alert) => alert.cause === cause);
      const last = alerts.at(-1);
      const type = socket.cable?.peer.device.kind === 'switch' ? 'E' : 'F';
      return last ? { rule, last, count: alerts.length, object: `${type}-Port ${socket.index}` } : [];
    }),
  );
  const section = (title: string): string[] => ['', title, '='.repeat(title.length), ''];
  const summary = (...cells: string[]): string => `${row([-25, -26, -26, 0], [...cells, ''], '|')}`;
  const detail = (...cells: (string | number)[]): string =>
    row([-28, -11, -27, -19, -10, -24, 0], [...cells, ''], '|');
  const inCategory = (category: string): typeof hits => hits.filter(({ rule }) => rule.category === category);
  const verdict = (some: typeof hits): string => (some.length > 0 ? 'Out of operating range' : 'No Errors');
  const marginal = inCategory(PORT_HEALTH).some(({ last }) => isActive(last));
  return [
    ...section('1 Dashboard Information:'),
    `DB start time:                  ${logTime(0)}`,
    'Active policy:                  dflt_aggressive_policy',
    `Quarantined Ports :             ${
      quarantined(shell)
        .map(({ index }) => index)
        .join(',') || 'None'
    }`,
    ...section('2 Switch Health Report:'),
    `Current Switch Policy Status: ${marginal ? 'MARGINAL' : 'HEALTHY'}`,
    ...section('3.1 Summary Report:'),
    summary('Category', 'Today', 'Last 7 days'),
    '-'.repeat(80),
    summary(PORT_HEALTH, verdict(inCategory(PORT_HEALTH)), 'No Errors'),
    summary('Fru Health', 'No Errors', 'No Errors'),
    summary(IMPACT, verdict(inCategory(IMPACT)), 'No Errors'),
    ...section('3.2 Rules Affecting Health:'),
    detail(
      'Category(Rule Count)',
      'RepeatCount',
      'Rule Name',
      'Execution Time',
      'Object',
      'Triggered Value(Units)',
    ),
    '-'.repeat(125),
    ...hits.map(({ rule, last, count, object }) => {
      const category = `${rule.category}(${inCategory(rule.category).length})`;
      const value = `${rule.value}${isActive(last) ? '' : ' (cleared)'}`;
      return detail(category, count, rule.name, logTime(last.raisedUs), object, value);
    }),
  ];
}

function listPorts(chosen: Socket[]): string {
  return chosen.map(({ index }) => index).join(', ') || 'None';
}

export const mapsCommands: Command[] = [
  {
    syntax: 'mapsdb --show [{all|details}]',
    help: 'Shows the health dashboard: slow drain, oversubscription, lost credit and CRC errors, by port.',
    run: (shell) => shell.print(dashboard(shell)),
  },
  audited({
    syntax: 'mapsconfig --actions <actions...>',
    help: 'With sddq in the list, quarantines the ports that are congesting the fabric at that moment.',
    run(shell, args) {
      if (!/\bsddq\b/i.test(args.all('actions').join()))
        shell.fail('mapsconfig: of the actions, only sddq is simulated. Violations are always logged.');
      const culprits = sockets(shell).filter(
        (socket) => isCongesting(shell, socket) && !socket.settings.quarantined,
      );
      for (const { id } of culprits) shell.act({ do: 'set-port', port: id, quarantined: true });
      shell.print(
        culprits.length > 0
          ? `Quarantined port ${listPorts(culprits)}.`
          : 'No port is congesting the fabric.',
      );
    },
  }),
  {
    syntax: 'sddquarantine --show',
    help: 'Lists the quarantined ports.',
    run: (shell) =>
      shell.print(
        `Ports marked as Slow Drain Quarantined in the Local Switch: ${listPorts(quarantined(shell))}`,
      ),
  },
  audited({
    syntax: 'sddquarantine --clear <ports> [-force]',
    help: 'Ends the quarantine of a port, or of all; -force does so while it still congests.',
    run(shell, args) {
      const word = args.get('ports');
      const named = word === 'all' ? sockets(shell) : socketsNamed(shell, [word]);
      const chosen = named.filter(({ settings }) => settings.quarantined);
      if (chosen.length === 0)
        shell.fail(word === 'all' ? 'No port is quarantined.' : `Port ${word} is not quarantined.`);
      const still = args.has('-force') ? [] : chosen.filter((socket) => isCongesting(shell, socket));
      if (still.length > 0)
        shell.fail(`The latency condition persists on port ${listPorts(still)}. Use -force.`);
      for (const { id } of chosen) shell.act({ do: 'set-port', port: id, quarantined: null });
      shell.print('Initiated clearing port from quarantined state');
    },
  }),
];
