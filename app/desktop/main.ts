import { fileURLToPath } from 'node:url';
import { app, BrowserWindow, dialog, ipcMain, Menu, protocol, session } from 'electron';
import { labsFolder, webFolder } from '../launcher/paths.ts';
import { labArgument } from './lab-argument.ts';
import { startShell } from './shell.ts';

// Not awaited: Electron is ready only once this module has finished loading.
startShell(
  { app, BrowserWindow, dialog, ipcMain, Menu, protocol, session },
  {
    platform: process.platform,
    labFile: labArgument(process.argv, process.defaultApp === true, process.cwd()),
    webRoot: webFolder(),
    bundledLabs: labsFolder(),
    preload: fileURLToPath(new URL('preload.cjs', import.meta.url)),
  },
).catch((error: Error) => {
  dialog.showErrorBox('Fabric Lab could not start', error.message);
  app.exit(1);
});
