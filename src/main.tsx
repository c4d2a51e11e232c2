import './theme/theme.css';
import './ui/controls.css';
import './ui/overlays.css';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { automation } from './automation/automation.ts';
import { runCommand } from './commands/command.ts';
import { COMMANDS } from './commands/commands.ts';
import { listenForShortcuts } from './commands/shortcuts.ts';
import { openFile } from './files/lab-files.ts';
import { platform } from './platform/platform.ts';
import { useDocument } from './state/document.ts';
import { useView } from './state/view.ts';

function applyTheme(): void {
  document.documentElement.dataset.theme = useView.getState().theme;
}

applyTheme();
useView.subscribe((now, before) => now.theme !== before.theme && applyTheme());
useDocument.subscribe(({ source, edited }, before) => {
  if (source && (source !== before.source || edited !== before.edited))
    platform.setDocument({ title: `${source.lab.name} – Fabric Lab`, edited });
});
platform.onOpenFile(openFile);
platform.onMenuCommand((id) => runCommand(COMMANDS[id]));
listenForShortcuts();

// The topology measures its labels, so the font must be there first.
await Promise.all([
  document.fonts.load('13px "Inter Variable"').catch(() => []),
  openFile(platform.launchFile()),
]);
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
window.fabriclab = automation;
