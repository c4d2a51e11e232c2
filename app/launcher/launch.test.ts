import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startServer } from '../server/server.ts';
import { appWindowArgs } from './app-window.ts';
import { launch } from './launch.ts';
import { desktopFolder } from './paths.ts';
import { scratch } from './testing/scratch.ts';

const PATIENCE = { timeout: 60_000 };

/** A program that notes how it was started, then runs `rest`. */
const program = (rest = '') => `#!/usr/bin/env node
  const { argv, env, pid } = process;
  require('fs').writeFileSync(__filename + '.json', JSON.stringify({ args: argv.slice(2), env, pid }));
  ${rest}`;

function launchWith({ electron, browser, env = { DISPLAY: ':9' }, skipElectron = false, ...changes } = {}) {
  const at = scratch({
    'web/index.html': '<head></head>',
    'my.lab.yaml': 'name: mine',
    electron: electron ?? '',
    browser: browser ?? '',
  });
  const lines = [];
  const stopper = new AbortController();
  const obtain = vi.fn(async () => (electron ? { executable: at('electron') } : { unavailable: 'offline' }));
  const done = launch(
    { labFile: at('my.lab.yaml'), browser: skipElectron },
    {
      platform: 'linux',
      env: { PATH: process.env.PATH, HOME: at(), ...env },
      webRoot: at('web'),
      port: 0,
      startUpMs: 60_000,
      stop: stopper.signal,
      electron: obtain,
      browser: () => browser && at('browser'),
      say: (line) => lines.push(line),
      ...changes,
    },
  );
  onTestFinished(() => stopper.abort());
  const url = () => lines.join('\n').match(/http:\S+/)[0];
  return {
    at,
    lines,
    done,
    obtain,
    url,
    stop: () => stopper.abort(),
    started: (name) => JSON.parse(readFileSync(at(`${name}.json`), 'utf8')),
    async expectServing(advice) {
      await vi.waitFor(() => expect(lines.at(-1)).toMatch(advice), PATIENCE);
      expect(await (await fetch(`${url()}launch-file`)).text()).toBe('name: mine');
    },
  };
}

it('with no display, fetches nothing, prints the address and serves until stopped', async () => {
  const run = launchWith({ env: {}, browser: program() });
  await run.expectServing(/no display.*Ctrl\+C/);
  expect(run.obtain).not.toHaveBeenCalled();
  run.stop();
  await run.done;
});

it('with neither Electron nor a browser, says so and serves', async () => {
  const run = launchWith();
  await run.expectServing(/No Chrome/);
  expect(run.lines.filter((line) => line.includes('Electron'))).toEqual([expect.stringContaining('offline')]);
});

it('takes another port when the usual one is in use', async () => {
  const other = await startServer({ root: scratch({ 'index.html': '' })() });
  onTestFinished(() => other.close());
  const run = launchWith({ port: Number(new URL(other.url).port) });
  await run.expectServing(/Ctrl\+C/);
  expect(run.url()).not.toBe(other.url);
});

it("turns the browser's sandbox off only for root", () => {
  expect(appWindowArgs('url', 'profile', false)).not.toContain('--no-sandbox');
  expect(appWindowArgs('url', 'profile', true)).toContain('--no-sandbox');
});

// The stand-ins are scripts with a #! line.
describe.skipIf(process.platform === 'win32')('with programs to start', () => {
  it('prefers Electron, and gives it the app and the lab', async () => {
    const env = { DISPLAY: ':9', ELECTRON_RUN_AS_NODE: '1' };
    const run = launchWith({ electron: program(), browser: program(), env });
    await run.done;
    expect(run.started('electron').args).toEqual([desktopFolder(), run.at('my.lab.yaml')]);
    expect(run.started('electron').env).not.toHaveProperty('ELECTRON_RUN_AS_NODE');
    expect([run.lines, existsSync(run.at('browser.json'))]).toEqual([[], false]);
  });

  it('falls back to an app window when Electron will not start', async () => {
    const run = launchWith({ electron: program('process.exit(3)'), browser: program() });
    await run.expectServing(/Still serving/);
    expect(run.lines[0]).toMatch(/Electron.*code 3/);
    expect(run.started('browser').args).toContain(`--app=${run.url()}`);
  });

  it('reports a later crash of Electron instead of opening a browser', async () => {
    const run = launchWith({ electron: program('process.exit(3)'), browser: program(), startUpMs: 0 });
    await expect(run.done).rejects.toThrow(/stopped unexpectedly.*code 3/);
  });

  it('skips Electron on request, and ends with the window', async () => {
    const run = launchWith({ electron: program(), browser: program(), skipElectron: true, startUpMs: 0 });
    await run.done;
    expect(run.obtain).not.toHaveBeenCalled();
    expect(run.lines).toEqual([`Fabric Lab is at ${run.url()}`]);
  });

  it('keeps serving when the browser fails', async () => {
    await launchWith({ browser: program('process.exit(1)'), startUpMs: 0 }).expectServing(/failed.*code 1/);
  });

  it('closes the window when it is stopped', async () => {
    const run = launchWith({ browser: program('setInterval(() => {}, 1000)') });
    const { pid } = await vi.waitFor(() => run.started('browser'), PATIENCE);
    run.stop();
    await run.done;
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });
});
