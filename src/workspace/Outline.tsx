import { groups } from 'd3';
import { Search } from 'lucide-react';
import { type MouseEvent, memo, type ReactElement, useMemo, useState } from 'react';
import { contextMenuFor } from '../commands/selection-commands.ts';
import { bringIntoSight, showFound } from '../editor/canvas/framing.ts';
import { addsToSelection, selectThings, toggleSelected, useIsInGroup } from '../editor/canvas/selection.ts';
import { useDocument, useLabPart } from '../state/document.ts';
import { linkAt } from '../state/lookups.ts';
import { type Thing, thingsIn } from '../state/things.ts';
import { useIsSelected } from '../state/view.ts';
import { thingIcon } from '../ui/device-icon.ts';
import { ContextMenu, type MenuEntry } from '../ui/Menu.tsx';
import { StateBadge } from '../ui/StateBadge.tsx';
import { TextField } from '../ui/TextField.tsx';

const HEADINGS: Record<Thing['type'], string> = {
  workload: 'Workloads',
  lan: 'LAN streams',
  vm: 'Virtual machines',
  host: 'Hosts',
  switch: 'Switches',
  array: 'Arrays',
  volume: 'Volumes',
  link: 'Links',
};
const MOST_IN_GROUP = 50;

const OutlineRow = memo(function OutlineRow({ thing }: { thing: Thing }): ReactElement {
  const { type, label, selection } = thing;
  const Icon = thingIcon(useLabPart('lab'), thing);
  const state = useDocument(({ view }) => {
    if (type === 'link') return view && linkAt(view, selection.id)?.state;
    return type === 'workload' ? view?.workloads[selection.id]?.status : undefined;
  });
  const menu = (): MenuEntry[] => {
    const { view } = useDocument.getState();
    return view ? contextMenuFor(view, selection) : [];
  };
  const selected = [useIsSelected(selection), useIsInGroup(selection)].includes(true);
  const choose = (event: MouseEvent): void => {
    if (addsToSelection(event)) toggleSelected(selection);
    else selectThings([selection]);
    bringIntoSight([selection]);
  };
  return (
    <ContextMenu entries={menu}>
      <button
        type="button"
        className="outline-row"
        aria-pressed={selected}
        onClick={choose}
        onContextMenu={() => selectThings([selection])}
        onDoubleClick={() => showFound(selection)}
      >
        <Icon size={14} className="faint" aria-hidden />
        <span className="truncate spacer" title={label}>
          {label}
        </span>
        {state && state !== 'running' && state !== 'up' && <StateBadge state={state} />}
      </button>
    </ContextMenu>
  );
});

export function Outline(): ReactElement {
  const [query, setQuery] = useState('');
  const lab = useLabPart('lab');
  const things = useMemo(() => thingsIn(lab), [lab]).filter(({ label }) =>
    label.toLowerCase().includes(query.toLowerCase()),
  );
  return (
    <div className="sidebar-page outline">
      <TextField
        label="Filter the outline"
        placeholder="Filter"
        icon={Search}
        value={query}
        onChange={setQuery}
        onKeyDown={({ key }) => key === 'Enter' && things[0] && showFound(things[0].selection)}
      />
      {groups(things, ({ type }) => type).map(([type, members]) => (
        <div key={type}>
          <h2 className="eyebrow">{HEADINGS[type]}</h2>
          {members.slice(0, MOST_IN_GROUP).map((thing) => (
            <OutlineRow key={thing.label} thing={thing} />
          ))}
          {members.length > MOST_IN_GROUP && (
            <p className="faint">{members.length - MOST_IN_GROUP} more: filter to find them.</p>
          )}
        </div>
      ))}
      {things.length === 0 && <p className="faint">{query ? 'Nothing matches.' : 'This lab is empty.'}</p>}
    </div>
  );
}
