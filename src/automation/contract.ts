import type { Action } from '../../engine/lab/actions.ts';
import type { Figures, LabEvent } from '../../engine/runtime/figures.ts';
import type { LabView } from '../../engine/runtime/view.ts';

/** A story's step as it is on screen, with its figures filled in. */
export interface StoryStep {
  /** From 1. */
  number: number;
  count: number;
  title: string;
  caption: string;
  /** Empty until the step has run. */
  outcome: string;
  nowUs: number;
}

export interface StoryAutomation {
  /** Resolves with the first step held at its start, or with null if the lab has no story. */
  present(): Promise<StoryStep | null>;
  /** Resolves with that step held at its start. Earlier ones that have not run are simulated first. */
  showStep(number: number): Promise<StoryStep>;
  /** Runs the step on show to its end. */
  finishStep(): Promise<StoryStep>;
  stopPresenting(): Promise<void>;
}

export interface VideoSettings {
  fps: number;
  /** Simulated seconds to a second of video. */
  speed: number;
  /** Gives a picture of the page, in base64. A page can't take its own. */
  screenshot(): Promise<string>;
}

/** While a video is being recorded, `measure` and `finishStep` add frames to it. */
export interface VideoAutomation {
  startVideo(settings: VideoSettings): Promise<void>;
  holdVideo(span: string): Promise<void>;
  /** Gives the WebM file, in base64. */
  stopVideo(): Promise<string>;
}

/** What the page offers to the Playwright fixture as `window.fabriclab`. A call that is refused rejects with the reason. */
export interface Automation extends StoryAutomation, VideoAutomation {
  /** Both leave the lab paused at power-on, and drop the open one without asking. */
  openBundled(id: string, seed?: number): Promise<void>;
  openBytes(fileName: string, base64: string, seed?: number): Promise<void>;
  /** The run up to the moment on show, as a snapshot file in base64. `openBytes` opens one, paused at its time. */
  snapshot(): Promise<string>;
  /** Pauses, simulates a span such as "500ms", and gives its exact figures once the screen shows them. */
  measure(span: string): Promise<Figures>;
  /** Pauses at a moment of the run so far, such as "1.5s", earlier or later than the one on show. */
  rewind(time: string): Promise<void>;
  send(action: Action): Promise<void>;
  /** Pauses, types the lines at a device, simulates until its console is idle or asks, and gives what it printed. */
  console(device: string, input: string): Promise<string>;
  /** Resolves once the screen has caught up with the simulation. The calls above end with this. */
  settle(): Promise<void>;
  view(): LabView;
  /** The latest 5,000, oldest first. */
  events(): LabEvent[];
  nowUs(): number;
}

declare global {
  interface Window {
    fabriclab: Automation;
  }
}
