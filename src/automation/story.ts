// A script's presentation: each step waits at its start, and runs only when it is told to finish.
import { SAMPLE_PS } from '../../engine/runtime/simulation.ts';
import { usFromPs } from '../../engine/runtime/units.ts';
import { captionParts, isSettled } from '../present/caption-text.ts';
import { finishStep, goToStep, isStepStill, leave, nudgeStep, startPresenting } from '../present/present.ts';
import { usePresent } from '../present/state.ts';
import { useLive } from '../state/live.ts';
import type { Camera } from './camera.ts';
import type { StoryAutomation, StoryStep } from './contract.ts';
import { shown } from './screen.ts';
import { rollingCamera } from './video.ts';

function isOver(): boolean {
  const state = usePresent.getState();
  return state.mode !== 'story' || state.problem !== null || isSettled(state);
}

async function until(test: () => boolean): Promise<void> {
  while (!isOver() && !test()) await new Promise(requestAnimationFrame);
}

function stepOnShow(): StoryStep {
  const state = usePresent.getState();
  const { index, steps, problem } = state;
  if (problem) throw new Error(problem);
  const step = steps[index];
  if (!step) throw new Error('No story is being presented.');
  const words = (text = ''): string =>
    captionParts(text, state, index)
      .map((part) => part.text)
      .join('');
  return {
    number: index + 1,
    count: steps.length,
    title: step.title,
    caption: words(step.caption),
    outcome: isSettled(state) ? words(step.outcome) : '',
    nowUs: useLive.getState().nowUs,
  };
}

/** A step moves a sample at a time; in the frames between, only the traffic does. */
async function filmStep(camera: Camera): Promise<void> {
  const { steps, index } = usePresent.getState();
  const framesPerSample = usFromPs(SAMPLE_PS) / (camera.frameUs * (steps[index]?.speed ?? 1));
  for (let owed = 0; !isOver(); ) {
    const beforeUs = useLive.getState().nowUs;
    nudgeStep();
    await until(isStepStill);
    if (useLive.getState().nowUs > beforeUs) owed += framesPerSample;
    for (; owed > 0.5; owed--) await camera.shoot();
  }
}

export const storyAutomation: StoryAutomation = {
  async present() {
    await shown(async () => {
      await startPresenting({ held: true });
      if (usePresent.getState().mode === 'off') throw new Error('The story does not fit the lab.');
      await until(isStepStill);
    });
    return usePresent.getState().mode === 'story' ? stepOnShow() : null;
  },
  async showStep(number) {
    const { mode, steps } = usePresent.getState();
    if (mode !== 'story') throw new Error('No story is being presented.');
    if (!steps[number - 1]) throw new Error(`There is no step ${number}; the story has ${steps.length}.`);
    goToStep(number - 1, { held: true });
    await shown(() => until(isStepStill));
    return stepOnShow();
  },
  async finishStep() {
    const camera = rollingCamera();
    await shown(async () => {
      await (camera ? filmStep(camera) : finishStep());
      await until(() => false);
    });
    return stepOnShow();
  },
  stopPresenting: () => shown(leave),
};
