import { pathToFileURL } from 'node:url';
import { buildApp, CLI_FILE } from './build/steps.ts';

await buildApp();

// npm moved to the project's folder, but a lab's path is relative to where the command was typed.
process.chdir(process.env.INIT_CWD ?? '.');
// In this process, so that a signal meant to stop the app reaches it.
process.argv.splice(1, 1, CLI_FILE, 'open');
await import(pathToFileURL(CLI_FILE).href);
