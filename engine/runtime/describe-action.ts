import { ALL_PARAMETERS } from '../catalog/parameters.ts';
import type { ZoningAction } from '../fabric/zoning.ts';
import type { Action } from '../lab/actions.ts';
import type { LabEdit } from '../lab/edit.ts';
import type { Lab } from '../lab/schema.ts';
import { listed } from './phrases.ts';

/** How a setting reads in a sentence: its name, and its unit. */
const SETTING_WORDS: Record<string, [label: string, unit?: string]> = {
  ...Object.fromEntries(
    Object.entries(ALL_PARAMETERS).map(([key, { label, unit, whole }]) => [
      key,
      [label, whole ? '' : ` ${unit}`],
    ]),
  ),
  blockBytes: ['block size', ' bytes'],
  readPercent: ['reads', '%'],
  randomPercent: ['random', '%'],
  rateIops: ['rate cap', ' IOPS'],
  gbps: ['speed', 'G'],
  meters: ['length', ' m'],
  credits: ['credits'],
  vsan: ['VSAN'],
  vsans: ['VSANs'],
  ingressLimitMbPerSec: ['ingress limit', ' MB/s'],
  readLimitMbPerSec: ['read limit', ' MB/s'],
  drainMbPerSec: ['drain rate', ' MB/s'],
  crcErrorPercent: ['CRC errors', '%'],
  pathPolicy: ['path policy'],
  pathIoCount: ['I/Os per path'],
  preferredPort: ['preferred port'],
  queueDepth: ['queue depth'],
  domain: ['domain ID'],
  insistentDomain: ['insistent'],
  npv: ['in NPV mode'],
  npiv: ['accepting NPIV'],
  mtu: ['MTU'],
  ets: ['ETS'],
  strictPriority: ['strict priority for'],
  qcn: ['using QCN'],
  pfc: ['using PFC'],
  dcbx: ['using DCBX'],
  fcoe: ['carrying FCoE'],
  pauseStorm: ['in a pause storm'],
  vlan: ['VLAN'],
  vlans: ['VLANs'],
  vpcPeer: ['vPC peer'],
  mbPerSec: ['rate', ' MB/s'],
};

/** On-and-off settings, whose labels above are not nouns. */
const SWITCH_NAMES: Record<string, string> = {
  npv: 'NPV mode',
  npiv: 'NPIV',
  insistentDomain: 'insistence',
  qcn: 'QCN',
  pfc: 'PFC',
  dcbx: 'DCBX',
  fcoe: 'FCoE',
  offline: 'volume state',
  pauseStorm: 'pause storm',
  quarantined: 'quarantine',
  disabled: 'port state',
  unlicensed: 'licence',
  full: 'free space',
  running: 'running',
};

function settingText(key: string, value: unknown): string {
  const [label, unit = ''] = SETTING_WORDS[key] ?? [key];
  if (typeof value === 'boolean') return value ? label : `not ${label}`;
  if (value === null)
    return `${SWITCH_NAMES[key] ?? label} ${key in SWITCH_NAMES ? 'back to its default' : 'cleared'}`;
  if (typeof value === 'number') return `${label} ${value}${unit}`;
  if (key === 'transaction') return 'transaction changed';
  if (key === 'groups') return `host groups ${listed(Object.keys(value as object)) || 'none'}`;
  if (key === 'ets')
    return `${label} ${Object.entries(value as object)
      .map(([name, percent]) => `${name} ${percent}%`)
      .join(', ')}`;
  if (!Array.isArray(value)) return `${label} ${value}`;
  return `${label} ${key === 'blockBytes' ? 'mixed' : listed(value.map(String)) || 'none'}`;
}

function settingsText(action: Action, target: string): string {
  const changes = Object.entries(action).filter(
    ([key, value]) => key !== 'do' && key !== 'rescan' && key !== target && value !== undefined,
  );
  return changes.map(([key, value]) => settingText(key, value)).join(', ');
}

const EDITED_SECTIONS = [
  'devices',
  'links',
  'volumes',
  'vms',
  'workloads',
  'lan',
  'ports',
  'alarms',
  'notes',
] as const;
const MOST_NAMED = 4;

function fewNames(names: string[]): string {
  const rest = names.length - MOST_NAMED + 1;
  return listed(rest > 1 ? [...names.slice(0, MOST_NAMED - 1), `${rest} more`] : names);
}

