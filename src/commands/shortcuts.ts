import { type Command, isEnabled, runCommand } from './command.ts';
import { COMMANDS } from './commands.ts';

const OVERLAY = '[role=dialog], [role=menu], [role=listbox]';
const TYPING = 'input, textarea, [contenteditable], [role=combobox]';

function keysOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key;
  // Some keyboards need Shift for punctuation, so it counts only with letters.
  return `${ctrlKey || metaKey ? 'Mod+' : ''}${shiftKey && /^[A-Z]$/.test(name) ? 'Shift+' : ''}${name}`;
}

/** Whether the focused element has its own use for the keys. */
function isClaimed(keys: string, target: Element): boolean {
  if (target.closest(OVERLAY)) return true;
  if (keys.startsWith('Mod+')) return false;
  return (
    target.closest(TYPING) !== null || (keys === 'Space' && target.matches('button, summary') && tabbedTo)
  );
}

/** Space presses a button that was reached by keyboard. After a click it still means play or pause. */
let tabbedTo = false;

export function listenForShortcuts(): void {
  window.addEventListener(
    'pointerdown',
    () => {
      tabbedTo = false;
    },
    true,
  );
  window.addEventListener('keydown', (event) => {
    if (event.key === 'Tab' || event.key.startsWith('Arrow')) tabbedTo = true;
    if (event.defaultPrevented || event.altKey || !(event.target instanceof Element)) return;
    const keys = keysOf(event);
    const command = Object.values<Command>(COMMANDS).find((candidate) => candidate.keys === keys);
    if (!command || !isEnabled(command) || isClaimed(keys, event.target)) return;
    event.preventDefault();
    if (!event.repeat) void runCommand(command);
  });
}
