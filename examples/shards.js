// What several machines would do, on one: each runs a share of the suite, and their reports are merged.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';

const SHARDS = 2;

rmSync('blob-report', { recursive: true, force: true });
for (let shard = 1; shard <= SHARDS; shard++) {
  // A file of its own, or each shard would clear the last one's report.
  const env = { ...process.env, PLAYWRIGHT_BLOB_OUTPUT_FILE: `blob-report/shard-${shard}.zip` };
  try {
    execSync(`npx playwright test --project suite --shard ${shard}/${SHARDS} --reporter blob`, {
      env,
      stdio: 'inherit',
    });
  } catch {
    // The merged report shows what failed.
    process.exitCode = 1;
  }
}
execSync('npx playwright merge-reports --reporter list,html blob-report', {
  env: { ...process.env, PLAYWRIGHT_HTML_OPEN: 'never' },
  stdio: 'inherit',
});
