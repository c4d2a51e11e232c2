// How long the command line takes to refuse each input that is past a limit, and how much memory.
import type { Suite } from '../finding.ts';
import { faultIn, HEAP_CAP_MB, MOST_RSS_MB, runCapped } from '../limits/capped-cli.ts';
import { FAR_PAST_A_LIMIT, PAST_A_LIMIT } from '../limits/inputs.ts';
import { table } from '../table.ts';

const GOAL_SECONDS = 2;
const LISTED = 10;

export const measure: Suite = async () => {
  const runs = [...PAST_A_LIMIT, ...FAR_PAST_A_LIMIT].map((input) => {
    const ending = runCapped(input);
    return { ...ending, title: input.title, fault: faultIn(input, ending) };
  });
  const slowest = runs.toSorted((a, b) => b.seconds - a.seconds);
  const faults = runs.flatMap(({ title, fault }) => (fault ? `- ${title}: ${fault}` : []));
  const seconds = slowest[0]?.seconds ?? Number.NaN;
  const rssMb = Math.max(...runs.map((run) => run.rssMb));
  const rows = slowest
    .slice(0, LISTED)
    .map((run) => [run.title, run.seconds.toFixed(2), run.cpuSeconds.toFixed(2), run.rssMb.toFixed(0)]);
  return {
    details: [table([['Slowest refusals', 'Seconds', 'CPU seconds', 'Peak MB'], ...rows]), ...faults].join(
      '\n',
    ),
    findings: [
      {
        measure: `Slowest refusal of ${runs.length} inputs past a limit, with a ${HEAP_CAP_MB} MB heap`,
        result: `${seconds.toFixed(2)} s, ${rssMb.toFixed(0)} MB at most${faults.length > 0 ? `; ${faults.length} not refused` : ''}`,
        goal: `${GOAL_SECONDS} s, ${MOST_RSS_MB} MB`,
        met: seconds <= GOAL_SECONDS && faults.length === 0,
      },
    ],
  };
};
