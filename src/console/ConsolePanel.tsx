import { BookOpen, Plus, Search, SquareTerminal, X } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type KeyboardEvent, lazy, type ReactElement, Suspense } from 'react';
import type { Lab } from '../../engine/lab/schema.ts';
import { closeConsole, openConsole, useConsoles } from '../state/consoles.ts';
import { useLabView } from '../state/document.ts';
import { devicesOfKind, modelOf } from '../state/lookups.ts';
import { useView } from '../state/view.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { deviceIcon } from '../ui/device-icon.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Menu, type MenuEntry } from '../ui/Menu.tsx';
import { Reference } from './Reference.tsx';
import './console.css';

const KINDS = [
  ['switch', 'Switches'],
  ['host', 'Hosts'],
  ['array', 'Arrays'],
] as const;
const MOST_SUGGESTED = 8;
const MOST_OF_KIND = 40;

const TerminalView = lazy(async () => {
  // The terminal measures its font once.
  const font = document.fonts.load('12px "JetBrains Mono Variable"').catch(() => []);
  const [module] = await Promise.all([import('./TerminalView.tsx'), font]);
  return { default: module.TerminalView };
});

function deviceMenu(lab: Lab): MenuEntry[] {
  const search = { label: 'Find another…', icon: Search, run: () => useView.setState({ paletteOpen: true }) };
  return KINDS.flatMap(([kind, heading]) => {
    const names = devicesOfKind(lab, kind);
    const items = names.slice(0, MOST_OF_KIND).map((name) => ({
      label: name,
      icon: deviceIcon(modelOf(lab, name)),
      run: () => openConsole(name),
    }));
    return items.length > 0 ? [{ heading }, ...items, ...(names.length > items.length ? [search] : [])] : [];
  });
}

function NoConsole({ lab }: { lab: Lab }): ReactElement {
  const names = KINDS.flatMap(([kind]) => devicesOfKind(lab, kind));
  const choices = (
    <div className="console-choices">
      {names.slice(0, MOST_SUGGESTED).map((name) => (
        <Button key={name} icon={deviceIcon(modelOf(lab, name))} onClick={() => openConsole(name)}>
          {name}
        </Button>
      ))}
      {names.length > MOST_SUGGESTED && (
        <Menu entries={() => deviceMenu(lab)}>
          <Button>All devices…</Button>
        </Menu>
      )}
    </div>
  );
  return (
    <EmptyState icon={SquareTerminal} title="Every device has a console" action={choices}>
      Choose one, or double-click it in the topology.
    </EmptyState>
  );
}

function DeviceTab({ lab, device }: { lab: Lab; device: string }): ReactElement {
  const Icon = deviceIcon(modelOf(lab, device));
  const busy = useConsoles(({ statuses }) => statuses.get(device)?.busy);
  return (
    <div className="console-tab" data-busy={busy}>
      <Tabs.Trigger
        value={device}
        aria-keyshortcuts="Delete"
        onClick={() => openConsole(device)}
        onKeyDown={({ key }) => key === 'Delete' && closeConsole(device)}
      >
        <Icon size={13} aria-hidden />
        {device}
      </Tabs.Trigger>
      {/* A tab list may hold only tabs. The keyboard closes one with Delete. */}
      <button
        type="button"
        tabIndex={-1}
        aria-hidden
        title={`Close ${device}`}
        onClick={() => closeConsole(device)}
      >
        <X size={12} />
      </button>
    </div>
  );
}

/** The terminal takes Tab, so Escape is the keyboard's way out. */
function leaveOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape') return;
  event.preventDefault();
  // A terminal that has just opened would take the focus back.
  useConsoles.setState({ wantsFocus: false });
  event.currentTarget
    .closest('.console')
    ?.querySelector<HTMLElement>('[role=tab][data-state=active]')
    ?.focus();
}

export function ConsolePanel(): ReactElement {
  const { lab } = useLabView();
  const tabs = useConsoles((state) => state.tabs);
  const active = useConsoles((state) => state.active);
  const referenceOpen = useConsoles((state) => state.referenceOpen);
  const title = useConsoles(({ statuses }) => statuses.get(active ?? '')?.title);
  if (active === null) return <NoConsole lab={lab} />;
  return (
    <Tabs.Root
      className="console"
      value={active}
      onValueChange={(next) => useConsoles.setState({ active: next })}
    >
      <div className="console-bar">
        <Tabs.List aria-label="Consoles">
          {tabs.map((device) => (
            <DeviceTab key={device} lab={lab} device={device} />
          ))}
        </Tabs.List>
        <Menu entries={() => deviceMenu(lab)}>
          <IconButton size="sm" icon={Plus} label="Open another console" />
        </Menu>
        <span className="console-hint faint truncate spacer">
          {title && `${title} · `}Tab completes · Esc leaves
        </span>
        <Button
          size="sm"
          variant="ghost"
          icon={BookOpen}
          aria-pressed={referenceOpen}
          onClick={() => useConsoles.setState({ referenceOpen: !referenceOpen })}
        >
          Reference
        </Button>
      </div>
      <div className="console-body">
        <Tabs.Content value={active} tabIndex={-1} onKeyDown={leaveOnEscape}>
          <Suspense>
            <TerminalView device={active} />
          </Suspense>
        </Tabs.Content>
        {referenceOpen && <Reference key={active} device={active} />}
      </div>
    </Tabs.Root>
  );
}
