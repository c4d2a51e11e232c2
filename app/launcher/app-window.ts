import { homedir } from 'node:os';
import { join } from 'node:path';

export function hasDisplay(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): boolean {
  if (platform === 'win32' || platform === 'darwin') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** The app's own browser profile: it keeps recent files and settings, and leaves the user's profile alone. */
export function profileFolder(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string {
  const home = env.HOME ?? homedir();
  const unixData =
    platform === 'darwin'
      ? join(home, 'Library', 'Application Support')
      : env.XDG_DATA_HOME || join(home, '.local', 'share');
  const data = platform === 'win32' ? (env.LOCALAPPDATA ?? home) : unixData;
  return join(data, 'fabric-lab', 'browser');
}

/** Arguments that make a Chromium-family browser show one page without tabs or an address bar. */
export function appWindowArgs(url: string, profile: string, isRoot: boolean): string[] {
  return [
    `--app=${url}`,
    `--user-data-dir=${profile}`,
    '--window-size=1440,900',
    '--no-first-run',
    '--no-default-browser-check',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    // Chromium refuses to start as root with its sandbox on.
    ...(isRoot ? ['--no-sandbox'] : []),
  ];
}
