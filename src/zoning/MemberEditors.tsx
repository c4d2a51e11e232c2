import { Star, X } from 'lucide-react';
import { type FormEvent, type ReactElement, useId, useState } from 'react';
import type { Zone } from '../../engine/lab/fields.ts';
import { canonicalMember, namesAlias } from '../../engine/lab/zone-access.ts';
import {
  allMembers,
  type DefinedZoning,
  entryOf,
  mapMembers,
  zoneFrom,
  zoneParts,
} from '../../engine/lab/zone-database.ts';
import { useLabView } from '../state/document.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/TextField.tsx';
import { withEntry } from './database-edits.ts';
import { type MemberIndex, memberProblem, zoneKind } from './members.ts';
import { editZoning } from './state.ts';

export interface EntryProps {
  fabricId: string;
  defined: DefinedZoning;
  deviceAliases?: Record<string, string>;
  index: MemberIndex;
  name: string;
}

function AddMember({
  defined,
  deviceAliases,
  index,
  kind,
  members,
  onAdd,
}: Pick<EntryProps, 'defined' | 'deviceAliases' | 'index'> & {
  kind: 'alias' | 'zone';
  members: string[];
  onAdd: (member: string) => Promise<boolean>;
}): ReactElement {
  const { lab } = useLabView();
  const listId = useId();
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const suggestions = [
    ...(kind === 'zone' ? Object.keys(defined.aliases).map((value) => ({ value, hint: 'alias' })) : []),
    ...Object.keys(deviceAliases ?? {}).map((value) => ({ value, hint: 'device-alias' })),
    ...index.ports.map(({ id, role }) => ({ value: id, hint: role })),
    ...index.ports.map(({ id, wwpn }) => ({ value: wwpn, hint: id })),
  ].filter(({ value }) => !members.includes(value));
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const found = memberProblem(defined, lab, { kind, members, deviceAliases }, text.trim());
    setProblem(found);
    if (!found && (await onAdd(canonicalMember(text.trim()))))
      setText((latest) => (latest === text ? '' : latest));
  };
  return (
    <form className="zoning-row" onSubmit={submit}>
      <TextField
        label="New member"
        list={listId}
        placeholder={kind === 'zone' ? 'Port, WWPN, alias or domain,port' : 'Port, WWPN or domain,port'}
        aria-invalid={problem !== undefined}
        value={text}
        onChange={(next) => {
          setText(next);
          setProblem(undefined);
        }}
      />
      <datalist id={listId}>
        {suggestions.map(({ value, hint }) => (
          <option key={value} value={value} label={hint} />
        ))}
      </datalist>
      <Button type="submit" size="sm" disabled={text.trim() === ''}>
        Add
      </Button>
      {problem && (
        <p className="zoning-problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

function togglePrincipal(zone: Zone, member: string): Zone {
  const { members, principals } = zoneParts(zone);
  const flip = (list: string[]): string[] =>
    list.includes(member) ? list.filter((other) => other !== member) : [...list, member];
  return zoneFrom({ members: flip(members), principals: flip(principals), smart: false });
}

function withMember(zone: Zone, member: string): Zone {
  const parts = zoneParts(zone);
  return zoneFrom({ ...parts, members: [...parts.members, member] });
}

/** The members of a zone or of an alias, which is a plain list just as a standard zone is. */
export function MemberEditor({
  fabricId,
  defined,
  deviceAliases,
  index,
  name,
  table,
}: EntryProps & { table: 'aliases' | 'zones' }): ReactElement {
  const entry = defined[table][name] ?? [];
  const members = [...new Set(allMembers(entry))];
  const { principals, roles } = zoneParts(entry);
  const isUndefined = (member: string): boolean =>
    namesAlias(member) && !entryOf(defined.aliases, member) && !entryOf(deviceAliases, member);
  const edit = (change: (zone: Zone) => Zone): Promise<boolean> =>
    editZoning(fabricId, (latest) => withEntry(latest, table, name, change(latest[table][name] ?? [])));
  return (
    <>
      <AddMember
        defined={defined}
        deviceAliases={deviceAliases}
        index={index}
        kind={table === 'zones' ? 'zone' : 'alias'}
        members={members}
        onAdd={(member) => edit((zone) => withMember(zone, member))}
      />
      <ul className="zoning-chips" aria-label="Members">
        {members.length === 0 && <li className="faint">No members yet.</li>}
        {members.map((member) => {
          const ports = index
            .resolve(defined, member)
            .map(({ id }) => id)
            .join(', ');
          const principal = principals.includes(member);
          return (
            <li key={member} className="zoning-chip">
              {zoneKind(entry) === 'peer' && (
                <button
                  type="button"
                  aria-label={`${member} is a principal`}
                  aria-pressed={principal}
                  title="Principals reach the other members, but not each other"
                  onClick={() => edit((zone) => togglePrincipal(zone, member))}
                >
                  <Star size={12} fill={principal ? 'currentColor' : 'none'} aria-hidden />
                </button>
              )}
              <span className="mono truncate">{member}</span>
              {entryOf(roles, member) && <Badge>{entryOf(roles, member)}</Badge>}
              {ports !== member && (
                <span className="faint truncate">
                  {ports || (isUndefined(member) ? 'not defined' : 'not in this fabric')}
                </span>
              )}
              <button
                type="button"
                aria-label={`Remove ${member}`}
                onClick={() => edit((zone) => mapMembers(zone, (other) => (other === member ? [] : [other])))}
              >
                <X size={12} aria-hidden />
              </button>
            </li>
          );
        })}
      </ul>
    </>
  );
}

/** A configuration's zones, ticked among all that are defined. */
export function ConfigEditor({ fabricId, defined, name }: EntryProps): ReactElement {
  const included = new Set(defined.configs[name]);
  const toggle = (zone: string): Promise<boolean> =>
    editZoning(fabricId, (latest) => {
      const zones = latest.configs[name] ?? [];
      return withEntry(
        latest,
        'configs',
        name,
        zones.includes(zone) ? zones.filter((other) => other !== zone) : [...zones, zone],
      );
    });
  const zones = [...new Set([...Object.keys(defined.zones), ...included])];
  return (
    <ul className="zoning-chips" aria-label="Zones in the configuration">
      {zones.length === 0 && <li className="faint">No zones are defined yet.</li>}
      {zones.map((zone) => (
        <li key={zone}>
          <label className="zoning-chip">
            <input type="checkbox" checked={included.has(zone)} onChange={() => toggle(zone)} />
            <span className="mono truncate">{zone}</span>
            {!Object.hasOwn(defined.zones, zone) && <span className="faint">not defined</span>}
          </label>
        </li>
      ))}
    </ul>
  );
}
