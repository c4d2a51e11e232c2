import { once } from 'node:events';
import { resolve } from 'node:path';
import { type RunningServer, startServer } from '../server/server.ts';
import { appWindowArgs, hasDisplay, profileFolder } from './app-window.ts';
import { type ElectronRuntime, obtainElectron } from './electron-runtime.ts';
import { findBrowser } from './find-browser.ts';
import { desktopFolder, webFolder } from './paths.ts';
import { runWindow, stopSignal } from './window-process.ts';

/** A browser keeps recent files and settings by port, so the same one is used whenever it is free. */
const USUAL_PORT = 24_620;
/** A program that ends sooner than this either could not start or handed its window to another process. */
const START_UP_MS = 10_000;

export interface LaunchOptions {
  labFile?: string;
  /** Skip Electron. */
  browser: boolean;
}

/** Everything outside that a launch depends on. */
export interface Surroundings {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  webRoot: string;
  port: number;
  startUpMs: number;
  stop: AbortSignal;
  electron(): Promise<ElectronRuntime>;
  browser(): string | undefined;
  say(line: string): void;
}

function realSurroundings(): Surroundings {
  const say = (line: string): void => console.log(line);
  return {
    platform: process.platform,
    env: process.env,
    webRoot: webFolder(),
    port: USUAL_PORT,
    startUpMs: START_UP_MS,
    stop: stopSignal(),
    electron: () =>
      obtainElectron(() => {
        if (process.stdout.isTTY) say("Fetching Electron's runtime, once (--browser skips this)...");
      }),
    browser: findBrowser,
    say,
  };
}

/** Resolves when the app has closed, or with the reason why Electron could not show it. */
async function openInElectron(
  labFile: string | undefined,
  around: Surroundings,
): Promise<string | undefined> {
  if (!hasDisplay(around.platform, around.env)) return 'there is no display';
  const runtime = await around.electron();
  if ('unavailable' in runtime) return runtime.unavailable;
  if (around.stop.aborted) return undefined;

  // Editors built on Electron leave this variable in their terminals, and it turns Electron into plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = around.env;
  const args = [desktopFolder(), ...(labFile ? [labFile] : [])];
  const { failure, livedMs } = await runWindow(runtime.executable, args, env, around.stop);
  if (failure && livedMs >= around.startUpMs) throw new Error(`Electron stopped unexpectedly: ${failure}.`);
  return failure;
}

/** Resolves when the window has closed, or with advice if the server is still needed. */
async function openAppWindow(url: string, around: Surroundings): Promise<string | undefined> {
  const { platform, env } = around;
  if (!hasDisplay(platform, env)) return 'With no display here, open that address in a browser.';
  const browser = around.browser();
  if (!browser) {
    const missing = env.FABRICLAB_BROWSER
      ? `FABRICLAB_BROWSER names no program (${env.FABRICLAB_BROWSER})`
      : 'No Chrome, Chromium, Edge or Brave was found';
    return `${missing}: open that address in any browser.`;
  }
  const args = appWindowArgs(url, profileFolder(platform, env), process.getuid?.() === 0);
  const { failure, livedMs } = await runWindow(browser, args, env, around.stop);
  if (failure) return `${browser} failed (${failure}): open that address in any browser.`;
  return livedMs < around.startUpMs ? 'Still serving.' : undefined;
}

async function serve(labFile: string | undefined, around: Surroundings): Promise<RunningServer> {
  const options = { labFile, root: around.webRoot };
  try {
    return await startServer({ ...options, port: around.port });
  } catch (error) {
    // Windows answers EACCES for the ports that it has reserved.
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' || code === 'EACCES') return startServer(options);
    throw error;
  }
}

/** Shows the app in the best way that this computer allows, and resolves when it has closed. */
export async function launch(
  options: LaunchOptions,
  around: Surroundings = realSurroundings(),
): Promise<void> {
  const labFile = options.labFile && resolve(options.labFile);
  if (!options.browser) {
    const obstacle = await openInElectron(labFile, around);
    if (!obstacle || around.stop.aborted) return;
    around.say(`Electron is not available (${obstacle}), so the same app is served to a browser.`);
  }

  const server = await serve(labFile, around);
  try {
    around.say(`Fabric Lab is at ${server.url}`);
    const advice = await openAppWindow(server.url, around);
    if (!advice || around.stop.aborted) return;
    const stopped = once(around.stop, 'abort');
    around.say(`${advice} Press Ctrl+C to stop.`);
    await stopped;
  } finally {
    await server.close();
  }
}
