// Runs the suites named on the command line, or all of them, each in a fresh process.
import { fork } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { fail } from '../scripts/bootstrap/run.js';
import { buildApp } from '../scripts/build/steps.ts';
import type { Outcome } from './finding.ts';
import { table } from './table.ts';

const SUITES = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.ts'));

function runSuite(name: string): Promise<Outcome> {
  return new Promise((resolve) => {
    const failure = { measure: name, result: 'the suite failed', goal: '', met: false };
    let outcome: Outcome = { details: 'It ended without a result.', findings: [failure] };
    fork(join(import.meta.dirname, 'run-suite.ts'), [name], {
      execArgv: ['--import', import.meta.resolve('tsx')],
    })
      .on('message', (message) => {
        outcome = message as Outcome;
      })
      .on('close', () => resolve(outcome));
  });
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !SUITES.includes(name));
if (unknown) fail(`There is no suite "${unknown}". The suites are ${SUITES.join(', ')}.`);

await buildApp();
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
const rows = [['Measure', 'Result', 'Goal', '']];
for (const name of asked.length > 0 ? asked : SUITES) {
  console.log(`\n## ${name}\n`);
  const { details, findings } = await runSuite(name);
  console.log(details);
  for (const { measure, result, goal, met } of findings) {
    rows.push([measure, result, goal, met ? 'met' : 'MISSED']);
    if (!met) process.exitCode = 1;
  }
}
console.log(`\n## Summary\n\n${table(rows)}`);
