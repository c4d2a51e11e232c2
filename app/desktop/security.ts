import type { Session, WebContents, WebPreferences } from 'electron';
import { isAppUrl } from './scheme.ts';

const GRANTED_PERMISSIONS = new Set(['clipboard-sanitized-write', 'fullscreen']);

/** Most of these are Electron's defaults; stating them keeps a change of default from reaching us. */
export const SECURE_PREFERENCES: WebPreferences = {
  contextIsolation: true,
  sandbox: true,
  webSecurity: true,
  nodeIntegration: false,
  nodeIntegrationInWorker: false,
  nodeIntegrationInSubFrames: false,
  allowRunningInsecureContent: false,
  experimentalFeatures: false,
  webviewTag: false,
  // The spell checker downloads dictionaries.
  spellcheck: false,
};

/** The app is one page that links to nothing, so it may go nowhere and open nothing. */
export function confine(contents: WebContents): void {
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
}

/** Without handlers, Electron grants everything. */
export function restrictPermissions(session: Session): void {
  const allows = (permission: string, url?: string): boolean =>
    GRANTED_PERMISSIONS.has(permission) && isAppUrl(url);
  session.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(allows(permission, requestingUrl)),
  );
  session.setPermissionCheckHandler((_contents, permission, origin) => allows(permission, origin));
}
