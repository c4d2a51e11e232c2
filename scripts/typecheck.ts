import { fail, runTool } from './bootstrap/run.js';
import { buildEngine } from './build/steps.ts';

// The AssemblyScript compiler checks engine/wasm, and its output is part of the other two checks.
buildEngine();
if (!runTool('typescript', ['-p', 'tsconfig.json'])) fail('The source has type errors.');
if (!runTool('typescript', ['-p', 'scripts/typecheck/tsconfig.engine.json'])) {
  fail('engine/ uses something that only Node or only a browser has.');
}
