// Ending a transaction: saving, enabling, disabling and aborting.
import { spellingIn } from '../../../fabric/member-wwpns.ts';
import { sameEffective } from '../../../fabric/zone-merge.ts';
import { danglingNames } from '../../../fabric/zone-references.ts';
import { databaseAt } from '../../../fabric/zoning.ts';
import { allMembers, effectiveCopy, entryOf, type ZoneDatabase } from '../../../lab/zone-database.ts';
import { hashBelow } from '../../../runtime/hash.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { clearingEdits, editing } from '../../zoning/zone-edits.ts';
import { edit, toChange, toRead } from './database.ts';

const FORCE = '[{-f|--force}]';
const FLASH = 'Updating flash ...';
const ACCESS = { allow: 'All Access', deny: 'No Access' } as const;

function confirm(shell: Shell, args: Args, warning: string[], question: string): boolean {
  if (args.has('-f')) return true;
  const answer = shell.ask([...warning, `${question}  (yes, y, no, n): [no] `].join('\n'));
  const agreed = /^y(es)?$/i.test(answer.trim());
  if (!agreed) shell.print('Operation cancelled...');
  return agreed;
}

function differsFromEffective({ world }: Shell, { defined, effective }: ZoneDatabase): boolean {
  return (
    effective !== null &&
    !sameEffective(effective, effectiveCopy(defined, effective.config), spellingIn(world))
  );
}

function save(shell: Shell, args: Args): void {
  const database = toChange(shell);
  const { transaction, effective, defined } = database;
  if (transaction && effective && !Object.hasOwn(defined.configs, effective.config))
    shell.fail(
      `Error: the effective configuration '${effective.config}' is no longer defined.\nRun cfgdisable or cfgenable instead, or cfgtransabort to drop the changes.`,
    );
  const inconsistent = differsFromEffective(shell, database);
  const warning = inconsistent
    ? [
        'WARNING!!!',
        'Saving will leave the Defined and Effective configurations inconsistent,',
        'and switches that merge later may end up enforcing different zones.',
        "To avoid this, commit the changes with the 'cfgenable' command instead.",
        '',
      ]
    : [
        'You are about to save the Defined zoning configuration. Changes to the',
        'Effective configuration will not take effect until it is enabled again.',
      ];
  if (!confirm(shell, args, warning, 'Do you want to save the Defined zoning configuration only?')) return;
  if (transaction) shell.act({ do: 'save-zoning', switch: shell.device.name });
  if (transaction && inconsistent) {
    const text = `The saved zoning differs from what is enforced, until ${effective?.config} is enabled again.`;
    shell.world.log('zoning', shell.device.name, text, 'warning', { topic: 'zoning-inconsistent' });
  }
  shell.print(transaction ? FLASH : 'Nothing changed: nothing to save, returning ...');
}

function enable(shell: Shell, args: Args): void {
  const database = toChange(shell);
  const config = args.get('name');
  const warning = [
    'You are about to enable a new zoning configuration.',
    'It will replace the one that is in effect now.',
  ];
  if (!confirm(shell, args, warning, `Do you want to enable '${config}' configuration`)) return;
  const zones = entryOf(database.defined.configs, config) ?? shell.fail(`'${config}' not found`);
  const [missing] = danglingNames(database, config);
  if (missing)
    shell.fail(
      `Operation failed: '${missing.name}' not found, but '${missing.holder}' names that ${missing.kind}`,
    );
  if (zones.every((zone) => allMembers(database.defined.zones[zone] ?? []).length === 0))
    shell.fail(`Operation failed: '${config}' has no members`);
  shell.act({ do: 'activate-zoning', switch: shell.device.name, config });
  shell.print([`zone config "${config}" is in effect`, FLASH]);
}

