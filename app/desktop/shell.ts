import { z } from 'zod';
import { LabWindow } from './lab-window.ts';
import { APP_SCHEME, serveApp } from './scheme.ts';
import { confine, restrictPermissions } from './security.ts';
import type { ElectronApi, ShellOptions } from './shell-options.ts';

const handOver = z.object({ labFile: z.string() });

/** The app's life. All that Electron wants before it is ready happens before the first `await`. */
export async function startShell(electron: ElectronApi, options: ShellOptions): Promise<void> {
  const { app, protocol } = electron;
  let { labFile } = options;
  // The path travels as data, because the first instance may get our arguments in another order.
  if (!app.requestSingleInstanceLock(labFile ? { labFile } : {})) {
    app.quit();
    return;
  }

  let window: LabWindow | undefined;
  const open = (path: string): void => {
    if (window) void window.open(path);
    else labFile = path;
  };
  protocol.registerSchemesAsPrivileged([APP_SCHEME]);
  app.on('web-contents-created', (_event, contents) => confine(contents));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open(path);
  });
  app.on('second-instance', (_event, _argv, _cwd, data) => {
    window?.bringToFront();
    const parsed = handOver.safeParse(data);
    if (parsed.success) open(parsed.data.labFile);
  });
  // On macOS too: this also completes a quit that the question about unsaved edits interrupted.
  app.on('window-all-closed', () => app.quit());

  await app.whenReady();
  restrictPermissions(electron.session.defaultSession);
  protocol.handle(APP_SCHEME.scheme, (request) => serveApp(options.webRoot, request.url));
  window = new LabWindow(electron, { ...options, labFile });
  await window.load();
}
