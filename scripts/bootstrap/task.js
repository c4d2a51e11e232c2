// Installs the packages if need be, then runs the TypeScript file that is named, with the other arguments.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureInstalled } from './install.js';
import { ROOT } from './run.js';

ensureInstalled();
const { register } = await import('tsx/esm/api');
register();

const [task = ''] = process.argv.splice(2, 1);
await import(pathToFileURL(join(ROOT, task)).href);
