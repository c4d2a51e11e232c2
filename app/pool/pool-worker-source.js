// A thread does not inherit its parent's TypeScript loader, so one that runs from source brings its own.
import { tsImport } from 'tsx/esm/api';

await tsImport('./pool-worker.ts', import.meta.url);
