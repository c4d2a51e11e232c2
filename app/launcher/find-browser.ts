import { accessSync, constants, statSync } from 'node:fs';
import { posix, win32 } from 'node:path';

/** What the search depends on, so that one system can test the others' rules. */
export interface System {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  isProgram(path: string): boolean;
}

const UNIX_COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
  'brave-browser',
];
const WINDOWS_COMMANDS = ['chrome.exe', 'msedge.exe', 'chromium.exe', 'brave.exe'];
const WINDOWS_INSTALLS = [
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
  'Chromium/Application/chrome.exe',
  'BraveSoftware/Brave-Browser/Application/brave.exe',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser'];
const LINUX_INSTALLS = ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge', '/snap/bin/chromium'];

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(command: string, { platform, env }: System): string[] {
  const { delimiter, join } = platform === 'win32' ? win32 : posix;
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, command));
}

function usualInstalls({ platform, env }: System): string[] {
  if (platform === 'win32') {
    const folders = [env.ProgramFiles, env['ProgramFiles(x86)'], env.LOCALAPPDATA];
    return WINDOWS_INSTALLS.flatMap((file) =>
      folders.flatMap((folder) => (folder ? [win32.join(folder, file)] : [])),
    );
  }
  if (platform === 'darwin') {
    const folders = ['/Applications', ...(env.HOME ? [`${env.HOME}/Applications`] : [])];
    return MAC_APPS.flatMap((app) => folders.map((folder) => `${folder}/${app}.app/Contents/MacOS/${app}`));
  }
  return LINUX_INSTALLS;
}

/**
 * A Chromium-family browser. FABRICLAB_BROWSER, a path or a command, is final: if it names nothing,
 * another browser is not taken in its place.
 */
export function findBrowser(
  system: System = { platform: process.platform, env: process.env, isProgram },
): string | undefined {
  const chosen = system.env.FABRICLAB_BROWSER;
  const commands = system.platform === 'win32' ? WINDOWS_COMMANDS : UNIX_COMMANDS;
  const candidates = chosen
    ? [chosen, ...onPath(chosen, system), ...onPath(`${chosen}.exe`, system)]
    : [...commands.flatMap((command) => onPath(command, system)), ...usualInstalls(system)];
  return candidates.find((path) => system.isProgram(path));
}
