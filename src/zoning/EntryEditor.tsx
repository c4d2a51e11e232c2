import { Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { allMembers } from '../../engine/lab/zone-database.ts';
import type { FabricView } from '../../engine/runtime/view.ts';
import { formatCount, plural } from '../state/format.ts';
import { toast } from '../state/toasts.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { deleteEntry, renameEntry, sameEntry, type Table, usersOf, withEntry } from './database-edits.ts';
import { ConfigEditor, type EntryProps, MemberEditor } from './MemberEditors.tsx';
import { asKind, type MemberIndex, type ZoneKind, zoneKind } from './members.ts';
import { freshName, nameProblem } from './names.ts';
import { editZoning, useZoningView } from './state.ts';

const NOUNS: Record<Table, { one: string; stem: string; user: string; meaning: string }> = {
  aliases: {
    one: 'alias',
    stem: 'new_alias',
    user: 'zone',
    meaning: 'An alias gives a name to one or more WWPNs or ports.',
  },
  zones: {
    one: 'zone',
    stem: 'new_zone',
    user: 'configuration',
    meaning: 'A zone lets its members reach each other.',
  },
  configs: {
    one: 'configuration',
    stem: 'new_cfg',
    user: '',
    meaning: 'A configuration is a set of zones that are activated together.',
  },
};
const KINDS = [
  { value: 'standard', label: 'Standard' },
  { value: 'peer', label: 'Peer' },
  { value: 'smart', label: 'Smart' },
] as const;
const MOST_LISTED = 200;

function KindPicker({ fabricId, defined, index, name }: EntryProps): ReactElement {
  const zone = defined.zones[name] ?? [];
  const isTarget = (member: string): boolean =>
    index.resolve(defined, member).some(({ role }) => role === 'target');
  const change = (kind: ZoneKind): void => {
    if (kind === 'peer' && allMembers(zone).length === 0)
      toast('Add a member first: a peer zone needs a principal.');
    else
      editZoning(fabricId, (latest) =>
        withEntry(latest, 'zones', name, asKind(latest.zones[name] ?? [], kind, isTarget)),
      );
  };
  return <Select label="Zone kind" size="sm" value={zoneKind(zone)} options={KINDS} onChange={change} />;
}

interface DetailProps extends EntryProps {
  table: Table;
  /** Just created: its made-up name is ready to be typed over. */
  fresh: boolean;
  onRenamed: (from: string, to: string) => void;
}

function NameRow({ table, fresh, onRenamed, ...entry }: DetailProps): ReactElement {
  const { fabricId, defined, name } = entry;
  const [draft, setDraft] = useState(name);
  const wanted = draft.trim();
  const hides = table === 'aliases' && Object.hasOwn(entry.deviceAliases ?? {}, wanted);
  const problem =
    wanted === name
      ? undefined
      : hides
        ? `${wanted} is already a device-alias.`
        : nameProblem(defined, wanted);
  const users = usersOf(defined, table, name).length;
  const rename = (): void => {
    if (problem || wanted === name) return;
    onRenamed(name, wanted);
    editZoning(fabricId, (latest) => renameEntry(latest, table, name, wanted));
  };
  return (
    <div className="zoning-row">
      <TextField
        label="Name"
        className="mono"
        value={draft}
        autoFocus={fresh}
        aria-invalid={problem !== undefined}
        onChange={setDraft}
        onFocus={(event) => fresh && event.target.select()}
        onBlur={rename}
        onKeyDown={({ key }) => (key === 'Enter' ? rename() : key === 'Escape' && setDraft(name))}
      />
      {table === 'zones' && <KindPicker {...entry} />}
      <IconButton
        icon={Trash2}
        size="sm"
        label={`Delete ${name}${users > 0 ? `, and take it out of ${plural(users, NOUNS[table].user)}` : ''}`}
        onClick={() => editZoning(fabricId, (latest) => deleteEntry(latest, table, name))}
      />
      {problem && (
        <p className="zoning-problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

interface EditorProps {
  fabric: FabricView;
  index: MemberIndex;
  table: Table;
  filter: string;
}

/** The defined aliases, zones or configurations: a list, and the chosen one's details. */
export function EntryEditor({ fabric, index, table, filter }: EditorProps): ReactElement {
  const { defined, saved, deviceAliases } = fabric.zoning;
  // The first of these that exists is shown, so a new name takes over when the engine has accepted it.
  const [choice, setChoice] = useState<{ names: string[]; fresh?: boolean }>({ names: [] });
  const listed = Object.entries(defined[table]).filter(([each, entry]) =>
    [each, ...allMembers(entry)].some((text) => text.toLowerCase().includes(filter)),
  );
  const name = choice.names.find((each) => Object.hasOwn(defined[table], each)) ?? listed[0]?.[0];
  const create = async (): Promise<void> => {
    const created = freshName(defined, NOUNS[table].stem);
    useZoningView.setState({ filter: '' });
    setChoice({ names: [created, ...choice.names], fresh: true });
    await editZoning(fabric.id, (latest) => withEntry(latest, table, created, []));
  };
  const onRenamed = (from: string, to: string): void => {
    setChoice({ names: [to, from] });
    if (table === 'configs' && useZoningView.getState().config === from)
      useZoningView.setState({ config: to });
  };
  const entry = name === undefined ? undefined : { fabricId: fabric.id, defined, deviceAliases, index, name };
  return (
    <>
      <div className="zoning-list">
        <ul aria-label={`Defined ${table}`}>
          {listed.slice(0, MOST_LISTED).map(([each, value]) => (
            <li key={each}>
              <button
                type="button"
                title={each}
                aria-current={each === name}
                onClick={() => setChoice({ names: [each] })}
              >
                <span className="mono truncate spacer">{each}</span>
                {!sameEntry(saved[table][each], value) && (
                  <Badge tone="accent">{saved[table][each] ? 'edited' : 'new'}</Badge>
                )}
              </button>
            </li>
          ))}
          {listed.length > MOST_LISTED && (
            <li className="faint">{formatCount(listed.length - MOST_LISTED)} more: use the filter</li>
          )}
        </ul>
        <Button variant="ghost" size="sm" icon={Plus} onClick={create}>
          New {NOUNS[table].one}
        </Button>
      </div>
      <div className="zoning-detail">
        {!entry && <p className="faint">{filter ? 'Nothing matches the filter.' : NOUNS[table].meaning}</p>}
        {entry && (
          <NameRow
            key={name}
            {...entry}
            table={table}
            fresh={choice.fresh === true && name === choice.names[0]}
            onRenamed={onRenamed}
          />
        )}
        {entry &&
          (table === 'configs' ? <ConfigEditor {...entry} /> : <MemberEditor {...entry} table={table} />)}
      </div>
    </>
  );
}
