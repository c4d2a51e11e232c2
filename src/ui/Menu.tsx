import { ChevronRight, type LucideIcon } from 'lucide-react';
import { DropdownMenu, ContextMenu as RadixContextMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { KEYBOARD_SCROLL } from './scrolling.ts';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  shortcut?: string;
  disabled?: boolean;
  run: () => unknown;
}
export type MenuEntry = MenuItem | 'separator' | { heading: string } | Submenu;

interface Submenu {
  label: string;
  icon: LucideIcon;
  entries: MenuEntry[];
}

interface MenuProps {
  /** Called as the menu opens. */
  entries: () => MenuEntry[];
  /** The element that opens it. */
  children: ReactElement;
}

function Entries({
  kit,
  entries,
}: {
  kit: typeof DropdownMenu | typeof RadixContextMenu;
  entries: MenuProps['entries'];
}): ReactNode {
  return entries().map((entry, index) => {
    const key = String(index);
    if (entry === 'separator') return <kit.Separator key={key} className="ui-menu-separator" />;
    if ('heading' in entry)
      return (
        <kit.Label key={key} className="ui-menu-heading truncate">
          {entry.heading}
        </kit.Label>
      );
    if ('entries' in entry)
      return (
        <kit.Sub key={key}>
          <kit.SubTrigger className="ui-menu-item">
            <entry.icon size={14} className="muted" aria-hidden />
            <span className="truncate spacer">{entry.label}</span>
            <ChevronRight size={14} className="faint" aria-hidden />
          </kit.SubTrigger>
          <kit.Portal>
            <kit.SubContent className="ui-menu" {...KEYBOARD_SCROLL} sideOffset={6} collisionPadding={8}>
              <Entries kit={kit} entries={() => entry.entries} />
            </kit.SubContent>
          </kit.Portal>
        </kit.Sub>
      );
    return (
      <kit.Item key={key} className="ui-menu-item" disabled={entry.disabled} onSelect={() => entry.run()}>
        {entry.icon && <entry.icon size={14} className="muted" aria-hidden />}
        <span className="truncate spacer">{entry.label}</span>
        {entry.shortcut && <kbd>{entry.shortcut}</kbd>}
      </kit.Item>
    );
  });
}

export function Menu({ entries, children }: MenuProps): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="ui-menu"
          {...KEYBOARD_SCROLL}
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          <Entries kit={DropdownMenu} entries={entries} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function ContextMenu({ entries, children }: MenuProps): ReactElement {
  return (
    <RadixContextMenu.Root modal={false}>
      <RadixContextMenu.Trigger asChild>{children}</RadixContextMenu.Trigger>
      <RadixContextMenu.Portal>
        <RadixContextMenu.Content className="ui-menu" {...KEYBOARD_SCROLL} collisionPadding={8}>
          <Entries kit={RadixContextMenu} entries={entries} />
        </RadixContextMenu.Content>
      </RadixContextMenu.Portal>
    </RadixContextMenu.Root>
  );
}
