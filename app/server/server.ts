import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import type { LaunchFileMeta, LaunchFilePath } from '../../src/platform/contract.ts';
import { webFolder } from '../launcher/paths.ts';
import { readLabBytes } from './lab-bytes.ts';
import { readWebFile, SECURITY_HEADERS } from './web-files.ts';

const LOOPBACK = '127.0.0.1';
const LAUNCH_FILE_META: LaunchFileMeta = 'fabriclab-launch-file';
const LAUNCH_FILE_PATH: LaunchFilePath = 'launch-file';

export interface ServerOptions {
  /** The lab that the page opens with. */
  labFile?: string;
  /** Any free port when absent. */
  port?: number;
  /** The built app; the package's own when absent. */
  root?: string;
}

export interface RunningServer {
  /** Ends with a slash. */
  url: string;
  close(): Promise<void>;
}

interface Answer {
  status: number;
  contentType: string;
  body: string | Uint8Array;
}

function refusal(status: number, body: string): Answer {
  return { status, body, contentType: 'text/plain; charset=utf-8' };
}

/** A web site can point its own name at the loopback address, but can't make the browser send our name. */
function isAddressedToUs({ headers, socket }: IncomingMessage): boolean {
  const port = socket.localPort === 80 ? '' : `:${socket.localPort}`;
  return [LOOPBACK, 'localhost'].some((host) => headers.host?.toLowerCase() === host + port);
}

/** Another site, or another port of this computer, may link to the app, but not fetch from it. */
function isFromElsewhere({ headers }: IncomingMessage): boolean {
  const { origin, host, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = headers;
  if (origin !== undefined && origin.toLowerCase() !== `http://${host?.toLowerCase()}`) return true;
  return site !== 'none' && site !== 'same-origin' && destination !== 'document';
}

async function answerWithLab(labFile: string): Promise<Answer> {
  try {
    return { status: 200, contentType: 'application/octet-stream', body: await readLabBytes(labFile) };
  } catch (error) {
    return refusal(409, (error as Error).message);
  }
}

function announceLab(page: string, labFile: string): string {
  const meta = `<meta name="${LAUNCH_FILE_META}" content="${encodeURIComponent(basename(labFile))}">`;
  return page.replace('</head>', `${meta}</head>`);
}

async function answer(request: IncomingMessage, root: string, labFile?: string): Promise<Answer> {
  if (!isAddressedToUs(request)) return refusal(403, `Fabric Lab answers only at ${LOOPBACK} and localhost.`);
  if (isFromElsewhere(request)) return refusal(403, 'Fabric Lab answers only its own page.');
  if (request.method !== 'GET' && request.method !== 'HEAD') return refusal(405, 'This server only reads.');
  const [path = '/'] = (request.url ?? '/').split('?');
  if (labFile && path === `/${LAUNCH_FILE_PATH}`) return answerWithLab(labFile);

  const file = await readWebFile(root, path);
  if (!file) return refusal(404, 'Not found.');
  if (labFile && file.contentType.startsWith('text/html')) {
    return { status: 200, ...file, body: announceLab(file.body.toString(), labFile) };
  }
  return { status: 200, ...file };
}

/** Serves the app, and at most one lab, to this computer only. */
export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const { labFile, port = 0, root = webFolder() } = options;
  if (!existsSync(join(root, 'index.html'))) {
    throw new Error(`The app is not built: ${root} has no index.html. Run "npm run build".`);
  }
  const server = createServer(async (request, response) => {
    const { status, contentType, body } = await answer(request, root, labFile);
    response.writeHead(status, {
      ...SECURITY_HEADERS,
      Allow: 'GET, HEAD',
      'Cache-Control': 'no-store',
      'Content-Type': contentType,
      'Cross-Origin-Resource-Policy': 'same-origin',
    });
    response.end(body);
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
