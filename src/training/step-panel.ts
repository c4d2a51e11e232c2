// Brings forward the bottom panel that a step asks for, as that step begins.

import { openConsole } from '../state/consoles.ts';
import { useDocument } from '../state/document.ts';
import { useTimeline } from '../state/timeline.ts';
import { callUpPanel } from '../state/view.ts';
import { panelsFor } from '../workspace/panels.ts';

const FIRST_CONSOLE = /```\s*console[ \t]+(.*\S)/;

export function followStepPanels(): void {
  useDocument.subscribe(({ view, labId, runId }, before) => {
    if (!view?.lesson || useTimeline.getState().recorded) return;
    const { exercise, step } = view.lesson;
    const hasMoved = runId === before.runId && step !== before.view?.lesson?.step;
    if (labId === before.labId && !hasMoved) return;
    const { panel, text = '' } = exercise.steps[step] ?? {};
    if (!panel || !panelsFor(view).some(({ id }) => id === panel)) return;
    const device = FIRST_CONSOLE.exec(text)?.[1] ?? '';
    if (panel === 'console' && Object.hasOwn(view.lab.devices, device)) return openConsole(device);
    callUpPanel(panel);
  });
}