function disable(shell: Shell, args: Args): void {
  const { effective, transaction, defaultZone } = toChange(shell);
  const open = (transaction?.defaultZone ?? defaultZone) === 'allow';
  const warning = [
    'You are about to disable zoning configuration. The default zone will',
    `then apply, and ${open ? 'every device will reach every other' : 'no device will reach any other'}.`,
  ];
  if (!confirm(shell, args, warning, 'Do you want to disable zoning configuration?')) return;
  const at = { switch: shell.device.name };
  if (effective) shell.act({ do: 'deactivate-zoning', ...at, save: true });
  else if (transaction) shell.act({ do: 'save-zoning', ...at });
  shell.print(FLASH);
}

function clear(shell: Shell, args: Args): void {
  const { defined } = toChange(shell);
  const warning = [
    'The Clear All action will clear all aliases, zones and configurations',
    'in the Defined configuration. Run cfgsave to commit it, or',
    'cfgtransabort to take it back.',
  ];
  if (confirm(shell, args, warning, 'Do you really want to clear all configurations?'))
    edit(shell, clearingEdits(defined));
}

function setDefaultZone(shell: Shell, args: Args): void {
  toChange(shell);
  const access = args.has('--allaccess') ? 'allow' : 'deny';
  const warning = [`You are about to set the Default Zone access mode to ${ACCESS[access]}`];
  if (confirm(shell, args, warning, `Do you want to set the Default Zone access mode to ${ACCESS[access]} ?`))
    shell.act({ do: 'set-default-zone', switch: shell.device.name, access, staged: true });
}

function showTransaction(shell: Shell, args: Args): void {
  const mine = toRead(shell).transaction;
  const token = (0x1000 + hashBelow(shell.device.name, 0xf000)).toString(16);
  shell.print(
    mine
      ? [`Current transaction token is 0x${token}`, 'It is abortable']
      : 'There is no outstanding zoning transaction',
  );
  const holder = databaseAt(shell.world, shell.device.name).transaction?.switch;
  if (holder === undefined || (mine && !args.has('--opentrans'))) return;
  shell.print([
    '',
    'Open transaction in the fabric:',
    `  Domain ${shell.world.state.domains.get(`${holder}:1`)?.id} (${holder})`,
  ]);
}

const changing: Command[] = [
  {
    syntax: `cfgsave ${FORCE}`,
    help: 'Commits the defined database, and leaves the effective zones as they are.',
    run: save,
  },
  {
    syntax: `cfgenable <name:cfg-name> ${FORCE}`,
    help: 'Commits the defined database, and enforces one configuration.',
    run: enable,
  },
  {
    syntax: `cfgdisable ${FORCE}`,
    help: 'Commits the defined database, and enforces only the default zone.',
    run: disable,
  },
  {
    syntax: `cfgclear ${FORCE}`,
    help: 'Deletes every alias, zone and configuration, once it is saved.',
    run: clear,
  },
  {
    syntax: 'cfgtransabort [<token>]',
    help: 'Drops the open transaction.',
    run(shell) {
      if (toRead(shell).transaction) shell.act({ do: 'revert-zoning', switch: shell.device.name });
      else shell.print('There is no outstanding zoning transaction');
    },
  },
  {
    syntax: `defzone {--noaccess|--allaccess} ${FORCE}`,
    help: 'Sets who talks while no configuration is enabled, once it is saved.',
    run: setDefaultZone,
  },
];

export const transactionCommands: Command[] = [
  ...changing.map(editing),
  {
    syntax: 'cfgtransshow [--opentrans]',
    help: 'Says whether a zoning transaction is open.',
    run: showTransaction,
  },
  {
    syntax: 'defzone --show',
    help: 'Shows the default zone, as committed and in the transaction.',
    run(shell) {
      const { defaultZone, transaction } = toRead(shell);
      shell.print([
        'Default Zone Access Mode',
        `\tcommitted - ${ACCESS[defaultZone]}`,
        `\ttransaction - ${transaction?.defaultZone ? ACCESS[transaction.defaultZone] : 'No Transaction'}`,
      ]);
    },
  },
];
