// The package's main export. Every name here is public for good: index.test.ts pins them.
export type { SweepResult } from '../../engine/analysis/sweep/result.ts';

export { InputError, type Problem } from '../../engine/lab/problems.ts';
export { type BundledLab, bundledLabs } from './bundled.ts';
export { type CheckOptions, type CheckResult, check } from './check.ts';
export { type Imported, importFile, importText, labFromImport } from './import.ts';
export { type Checkpoint, type LabRun, openLab } from './lab-run.ts';
export { type SweepOptions, sweep } from './sweep.ts';
export type * from './types.ts';
