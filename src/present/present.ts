// Starting, steering and leaving a presentation.
import type { Lab } from '../../engine/lab/schema.ts';
import { storyProblems } from '../../engine/story/check.ts';
import { restartLab } from '../files/lab-files.ts';
import { useDocument } from '../state/document.ts';
import { labToSave, pause, play, saveRun } from '../state/engine.ts';
import { type Framing, useFraming } from '../state/framing.ts';
import { useLive } from '../state/live.ts';
import { toastError } from '../state/toasts.ts';
import { fitTopology, useView } from '../state/view.ts';
import { comeBack, forgetAside, isAside, isSideRun } from './aside.ts';
import { isPresenting, NOT_PRESENTING, usePresent } from './state.ts';
import { Teller } from './teller.ts';

let teller: Teller | undefined;
/** How the user had things. */
let before: { playing: boolean; framing: Framing | null } = { playing: false, framing: null };

function noteUser(): void {
  before = { playing: useLive.getState().playing, framing: useFraming.getState().shown };
}

function fillScreen(): void {
  // Refused without a click or a key; the window then serves.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

/** The lab as Save would write it, and a teller for its story. Undefined, with the editor open, if the story does not fit. */
export async function prepareStory(): Promise<{ lab: Lab; seed: number; teller: Teller } | undefined> {
  const [lab, { seed }] = [await labToSave(), await saveRun()];
  const { story } = lab;
  if (storyProblems(lab).length > 0) {
    usePresent.setState({ dialog: 'edit' });
    return undefined;
  }
  noteUser();
  teller = new Teller(lab, seed, story?.steps ?? []);
  usePresent.setState({ ...NOT_PRESENTING, story, steps: story?.steps ?? [] });
  return { lab, seed, teller };
}

/** Resolves as the first step begins. With `held`, for a script, nothing runs yet and the window keeps its size. */
export async function startPresenting({ plain = false, held = false } = {}): Promise<void> {
  await leave();
  if (plain || !useDocument.getState().view?.lab.story) {
    noteUser();
    usePresent.setState({ mode: 'plain', panel: 'performance' });
    if (held) return pause();
    fillScreen();
    return play();
  }
  if (!(await prepareStory())) return;
  usePresent.setState({ mode: 'story' });
  if (!held) fillScreen();
  void teller?.goTo(0, { held });
}

export function goToStep(index: number, { held = false } = {}): void {
  const { mode, steps } = usePresent.getState();
  if (mode === 'story' && index >= 0 && index < steps.length) void teller?.goTo(index, { held });
}

export function nextStep(): void {
  const { index, steps } = usePresent.getState();
  if (index + 1 < steps.length) goToStep(index + 1);
  else void finishStep();
}

export const previousStep = (): void => goToStep(Math.max(0, usePresent.getState().index - 1));
export const finishStep = async (): Promise<void> => teller?.finish();

export const nudgeStep = (): void => teller?.nudge();
export const isStepStill = (): boolean => teller?.isStill ?? false;

export async function reset(): Promise<void> {
  if (usePresent.getState().mode === 'plain') await restartLab();
  else goToStep(0);
}

export async function holdOrPlay(): Promise<void> {
  const { mode, phase } = usePresent.getState();
  if (mode === 'plain' || phase === 'ended') await (useLive.getState().playing ? pause() : play());
  else if (phase !== 'catching-up') teller?.toggleHold();
}

function closeScreen(): void {
  teller?.end();
  teller = undefined;
  usePresent.setState(NOT_PRESENTING);
  if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

/** Ends a presentation or a recording. The user's run is then as they left it. */
export async function leave(): Promise<void> {
  if (usePresent.getState().mode === 'off') return;
  const last = teller;
  closeScreen();
  // A step that is under way must not reach the user's run.
  await last?.finish();
  await comeBack();
  fitTopology();
  useFraming.setState({ wanted: before.framing });
  await (before.playing && !useView.getState().galleryOpen ? play() : pause());
}

useDocument.subscribe(({ runId, labId, view }, last) => {
  const { mode, phase } = usePresent.getState();
  if (mode === 'off') return;
  if (isAside() && isSideRun(last.runId) && !isSideRun(runId)) {
    forgetAside();
    closeScreen();
  } else if (labId !== last.labId) closeScreen();
  else if (mode === 'story' && phase === 'ended' && view?.lab !== last.view?.lab)
    usePresent.setState({ offScript: true });
});

useView.subscribe(({ galleryOpen, evidenceOpen }) => {
  if ((galleryOpen || evidenceOpen) && usePresent.getState().mode !== 'off') leave().catch(toastError);
});

// In full screen the browser keeps Escape for itself.
document.addEventListener('fullscreenchange', () => {
  if (!document.fullscreenElement && isPresenting(usePresent.getState())) leave().catch(toastError);
});
