import {
  linkSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { readSnapshot } from '../../../../engine/snapshot/read.ts';
import { runCommandLine } from '../../program.ts';

const folder = mkdtempSync(join(tmpdir(), 'fabriclab-export-'));
const at = (name) => join(folder, name);
afterAll(() => rmSync(folder, { recursive: true }));
vi.mock('../../../launcher/paths.ts', async (original) => ({
  ...(await original()),
  webFolder: () => folder,
}));

async function fabriclab(...args) {
  let stderr = '';
  const terminal = { stdout: { write() {} }, stderr: { write: (text) => (stderr += text) }, env: {} };
  return { code: await runCommandLine(args, terminal), stderr };
}

async function exported(name, ...options) {
  expect(await fabriclab('export', at('run.labsnap'), '--to', at(name), ...options)).toMatchObject({
    code: 0,
  });
  return readFileSync(at(name), 'utf8');
}

beforeAll(async () => {
  const lab = readFileSync('public/labs/congestion.lab.yaml', 'utf8').replace('at: 2s', 'at: 200ms');
  writeFileSync(at('a.lab.yaml'), lab);
  await fabriclab('run', at('a.lab.yaml'), '--until', '400ms', '--snapshot', at('run.labsnap'));
  // On Windows a symbolic link needs a privilege.
  (process.platform === 'win32' ? linkSync : symlinkSync)(at('run.labsnap'), at('link.json'));
});

it('chooses the format by the ending', async () => {
  expect(await exported('a.SVG')).toContain('>warehouse</text>');
  expect(await exported('b.svg', '--chart', 'latency', '--theme', 'dark')).toMatch(
    /#13161c.*>Mean latency</s,
  );
  expect(await exported('a.csv', '--table', 'ports')).toContain('\r\n0,0.1,bully:p0,online,');
  expect(JSON.parse(await exported('a.json')).tables.workloads).toHaveLength(8);
  expect(await exported('a.html', '--report', '--title', 'For Zoë', '--around', '0.2s')).toMatch(
    /<h1>For Zoë<.*<h3>Start bully-scan</s,
  );
});

it('puts the snapshot in the built template, or says that there is none', async () => {
  const unbuilt = await fabriclab('export', at('run.labsnap'), '--to', at('live.html'));
  expect(unbuilt).toEqual({ code: 1, stderr: expect.stringContaining('npm run build') });
  writeFileSync(at('leave-behind.template'), '<script type="text/plain" id="fabriclab-snapshot"></script>');
  const bytes = Buffer.from((await exported('live.html')).match(/>(.*)</)[1], 'base64');
  expect(readSnapshot(bytes, 'live').history).toHaveLength(4);
});

it.each([
  ['run.labsnap', 'x.png', [], 'the app exports PNG'],
  ['run.labsnap', 'x.svg', ['--chart', 'latncy'], 'did you mean latency?'],
  ['run.labsnap', 'x.svg', ['--chart', 'study'], 'has nothing to show'],
  ['run.labsnap', 'x.csv', ['--chart', 'iops'], '--chart is for .svg files'],
  ['run.labsnap', 'x.csv', ['--table', 'constructor'], 'no table named constructor'],
  ['run.labsnap', 'x.html', ['--title', 'a'], '--title needs --report'],
  ['run.labsnap', 'x.html', ['--report', '--around', '1s'], 'there are changes at 0.2s'],
  ['run.labsnap', 'none/x.svg', [], 'none'],
  ['run.labsnap', 'link.json', [], 'would replace the snapshot'],
  ['a.lab.yaml', 'x.svg', [], 'is a lab, not a snapshot'],
])('refuses %s to %s %j, and writes nothing', async (from, to, options, reason) => {
  const before = readdirSync(folder);
  const result = await fabriclab('export', at(from), '--to', at(to), ...options);
  expect(result).toEqual({ code: 2, stderr: expect.stringContaining(reason) });
  expect(readdirSync(folder)).toEqual(before);
});
