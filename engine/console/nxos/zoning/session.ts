// Activation, the enhanced-mode session, and each VSAN's zoning settings.

import { databaseAt } from '../../../fabric/zoning.ts';
import type { Zone } from '../../../lab/fields.ts';
import { allMembers, entryOf, type ZoneDatabase, zoneFrom, zoneParts } from '../../../lab/zone-database.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { clearingEdits } from '../../zoning/zone-edits.ts';
import { announceSession, edit, IN_VSAN, KINDS, NOTHING_PENDING, toChange, vsanIn } from './database.ts';
import { MemberWords } from './members.ts';

interface Target {
  at: { switch: string; vsan: number };
  database: ZoneDatabase;
  /** In enhanced mode. */
  staged: boolean;
}

function target(shell: Shell, args: Args): Target {
  const vsan = vsanIn(shell, args);
  const database = toChange(shell, vsan);
  return { at: { switch: shell.device.name, vsan }, database, staged: database.mode === 'enhanced' };
}

function activate(shell: Shell, args: Args): void {
  const { at, database, staged } = target(shell, args);
  const { defined, transaction, effective } = database;
  const config = args.get('name');
  if (args.has('no')) {
    const active = transaction?.effective === undefined ? effective : transaction.effective;
    if (active?.config !== config) shell.fail('Specified zoneset is not active');
    shell.act({ do: 'deactivate-zoning', ...at, staged });
  } else {
    const zones = entryOf(defined.configs, config) ?? shell.fail(KINDS.configs.missing);
    if (zones.length === 0) shell.fail('Zoneset has no zones');
    const empty = zones.find((name) => allMembers(entryOf(defined.zones, name) ?? []).length === 0);
    if (empty !== undefined)
      shell.fail(
        Object.hasOwn(defined.zones, empty)
          ? `Zone ${empty} has no members`
          : `${KINDS.zones.missing}: ${empty}`,
      );
    shell.act({ do: 'activate-zoning', ...at, config, staged });
  }
  if (staged) announceSession(shell, database);
  else shell.print(`Zoneset ${args.has('no') ? 'deactivation' : 'activation'} initiated. check zone status`);
}

function commit(shell: Shell, args: Args): void {
  const { at, database, staged } = target(shell, args);
  if (!staged || !database.transaction) {
    shell.print(NOTHING_PENDING);
    return;
  }
  shell.act({ do: 'save-zoning', ...at });
  shell.print('Commit operation initiated. Check zone status');
}

/** Only force breaks another switch's lock. */
function discard(shell: Shell, args: Args): void {
  const vsan = vsanIn(shell, args);
  const forced = args.has('force') || args.has('clear');
  const { mode, transaction } = forced
    ? databaseAt(shell.world, shell.device.name, vsan)
    : toChange(shell, vsan);
  if (mode === 'enhanced' && transaction) shell.act({ do: 'revert-zoning', switch: shell.device.name, vsan });
  else shell.print(NOTHING_PENDING);
}

function setMode(shell: Shell, args: Args): void {
  const { at, database, staged } = target(shell, args);
  if (staged !== args.has('no')) return;
  if (staged && database.transaction)
    shell.fail(`A zone session is open in vsan ${at.vsan}. Commit or discard it first`);
  if (database.transaction) shell.act({ do: 'save-zoning', ...at });
  shell.act({ do: 'edit-zoning', ...at, mode: staged ? 'basic' : 'enhanced' });
  shell.print('Set zoning mode command initiated. Check zone status');
}

/** Tags count only in a smart zone, so each tagged zone follows the VSAN's setting, from its next activation. */
function setSmartZoning(shell: Shell, args: Args): void {
  const { at, database } = target(shell, args);
  const smart = !args.has('no');
  const words = new MemberWords(shell.world, database);
  const changes = Object.entries(database.defined.zones).flatMap(([name, zone]): [string, Zone][] => {
    const parts = zoneParts(smart ? zone : words.tagged(zone));
    return parts.roles && parts.smart !== smart ? [[name, zoneFrom({ ...parts, smart })]] : [];
  });
  if (changes.length > 0) edit(shell, at.vsan, { zones: Object.fromEntries(changes), smartZoning: smart });
  else shell.act({ do: 'edit-zoning', ...at, smartZoning: smart });
  shell.print('Smart Zoning distribution initiated. check zone status');
}

