import type { LucideIcon } from 'lucide-react';
import { toastError } from '../state/toasts.ts';
import type { MenuEntry, MenuItem } from '../ui/Menu.tsx';

/** Something the user can do. Menus, buttons, the palette and the keyboard all read this one record. */
export interface Command {
  label: string;
  icon?: LucideIcon;
  /** Such as "Mod+Shift+S", where Mod is Ctrl, or Command on a Mac. */
  keys?: string;
  /** How the inspector shows it, if not as a plain button. */
  inInspector?: 'primary' | 'hidden';
  enabled?: () => boolean;
  run: () => unknown;
}

export const isEnabled = (command: Command): boolean => command.enabled?.() ?? true;

export async function runCommand(command: Command): Promise<void> {
  try {
    if (isEnabled(command)) await command.run();
  } catch (error) {
    toastError(error);
  }
}

export function shortcutOf({ keys }: Command): string | undefined {
  return keys?.replace('Mod+', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+');
}

export function menuEntry(command: Command): MenuItem {
  const { label, icon } = command;
  return {
    label,
    icon,
    shortcut: shortcutOf(command),
    disabled: !isEnabled(command),
    run: () => runCommand(command),
  };
}

/** Groups of commands, with a line between them. */
export function menuOf(groups: Command[][]): MenuEntry[] {
  return groups
    .filter(({ length }) => length > 0)
    .flatMap((group): MenuEntry[] => ['separator', ...group.map(menuEntry)])
    .slice(1);
}
