import type * as electron from 'electron';

/** The parts of Electron that the shell uses. They are passed in, so that tests can pass a fake. */
export type ElectronApi = Pick<
  typeof electron,
  'app' | 'BrowserWindow' | 'dialog' | 'ipcMain' | 'Menu' | 'protocol' | 'session'
>;

/** Paths are absolute. */
export interface ShellOptions {
  platform: NodeJS.Platform;
  labFile: string | undefined;
  webRoot: string;
  bundledLabs: string;
  preload: string;
}
