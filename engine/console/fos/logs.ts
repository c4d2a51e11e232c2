// The error log, the fabric log and the audit log. None tells more than a switch could know.

import { deviceLog, type LogEntry, nextSerial } from '../device-log.ts';
import type { Command, Place, Shell } from '../dialect.ts';
import { row } from '../layout.ts';
import { auditTrail } from './audit.ts';
import { RULES } from './maps.ts';
import { segmentationCause } from './port-status.ts';
import { logTime, switchName } from './switch.ts';

type Message = [id: string, severity: 'INFO' | 'WARNING', text: string];

/** The serial of the first event that each log still shows. */
function logStarts(place: Place): { errors: number; audit: number } {
  return place.memory('logs', () => ({ errors: 0, audit: 0 }));
}

function zoningMessage({ topic, detail }: LogEntry): Message | undefined {
  const changed = 'The effective configuration has changed to';
  if (topic === 'zoning-activated') return ['ZONE-1022', 'INFO', `${changed} ${detail}.`];
  if (topic === 'zoning-deactivated')
    return ['ZONE-1022', 'INFO', `${changed} (No Effective configuration).`];
  if (topic === 'zoning-saved') return ['ZONE-1024', 'INFO', 'cfgSave completes successfully.'];
  if (topic !== 'default-zone') return undefined;
  return [
    'ZONE-1043',
    'INFO',
    `The Default Zone access mode is set to ${detail === 'allow' ? 'All' : 'No'} Access.`,
  ];
}

function message(entry: LogEntry): Message | undefined {
  const { topic, detail, port, fact } = entry;
  const rule = fact?.alert && RULES[fact.alert];
  switch (topic) {
    case 'segmented':
      return [
        'FABR-1001',
        'WARNING',
        `port ${port}, ${segmentationCause(fact?.outage)} (${fact?.outage?.reason.replace(/^\w+ conflict: /, '')}).`,
      ];
    case 'domain-changed':
      return ['FABR-1005', 'WARNING', `The domain ID was in use, and has changed to ${detail}.`];
    case 'link-down':
      return [
        'MAPS-1004',
        'INFO',
        `Port ${port}, Condition=ALL_PORTS(STATE_CHG), Current Value:[STATE_CHG, Offline].`,
      ];
    case 'zoning-inconsistent':
      return ['ZONE-1062', 'WARNING', 'Defined and Effective zone configurations are inconsistent.'];
    case 'credit-reset':
      return ['C4-1014', 'WARNING', `Link Reset on Port ${port}: no credit for ${detail} s, auto trigger.`];
    case 'alert':
      return (
        rule && [
          'MAPS-1003',
          'WARNING',
          `Port ${port}, Current Value:[${rule.value}], RuleName=${rule.name}, Dashboard Category=${rule.category}.`,
        ]
      );
    case 'alert-cleared':
      return (
        rule && [
          'MAPS-1004',
          'INFO',
          `Port ${port}, Current Value:[${rule.value}_CLEAR], RuleName=${rule.name}.`,
        ]
      );
    default:
      return zoningMessage(entry);
  }
}

function errorLog(shell: Shell): string[] {
  const { world, device } = shell;
  return deviceLog(world, device, logStarts(shell).errors).flatMap((entry) => {
    const [id, severity, text] = message(entry) ?? [];
    if (!id) return [];
    return `${logTime(entry.atUs)}, [${id}], ${entry.serial + 1}, FID 128, ${severity}, ${switchName(world, device)}, ${text}`;
  });
}

function auditLog(shell: Shell): string[] {
  const { world, device } = shell;
  const others = deviceLog(world, device, logStarts(shell).audit).flatMap((entry) => {
    const [id, , zoning] = zoningMessage(entry) ?? [];
    if (id) return { atUs: entry.atUs, head: `[${id}], INFO, ZONE, admin`, text: zoning };
    const lines = entry.commands?.find((each) => each.device === device.name)?.lines;
    if (!lines || entry.kind !== 'action') return [];
    const text = `Changed as by: ${lines.filter((line) => line !== '').join('; ')}`;
    return { atUs: entry.atUs, head: '[RAS-3005], INFO, CONFIGURATION, admin/GUI', text };
  });
  const typed = auditTrail(shell).records.map(({ atUs, text }) => ({
    atUs,
    head: '[RAS-3005], INFO, CLI, admin/CLI',
    text: `CLI: ${text}`,
  }));
  return [...others, ...typed]
    .sort((a, b) => a.atUs - b.atUs)
    .map(
      ({ atUs, head, text }, at) =>
        `${at} AUDIT, ${logTime(atUs)} (UTC), ${head}, ${switchName(world, device)}/FID 128, ${text}`,
    );
}

function fabricLog({ world, device }: Shell): string[] {
  const line = (...cells: string[]): string => row([-26, -40], cells);
  const words = ({ topic, detail, fact }: LogEntry): string | undefined => {
    if (topic === 'link-up') return `SCN Port Online; ${detail}G`;
    if (topic === 'link-down') return 'SCN Port Offline';
    if (topic === 'segmented') return `Segmented: ${segmentationCause(fact?.outage)}`;
    return topic === 'fabric-login' ? `Login accepted; PID ${detail}` : undefined;
  };
  const lines = deviceLog(world, device).flatMap((entry) => {
    const text = words(entry);
    const micros = String(Math.floor(entry.atUs % 1e6)).padStart(6, '0');
    return text ? line(`${logTime(entry.atUs)}.${micros}`, text, entry.port ?? '') : [];
  });
  return [line('Time Stamp', 'Input and *Action', 'Port'), '='.repeat(72), ...lines];
}

export const logCommands: Command[] = [
  {
    syntax: '{errdump|errshow} [{-r|--reverse}] [{-a|--all}]',
    help: 'Prints the error log, oldest first; -r reverses it.',
    run: (shell, args) => shell.print(args.has('-r') ? errorLog(shell).reverse() : errorLog(shell)),
  },
  {
    syntax: 'errclear',
    help: 'Empties the error log.',
    run(shell) {
      logStarts(shell).errors = nextSerial(shell.world);
    },
  },
  {
    syntax: 'auditdump {-s|--show}',
    help: 'Lists the changes made to this switch, and to its fabric’s zoning.',
    run: (shell) => shell.print(auditLog(shell)),
  },
  {
    syntax: 'auditdump {-c|--clear}',
    help: 'Empties the audit log.',
    run(shell) {
      logStarts(shell).audit = nextSerial(shell.world);
      auditTrail(shell).records = [];
    },
  },
  {
    syntax: 'fabriclog {-s|--show}',
    help: 'Lists when ports went online and offline, and their logins.',
    run: (shell) => shell.print(fabricLog(shell)),
  },
];
