// Compiles engine/wasm twice and writes engine/runtime/generated: both builds, and their typed bindings.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Program } from 'assemblyscript';
import { describeBindings, describeConstants } from './bindings.ts';
import { optimized } from './optimize.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const output = join(root, 'engine/runtime/generated');
const stampFile = join(output, 'sources.sha256');

const COMMON_FLAGS = [
  'engine/wasm/index.ts',
  '--baseDir',
  root,
  '--runtime',
  'stub',
  '--outFile',
  'engine.wasm',
];
/** The release build comes last: its optimizer's settings are global, and would reach the other. */
const BUILDS = {
  checked: ['--optimizeLevel', '2', '--debug'],
  release: ['--debug', '--noAssert'],
};

function sourcesHash(): string {
  const hash = createHash('sha256');
  for (const folder of ['engine/wasm', 'scripts/engine']) {
    const files = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' });
    for (const file of files.filter((name) => name.endsWith('.ts')).sort()) {
      hash.update(file).update(readFileSync(join(root, folder, file)));
    }
  }
  return hash.digest('hex');
}

async function compile(flags: string[]): Promise<{ wasm: Uint8Array; bindings: string }> {
  const asc = await import('assemblyscript/asc');
  let wasm: Uint8Array = new Uint8Array();
  let bindings = '';
  let program: Program | undefined;
  const transform = {
    afterInitialize(initialized: Program): void {
      program = initialized;
    },
    afterCompile(): void {
      if (program) bindings = describeBindings(program);
    },
  };
  const { error } = await asc.main([...COMMON_FLAGS, ...flags], {
    stderr: process.stderr,
    transforms: [transform as never],
    writeFile: (name, contents) => {
      if (name.endsWith('.wasm') && typeof contents !== 'string') wasm = contents;
    },
  });
  if (error) throw error;
  return { wasm, bindings };
}

const hash = sourcesHash();
if (!existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== hash) {
  mkdirSync(output, { recursive: true });
  for (const [name, flags] of Object.entries(BUILDS)) {
    const { wasm, bindings } = await compile(flags);
    const base64 = Buffer.from(name === 'release' ? await optimized(wasm) : wasm).toString('base64');
    writeFileSync(join(output, `${name}.ts`), `export const wasmBase64: string = '${base64}';\n`);
    writeFileSync(join(output, 'bindings.ts'), `${bindings}\n${describeConstants(wasm)}`);
  }
  writeFileSync(stampFile, hash);
}
await import('../write-engine-version.ts');
