import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { runCommandLine } from '../../program.ts';

const folder = mkdtempSync(join(tmpdir(), 'fabriclab-console-'));
afterAll(() => rmSync(folder, { recursive: true }));

const lab = join(folder, 'small.lab.yaml');
writeFileSync(
  lab,
  `fabriclab: 1
name: Small # A comment to keep.
devices: { db1: { model: linux-host }, sw1: { model: ideal-switch, domain: 1 }, flash: { model: ideal-array } }
links: [{ ends: [db1:p0, sw1:0] }, { ends: [flash:p0, sw1:1] }]
volumes: { data: { array: flash, protocol: fcp, gib: 1, hosts: [db1] } }
workloads: { oltp: { host: db1, volume: data, blockBytes: 4096, readPercent: 100, outstanding: 1, rateIops: 100 } }
`,
);
const ZONING = 'zonecreate "z", "1,0; 1,1"\ncfgcreate "c", "z"\ncfgenable "c"\ny\n';

function start(stdin, ...args) {
  const result = { stdout: '', stderr: '' };
  const output = (name) => ({ write: (text) => (result[name] += text) });
  const terminal = { stdin, stdout: output('stdout'), stderr: output('stderr'), env: {} };
  return {
    result,
    ended: runCommandLine(['console', ...args], terminal).then((code) => ({ ...result, code })),
  };
}
const piped = (script, ...args) => start(Readable.from([Buffer.from(script)]), ...args).ended;

describe('a piped script', () => {
  it('zones, sees counters climb, moves to the host, and saves', async () => {
    const saved = join(folder, 'saved.lab.yaml');
    const count = 'portstatsshow 0 | grep stat_frx\n';
    const script = `${ZONING}${count}sleep 1\n${count}connect db1\nmultipath -ll\n`;
    const { stdout, stderr, code } = await piped(script, lab, 'sw1', '--save', saved);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^sw1:.*> zonecreate "z"/);
    const [before, after] = [...stdout.matchAll(/^stat_frx\s+(\d+)/gm)].map(([, frames]) => Number(frames));
    // One command frame for each of 100 reads a second, over the sleep and the 100 ms after an answer.
    expect(after - before).toBeCloseTo(110, -1);
    expect(stdout).toMatch(/db1.*multipath -ll\n.*active ready/s);
    expect(readFileSync(saved, 'utf8')).toContain('# A comment to keep.');
    expect((await piped('cfgactvshow', saved, 'sw1')).stdout).toMatch(/zone:\s+z/);
  });

  it('prints the same however the script was saved', async () => {
    const script = `${ZONING}portstatsshow 0\n`;
    const windows = `\ufeff${script.replaceAll('\n', '\r\n')}`;
    const plain = await piped(script, lab, 'sw1');
    expect(plain.stdout).toContain('stat_frx');
    expect(await piped(windows, lab, 'sw1')).toEqual(plain);
    expect(await piped(Buffer.from(windows, 'utf16le'), lab, 'sw1')).toEqual(plain);
  });

  it('stops an endless command but not a sleep, and goes on', async () => {
    const { stdout, stderr, code } = await piped(
      'sleep 3\niostat 1\nhelp sleep\n',
      lab,
      'db1',
      '--timeout',
      '2s',
    );
    expect(code).toBe(0);
    expect(stderr).toMatch(/^line 2: the command was still running after 2 s.*\n$/);
    expect(stdout).toMatch(/\^C.*help sleep/s);
  });

  it('says when it ends at a question', async () => {
    expect((await piped(ZONING.replace('y\n', ''), lab, 'sw1')).stderr).toContain('ended at a question');
  });

  it.each([
    ['', ['nowhere', 'sw1'], 'no file or bundled lab'],
    ['', [lab, 'sw2'], 'no device named sw2; did you mean sw1?'],
    ['', [lab, 'constructor'], 'no device named constructor'],
    ['\nconnect db2\nhelp', [lab, 'sw1'], 'line 2: no device named db2'],
    ['\0\0\0\0', [lab, 'sw1'], 'binary'],
    ['help', [lab, 'sw1', '--save', join(folder, 'no', 'x.lab.yaml')], 'folder does not exist'],
    ['help', [lab, 'sw1', '--timeout', 'soon'], '--timeout'],
  ])('exits 2 for %j with %j', async (script, args, message) => {
    const { code, stderr, stdout } = await piped(script, ...args);
    expect(stderr).toContain(message);
    expect([code, stdout.includes('help')]).toEqual([2, false]);
  });
});

it('completes, interrupts and changes device at a terminal, then gives the terminal back', async () => {
  const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode: vi.fn() });
  const { result, ended } = start(stdin, lab, 'sw1');
  const answer = (keys, text) => {
    result.stdout = '';
    stdin.write(keys);
    return vi.waitFor(() => expect(result.stdout).toContain(text), { timeout: 5000, interval: 5 });
  };
  await answer('switchsho\t\r', 'switchState');
  await answer('sleep 100\r', 'sleep 100\r\n');
  await answer('\x03', '^C');
  await answer('\x1b[A\x1b[A\r', 'switchState');
  await answer('connect d\t\r', 'root@db1');
  stdin.write('\x04');
  expect((await ended).code).toBe(0);
  expect(stdin.setRawMode.mock.calls).toEqual([[true], [false]]);
});
