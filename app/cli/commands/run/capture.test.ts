import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { simple } from '../../../../engine/testing/bench.ts';
import { fabriclab } from '../../testing/fabriclab.ts';

const folder = mkdtempSync(join(tmpdir(), 'fabriclab-capture-'));
afterAll(() => rmSync(folder, { recursive: true }));
const lab = join(folder, 'small.lab.yaml');
writeFileSync(lab, JSON.stringify({ fabriclab: 1, ...simple({ workload: { rateIops: 10_000 } }) }));
const pcap = join(folder, 'run.pcapng');

const run = (...args) => fabriclab('run', lab, '--until', '50ms', '--json', ...args);

function packets() {
  const bytes = readFileSync(pcap);
  const found = [];
  for (let at = 0; at < bytes.length; at += bytes.readUInt32LE(at + 4))
    if (bytes.readUInt32LE(at) === 6)
      found.push({ link: bytes.readUInt32LE(at + 8), ns: bytes.readUInt32LE(at + 16) });
  return found;
}

it('saves every frame of the tapped links, and changes no figure', async () => {
  const { engine, ...figures } = JSON.parse(
    (await run('--pcap', pcap, '--tap', 'h:p0', '--tap', 's:1')).stdout,
  );
  expect(packets().length).toBe(engine.frameHops);
  expect(new Set(packets().map(({ link }) => link))).toEqual(new Set([0, 1]));
  expect(JSON.parse((await run()).stdout)).toMatchObject(figures);
});

it('starts at --from, and says when it is cut', async () => {
  const { stderr } = await run('--pcap', pcap, '--tap', 'h:p0', '--from', '30ms', '--pcap-frames', '25');
  expect(stderr).toContain('holds 25 frames, and was cut there, at 30.');
  expect(packets().map(({ ns }) => ns > 30e6)).toEqual(Array(25).fill(true));
});

it.each([
  [['--pcap', pcap], 'needs --tap'],
  [['--tap', 'h:p0'], 'needs --pcap'],
  [['--pcap', pcap, '--tap', 'h:p7'], 'did you mean h:p0'],
  [['--pcap', pcap, '--tap', 'h:p0', '--pcap-frames', '0'], 'whole number'],
  [['--pcap', lab, '--tap', 'h:p0'], 'replace the lab'],
  [['--pcap', join(folder, 'no', 'x'), '--tap', 'h:p0'], 'folder does not exist'],
])('refuses %j, and leaves the older file', async (args, message) => {
  writeFileSync(pcap, 'older');
  expect(await run(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect([readFileSync(pcap, 'utf8'), readdirSync(folder).length]).toEqual(['older', 2]);
});
