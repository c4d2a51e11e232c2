import { flushPlace, startKeepingPlaces } from './training/keep-place.ts';
import { followStepPanels } from './training/step-panel.ts';
import './theme/theme.css';
import './ui/controls.css';
import './ui/overlays.css';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { automation } from './automation/automation.ts';
import { runCommand } from './commands/command.ts';
import { COMMANDS } from './commands/commands.ts';
import { listenForShortcuts } from './commands/shortcuts.ts';
import { openFile, saveWork } from './files/lab-files.ts';
import type { ShellCommand } from './platform/contract.ts';
import { platform } from './platform/platform.ts';
import { startAutosave, stopAutosave } from './snapshots/autosave.ts';
import { hasUnsavedWork, useSnapshots } from './snapshots/state.ts';
import { useDocument } from './state/document.ts';
import { warmUp } from './state/engine.ts';
import { toastError } from './state/toasts.ts';
import { useView } from './state/view.ts';

function applyTheme(): void {
  document.documentElement.dataset.theme = useView.getState().theme;
}

let described = '';

function describeDocument(): void {
  const { source, view } = useDocument.getState();
  if (!source || !view) return;
  const state = { title: `${view.lab.name} – Fabric Lab`, edited: hasUnsavedWork() };
  if (JSON.stringify(state) !== described) platform.setDocument(state);
  described = JSON.stringify(state);
}

async function obeyShell(command: ShellCommand): Promise<void> {
  if (command === 'save-work') await saveWork().catch(toastError);
  else if (command === 'close-work')
    await Promise.all([stopAutosave(), flushPlace()]).then(() => window.close());
  else await runCommand(COMMANDS[command]);
}

warmUp();
applyTheme();
useView.subscribe((now, before) => now.theme !== before.theme && applyTheme());
useDocument.subscribe(describeDocument);
useSnapshots.subscribe(describeDocument);
platform.onOpenFile(openFile);
platform.onMenuCommand(obeyShell);
startAutosave();
startKeepingPlaces();
followStepPanels();
listenForShortcuts();

// The topology measures its labels, so the font must be there first.
await Promise.all([
  document.fonts.load('13px "Inter Variable"').catch(() => []),
  openFile(platform.launchFile()),
]);
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
window.fabriclab = automation;