function convertToSmart(shell: Shell, args: Args): void {
  const { at, database } = target(shell, args);
  if (!database.smartZoning) shell.fail(`Smart zoning is not enabled in vsan ${at.vsan}`);
  const words = new MemberWords(shell.world, database);
  const zones = Object.entries(database.defined.zones)
    .filter(([, zone]) => Array.isArray(zone))
    .map(([name, zone]) => [name, words.tagged({ members: allMembers(zone), smart: true })]);
  edit(shell, at.vsan, { zones: Object.fromEntries(zones) });
}

const CONFIG = { modes: ['config'] };

export const sessionCommands: Command[] = [
  {
    syntax: `[no] zoneset activate name <name:zoneset-name> ${IN_VSAN} [force]`,
    help: 'Enforces a snapshot of a zone set, in place of the active one; or deactivates it.',
    ...CONFIG,
    run: activate,
  },
  {
    syntax: `zone commit ${IN_VSAN} [force]`,
    help: 'In enhanced mode, applies the session and releases the lock.',
    modes: ['', 'config'],
    run: commit,
  },
  {
    syntax: `no zone commit ${IN_VSAN} [force]`,
    help: 'Discards the session; with force, even another switch’s.',
    ...CONFIG,
    run: discard,
  },
  {
    syntax: `clear zone lock ${IN_VSAN}`,
    help: 'Discards the session, whichever switch holds it.',
    modes: '*',
    run: discard,
  },
  {
    syntax: `[no] zone mode enhanced ${IN_VSAN}`,
    help: 'Makes zoning changes wait for zone commit, under a fabric-wide lock.',
    ...CONFIG,
    run: setMode,
  },
  {
    syntax: `[no] zone default-zone permit ${IN_VSAN}`,
    help: 'Lets the ports that are in no active zone talk to each other.',
    ...CONFIG,
    run(shell, args) {
      const { at, database, staged } = target(shell, args);
      shell.act({ do: 'set-default-zone', ...at, access: args.has('no') ? 'deny' : 'allow', staged });
      announceSession(shell, database);
    },
  },
  {
    syntax: `[no] zone smart-zoning enable ${IN_VSAN}`,
    help: 'Makes init and target tags count, from the next activation.',
    ...CONFIG,
    run: setSmartZoning,
  },
  {
    syntax: `zone convert smart-zoning ${IN_VSAN}`,
    help: 'Tags the members of untagged zones by what their ports are.',
    ...CONFIG,
    run: convertToSmart,
  },
  {
    syntax: `clear zone database ${IN_VSAN}`,
    help: 'Empties the full zone database. The active zone set stays.',
    modes: '*',
    run(shell, args) {
      const { at, database } = target(shell, args);
      edit(shell, at.vsan, clearingEdits(database.defined));
    },
  },
  {
    syntax: `zone copy active-zoneset full-zoneset ${IN_VSAN}`,
    help: 'Copies the active zone set and its zones into the full zone database.',
    modes: '*',
    run(shell, args) {
      const { at, database } = target(shell, args);
      const { config, zones } = database.effective ?? shell.fail(KINDS.configs.missing);
      edit(shell, at.vsan, { zones, configs: { [config]: Object.keys(zones) } });
    },
  },
  {
    syntax: `[no] zoneset distribute full ${IN_VSAN}`,
    help: 'Records the setting. Simulated switches always share their full zone database.',
    ...CONFIG,
    run: (shell, args) =>
      shell.act({ do: 'edit-zoning', ...target(shell, args).at, distributeFull: !args.has('no') }),
  },
  {
    syntax: `zoneset distribute ${IN_VSAN}`,
    help: 'Sends the full zone database to the fabric. Simulated switches always share it.',
    modes: '*',
    run(shell, args) {
      if (target(shell, args).staged)
        shell.fail('Operation not allowed in enhanced mode; zone commit distributes');
      shell.print('Zoneset distribution initiated. check zone status');
    },
  },
];
