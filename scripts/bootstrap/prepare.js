// npm runs this before it packs the project, for a tarball or an install from git, and also after it installs the
// project's own packages. The second needs no build: `npm start` makes its own, and may be what is installing.
import { realpathSync } from 'node:fs';
import { ROOT, run } from './run.js';

const { npm_command: command, npm_config_local_prefix: project = ROOT } = process.env;
const isPacking = command === 'pack' || command === 'publish';
const isForAnother = realpathSync(project) !== realpathSync(ROOT);

// On stderr, since `npm pack` prints the tarball's name for scripts to read.
if (isPacking || isForAnother) {
  const built = run(process.execPath, ['scripts/bootstrap/task.js', 'scripts/build.ts'], {
    stdio: [0, 2, 2],
  });
  if (!built) process.exit(1);
}
