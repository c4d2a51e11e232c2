import { spanPs } from '../../engine/runtime/span.ts';
import { usFromPs } from '../../engine/runtime/units.ts';
import { isSnapshot, readSnapshot } from '../../engine/snapshot/read.ts';
import { listBundledLabs } from '../files/bundled.ts';
import { loadLab, sourceOf } from '../files/lab-files.ts';

import { packSnapshot } from '../snapshots/packer.ts';
import { openSnapshot, takeSnapshot } from '../snapshots/snapshots.ts';
import { useDocument } from '../state/document.ts';
import { advance, applyAction, runEndUs, runScript, seekTo } from '../state/engine.ts';
import { useLive } from '../state/live.ts';
import { base64Of, bytesOf } from './base64.ts';
import type { Automation } from './contract.ts';
import { shown } from './screen.ts';
import { storyAutomation } from './story.ts';
import { filmSpan, rollingCamera, videoAutomation } from './video.ts';

export const automation: Automation = {
  ...storyAutomation,
  ...videoAutomation,
  async openBundled(id, seed) {
    const labs = listBundledLabs();
    const source = labs.find((lab) => lab.id === id);
    if (!source)
      throw new Error(
        `No file or bundled lab is named ${id}; the bundled labs are ${labs.map((lab) => lab.id).join(', ')}.`,
      );
    await shown(() => loadLab(source, seed));
  },
  async openBytes(name, base64, seed) {
    const bytes = bytesOf(base64);
    if (!isSnapshot(bytes, name)) return shown(() => loadLab(sourceOf({ name, bytes }), seed));
    if (seed !== undefined) throw new Error('A snapshot goes on with its own seed.');
    await shown(() => openSnapshot(readSnapshot(bytes, name), { name }));
  },
  async snapshot() {
    const bytes = await packSnapshot(await takeSnapshot());
    return base64Of(new Blob([bytes.slice()]));
  },
  async measure(span) {
    const [wholePs, camera] = [spanPs(span), rollingCamera()];
    return shown(() => (camera ? filmSpan(camera, wholePs) : advance(wholePs)));
  },
  async rewind(time) {
    const atPs = spanPs(time);
    if (usFromPs(atPs) > runEndUs())
      throw new Error(`The run has not reached ${time}; it ends at ${runEndUs() / 1e6} s.`);
    await shown(() => seekTo(usFromPs(atPs)));
  },
  send: (action) => shown(() => applyAction(action)),
  console: (device, input) => shown(() => runScript(device, input)),
  // A crowded topology is drawn at low priority, which ends before the page is idle.
  settle: () =>
    shown(() => new Promise((resolve) => requestIdleCallback(() => resolve(), { timeout: 2000 }))),
  view() {
    const { view } = useDocument.getState();
    if (!view) throw new Error('No lab is open.');
    return view;
  },
  events: () => useLive.getState().events.map(({ id: _id, ...event }) => event),
  nowUs: () => useLive.getState().nowUs,
};
