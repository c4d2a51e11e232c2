import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import { findBrowser } from '../../app/launcher/find-browser.ts';
import { fail, run, runNpm } from '../bootstrap/run.js';

export function npm(cwd: string, args: string[]): void {
  console.log(`> npm ${args.join(' ')}`);
  if (!runNpm(args, { cwd })) fail(`That failed, in ${cwd}.`);
}

export function node(cwd: string, script: string): void {
  console.log(`> node ${script}`);
  if (!run(process.execPath, [script], { cwd })) fail(`That failed, in ${cwd}.`);
}

export function checkRun(cwd: string): void {
  const command = 'npx --no fabriclab run vm-migration';
  console.log(`> ${command}`);
  assert.match(execSync(command, { cwd, encoding: 'utf8' }), /VM21-io +[1-9][\d,]{4,}/);
}

/** Told that there is no display, the launcher prints its address, and a headless browser takes the window's place. */
export async function checkOpen(cwd: string): Promise<void> {
  console.log('> fabriclab open vm-migration --browser');
  const program = join(cwd, 'node_modules', 'fabric-lab', 'dist', 'cli', 'fabriclab.js');
  const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'none' };
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const launcher = spawn(process.execPath, [program, 'open', 'vm-migration', '--browser'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(launcher, 'exit');
  try {
    const [line] = await Promise.race([once(createInterface(launcher.stdout), 'line'), ended]);
    const [url] = /http:\S+/.exec(line) ?? assert.fail(`The launcher gave no address, but ${line}.`);
    const page = await browser.newPage();
    await page.goto(url);
    await page.waitForFunction(() => window.fabriclab?.nowUs() > 200_000, undefined, { timeout: 120_000 });
    assert.equal(await page.evaluate(() => window.fabriclab.view().workloads['VM21-io']?.status), 'running');
  } finally {
    launcher.kill();
    await Promise.all([ended, browser.close()]);
  }
}
