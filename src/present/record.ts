// Recording a story, and keeping it in the user's lab.

import { create } from 'zustand';
import { SAMPLE_PS } from '../../engine/runtime/poll.ts';
import { psFromUs } from '../../engine/runtime/units.ts';
import { capturedRun } from '../../engine/story/capture.ts';
import { MOST_STEPS, type Step, type Story } from '../../engine/story/schema.ts';
import { useDocument } from '../state/document.ts';
import { applyAction, callEngine, play } from '../state/engine.ts';
import { sentence } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { useTimeline } from '../state/timeline.ts';
import { asideLog, isAside, isSideRun, pauseAside, STAGE, startAside } from './aside.ts';
import { leave, prepareStory } from './present.ts';
import { sceneOnShow } from './scene-setting.ts';
import { usePresent } from './state.ts';

/** Where the last step ended. */
let mark = { untilUs: 0, logLength: 0 };

/** The story as it was before a rewind took it back. */
export const useLeftBehind = create<{ story?: Story }>(() => ({}));

/** Writes it into the user's lab, whichever run is on show. */
export async function keepStory(story: Story | undefined): Promise<void> {
  const edit = { do: 'edit-lab', label: story ? 'Edit the story' : 'Delete the story' } as const;
  // A patch merges, so what the story lacks must be named.
  const patch = story && { title: null, timeline: null, ...JSON.parse(JSON.stringify(story)), draft: null };
  const action = { ...edit, story: patch ?? null };
  if (isAside()) {
    const refusal = await callEngine((engine) => engine.applyBehind(action));
    if (refusal !== null) throw new Error(sentence(refusal));
    useDocument.setState({ edited: true });
    usePresent.setState({ story });
  } else await applyAction(action);
  useLeftBehind.setState({ story: undefined });
}

/** New steps follow those that there are, which are first played at full speed. */
export async function startRecording(): Promise<void> {
  await leave();
  const prepared = await prepareStory();
  if (!prepared) return;
  const { lab, seed, teller } = prepared;
  usePresent.setState({ mode: 'recording', phase: 'catching-up' });
  if (lab.story) await teller.goTo(lab.story.steps.length - 1, { hurried: true });
  else await startAside(lab, seed);
  const { problem, mode } = usePresent.getState();
  if (mode !== 'recording') return;
  if (problem) {
    await leave();
    throw new Error(`The story so far cannot be played. ${problem}`);
  }
  mark = { untilUs: useLive.getState().nowUs, logLength: (await asideLog()).length };
  usePresent.setState({ phase: 'ended', frame: [] });
  await play();
}

/** Pauses at the end of the present sample, and asks for the step's words. */
export async function captureStep(): Promise<void> {
  if ((usePresent.getState().story?.steps.length ?? 0) >= MOST_STEPS)
    throw new Error(`A story has at most ${MOST_STEPS} steps.`);
  await pauseAside();
  const overPs = psFromUs(useLive.getState().nowUs) % SAMPLE_PS;
  if (overPs > 0n) await STAGE.advance(SAMPLE_PS - overPs);
  const [log, untilUs] = [await asideLog(), useLive.getState().nowUs];
  if (untilUs < mark.untilUs || log.length < mark.logLength)
    throw new Error('The lab has been rewound into an earlier step. Press Done, and record again to go on.');
  const run = capturedRun(log.slice(mark.logLength), psFromUs(mark.untilUs), psFromUs(untilUs));
  const step = { title: '', ...run, ...sceneOnShow() };
  usePresent.setState({ dialog: { step, untilUs, logLength: log.length } });
}

export async function addStep(step: Step, end: typeof mark): Promise<void> {
  const { story } = usePresent.getState();
  await keepStory({ ...story, steps: [...(story?.steps ?? []), step] });
  mark = end;
  usePresent.setState({ dialog: null });
  await play();
}

let seenJumps = 0;

useDocument.subscribe(({ view, labId, runId }, before) => {
  const { jumps } = useTimeline.getState();
  const hasJumped = jumps !== seenJumps;
  seenJumps = jumps;
  if (labId !== before.labId) return useLeftBehind.setState({ story: undefined });
  if (isSideRun(runId) || runId !== before.runId || view?.lab === before.view?.lab) return;
  const [now, was, { story }] = [view?.lab.story, before.view?.lab.story, useLeftBehind.getState()];
  const isSame = (other: Story | undefined): boolean => JSON.stringify(now) === JSON.stringify(other);
  if (story && isSame(story)) useLeftBehind.setState({ story: undefined });
  else if (!story && hasJumped && was && !isSame(was)) useLeftBehind.setState({ story: was });
});
