import type { ConsoleOutput } from '../../engine/console/session.ts';
import { refuse } from '../../engine/lab/problems.ts';
import { statusOf } from '../../engine/terminal/console-status.ts';
import { INTERRUPT } from '../../engine/terminal/line-editor.ts';
import { COMMAND_LIMIT_US, endlessMessage, nextTickPs, sleepsUs } from '../../engine/terminal/waiting.ts';
import type { Track } from './track.ts';

/** Types the lines, and simulates until the console is idle or asks a question. Gives what it printed. */
export function typeAndWait(track: Track, device: string, input: string): string {
  const { simulation } = track;
  const printed: string[] = [];
  let lastUs = simulation.nowUs + COMMAND_LIMIT_US;
  const hear = (lines: ConsoleOutput[]): void => {
    for (const { kind, text, atUs } of lines.filter((line) => line.device === device)) {
      if (kind === 'output') printed.push(text);
      else lastUs = atUs + COMMAND_LIMIT_US + sleepsUs(text);
    }
  };
  hear(track.apply({ do: 'console', device, input }));
  while (statusOf(simulation, device)?.busy) {
    if (simulation.nowUs > lastUs) {
      track.apply({ do: 'console', device, input: INTERRUPT });
      refuse(endlessMessage(COMMAND_LIMIT_US));
    }
    hear(track.advanceTo(nextTickPs(simulation.nowPs)));
  }
  return printed.join('\n');
}
