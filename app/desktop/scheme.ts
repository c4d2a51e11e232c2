import type { CustomScheme } from 'electron';
import { readWebFile, SECURITY_HEADERS } from '../server/web-files.ts';

const HOST = 'bundle';

export const APP_SCHEME: CustomScheme = {
  scheme: 'app',
  privileges: { standard: true, secure: true, supportFetchAPI: true },
};
export const APP_URL = `${APP_SCHEME.scheme}://${HOST}/index.html`;

/** Compares the parts, because Node gives every URL of a custom scheme the origin "null". */
export function isAppUrl(url: string | undefined): boolean {
  if (!url || !URL.canParse(url)) return false;
  const { protocol, host } = new URL(url);
  return protocol === `${APP_SCHEME.scheme}:` && host === HOST;
}

export async function serveApp(webRoot: string, url: string): Promise<Response> {
  const file = isAppUrl(url) ? await readWebFile(webRoot, new URL(url).pathname) : undefined;
  if (!file) return new Response('Not found.', { status: 404, headers: SECURITY_HEADERS });
  return new Response(file.body, { headers: { ...SECURITY_HEADERS, 'Content-Type': file.contentType } });
}
