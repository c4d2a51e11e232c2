import { readFile, realpath, stat } from 'node:fs/promises';
import { extname, isAbsolute, join, relative, sep } from 'node:path';

/** The page may load its own files, and nothing from anywhere else. */
export const PAGE_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "frame-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** For every response: a worker takes its policy from its own script's headers. */
export const SECURITY_HEADERS = {
  'Content-Security-Policy': `${PAGE_POLICY}; frame-ancestors 'none'`,
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
} as const;

const CONTENT_TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.ico': 'image/x-icon',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

export interface WebFile {
  body: Buffer<ArrayBuffer>;
  contentType: string;
}

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps !== '' && steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** On Windows a backslash is a step too, and a colon names a drive or a file's hidden stream. */
const FORBIDDEN = /[\\:]|\/\./;

/** The file of the built app that a URL's path names; nothing if it is missing, malformed or leads out of `root`. */
export async function readWebFile(root: string, urlPath: string): Promise<WebFile | undefined> {
  try {
    const wanted = urlPath === '/' ? '/index.html' : decodeURIComponent(urlPath);
    if (!wanted.startsWith('/') || FORBIDDEN.test(wanted)) return undefined;
    const [folder, path] = await Promise.all([realpath(root), realpath(join(root, wanted))]);
    if (!isInside(folder, path) || !(await stat(path)).isFile()) return undefined;
    return {
      body: await readFile(path),
      contentType: CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
    };
  } catch {
    return undefined;
  }
}
