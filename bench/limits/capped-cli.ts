// Runs the built command line on one input, in a process whose heap is capped, and measures that process.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const HEAP_CAP_MB = 256;
/** The heap's cap does not cover buffers or the engine's memory; this does. */
export const MOST_RSS_MB = 512;
const PATIENCE_MS = 120_000;

const CLI =
  process.env.FABRICLAB_CLI ?? fileURLToPath(new URL('../../dist/cli/fabriclab.js', import.meta.url));
/** On Linux `maxRSS` starts from the parent's size, so the process's own peak is read where there is one. */
const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(`
  import { existsSync, readFileSync, writeSync } from 'node:fs';
  process.on('exit', () => {
    const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '';
    const usage = process.resourceUsage();
    writeSync(3, JSON.stringify({ ...usage, maxRSS: Number(/VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? usage.maxRSS) }));
  });`)}`;

export interface Input {
  title: string;
  /** FILE stands for the content's file. */
  command: string;
  fileName?: string;
  content?: () => string | Uint8Array;
  /** What the refusal must say; absent for an input that must work. */
  says?: RegExp;
}

export interface Ending {
  /** Null if the process was killed, as it is when it passes the cap. */
  exitCode: number | null;
  stderr: string;
  seconds: number;
  cpuSeconds: number;
  rssMb: number;
}

export function runCapped(input: Input, nodeFlags = [`--max-old-space-size=${HEAP_CAP_MB}`]): Ending {
  const { command, fileName = 'big.lab.yaml', content } = input;
  const cwd = mkdtempSync(join(tmpdir(), 'fabriclab-limits-'));
  try {
    const bytes = content?.();
    const inFile = command.includes('FILE');
    if (bytes !== undefined && inFile) writeFileSync(join(cwd, fileName), bytes);
    const args = [
      ...nodeFlags,
      '--import',
      REPORT_USAGE,
      CLI,
      ...command.replace('FILE', fileName).split(' '),
    ];
    const startMs = performance.now();
    const { status, output } = spawnSync(process.execPath, args, {
      cwd,
      input: inFile ? '' : bytes,
      stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
      timeout: PATIENCE_MS,
      maxBuffer: 2 ** 26,
    });
    const { userCPUTime = Number.NaN, systemCPUTime, maxRSS } = JSON.parse(output[3]?.toString() || '{}');
    return {
      exitCode: status,
      stderr: String(output[2]),
      seconds: (performance.now() - startMs) / 1000,
      cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
      rssMb: (maxRSS * 1024) / 1e6,
    };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** Why an ending is not the one that the input should have, if it is not. */
export function faultIn({ says }: Input, { exitCode, stderr, rssMb }: Ending): string | undefined {
  const said = stderr.trim().slice(0, 300);
  if (exitCode !== (says ? 2 : 0)) return `exit code ${exitCode}: ${said}`;
  if (says && !says.test(stderr)) return `it does not name the limit: ${said}`;
  if (/^\s+at .*:\d+/m.test(stderr)) return 'it printed a stack trace';
  return !says || rssMb <= MOST_RSS_MB ? undefined : `it took ${Math.round(rssMb)} MB`;
}