function describeEdit(edit: LabEdit, lab?: Lab): [subject: string, text: string] {
  const cabled = new Set(edit.links && lab?.links.flatMap(({ ends }) => ends));
  const changes = EDITED_SECTIONS.flatMap((section) =>
    Object.entries(edit[section] ?? {}).map(([name, change]) => {
      const known =
        section === 'links' ? cabled.has(name) : section === 'ports' || !lab || name in lab[section];
      const verb = section !== 'ports' && change === null ? 'Remove' : known ? 'Change' : 'Add';
      return {
        name,
        verb,
        noun:
          section === 'links'
            ? `the cable at ${(change?.ends as string[] | undefined)?.[0] ?? name}`
            : section === 'notes'
              ? 'a note'
              : name,
      };
    }),
  );
  const [first] = changes;
  const nouns = [...new Set(changes.filter(({ verb }) => verb === first?.verb).map(({ noun }) => noun))];
  const other = edit.zoning ? 'Replace the zoning' : edit.timeline ? 'Edit the timeline' : 'Edit the lab';
  return [first?.name ?? '', edit.label ?? (first ? `${first.verb} ${fewNames(nouns)}` : other)];
}

function zoningText(action: ZoningAction): string {
  switch (action.do) {
    case 'edit-zoning': {
      const { zones, aliases, configs, addZones, deviceAliases, renameDeviceAliases } = action;
      const names = Object.keys({
        ...zones,
        ...aliases,
        ...configs,
        ...addZones,
        ...deviceAliases,
        ...renameDeviceAliases,
      });
      return `Edit ${fewNames(names) || 'zoning'}`;
    }
    case 'activate-zoning':
      return `Activate ${action.config}`;
    case 'deactivate-zoning':
      return 'Deactivate zoning';
    case 'save-zoning':
      return `Commit the ${action.deviceAliases ? 'device-alias' : 'zoning'} edits`;
    case 'revert-zoning':
      return `Discard ${action.deviceAliases ? 'device-alias' : 'zoning'} edits`;
    case 'set-default-zone':
      return `${action.access === 'allow' ? 'Open' : 'Close'} the default zone`;
  }
}

const WITHOUT_SUBJECT = {
  undo: 'Undo',
  redo: 'Redo',
  resume: 'Resume from the saved state',
  'next-step': 'Go on to the next step',
  answer: 'Answer the question',
  'take-hint': 'Take a hint',
};

/** What an action is about, and a short line for the log and the charts. */
export function describeAction(action: Action, lab?: Lab): [subject: string, text: string] {
  switch (action.do) {
    case 'start-workload':
      return [action.workload, `Start ${action.workload}`];
    case 'stop-workload':
      return [action.workload, `Stop ${action.workload}`];
    case 'set-workload':
      return [action.workload, `${action.workload}: ${settingsText(action, 'workload')}`];
    case 'set-lan':
      return [action.lan, `${action.lan}: ${settingsText(action, 'lan')}`];
    case 'link-down':
      return [action.port, `Pull the cable at ${action.port}`];
    case 'link-up':
      return [action.port, `Plug in the cable at ${action.port}`];
    case 'set-link':
      return [action.port, `Link at ${action.port}: ${settingsText(action, 'port')}`];
    case 'set-port':
      return [action.port, `${action.port}: ${settingsText(action, 'port')}`];
    case 'set-congestion-mode':
      return [action.port, `Set ${action.port} to ${action.mode}`];
    case 'lose-credits':
      return [action.port, `Lose ${action.credits} of the credits of ${action.port}`];
    case 'reset-link':
      return [action.port, `Reset the link at ${action.port}`];
    case 'fail-hba':
      return [action.port, `Fail the adapter of ${action.port}`];
    case 'restore-hba':
      return [action.port, `Restore the adapter of ${action.port}`];
    case 'fail-switch':
      return [action.switch, `Fail ${action.switch}`];
    case 'restore-switch':
      return [action.switch, `Restore ${action.switch}`];
    case 'set-device':
      return [action.device, `${action.device}: ${settingsText(action, 'device')}`];
    case 'takeover':
      return [action.array, `Take over node ${action.node} of ${action.array}`];
    case 'giveback':
      return [action.array, `Give back node ${action.node} of ${action.array}`];
    case 'set-volume':
      return [action.volume, `${action.volume}: ${settingsText(action, 'volume')}`];
    case 'migrate-vm':
      return [action.vm, `Migrate ${action.vm} to ${action.to}`];
    case 'cancel-migration':
      return [action.vm, `Cancel the migration of ${action.vm}`];
    case 'edit-zoning':
    case 'activate-zoning':
    case 'deactivate-zoning':
    case 'save-zoning':
    case 'revert-zoning':
    case 'set-default-zone':
      return [
        action.switch,
        zoningText(action) + ('staged' in action && action.staged ? ', once committed' : ''),
      ];
    case 'rescan':
      return [action.host, `Rescan ${action.host}`];
    case 'console':
      return [action.device, `Type at the console of ${action.device}`];
    case 'go-to-step':
      return ['', `Go to step ${action.step}`];
    case 'edit-lab':
      return describeEdit(action, lab);
    case 'set-alarm':
      return [action.name, `${action.alarm ? 'Set' : 'Remove'} the alarm ${action.name}`];
    default:
      return ['', WITHOUT_SUBJECT[action.do]];
  }
}
