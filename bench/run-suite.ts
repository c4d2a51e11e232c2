// Runs one suite, and hands its outcome to the process that asked, or prints it.
import type { Suite } from './finding.ts';

const { measure }: { measure: Suite } = await import(`./suites/${process.argv[2]}.ts`);
const outcome = await measure();
if (process.send) process.send(outcome, () => process.disconnect());
else console.log(outcome.details, outcome.findings);
