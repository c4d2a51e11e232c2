import type { Figures } from '../../engine/runtime/figures.ts';
import { spanPs } from '../../engine/runtime/span.ts';
import { usFromPs } from '../../engine/runtime/units.ts';
import { callEngine } from '../state/engine.ts';
import { base64Of } from './base64.ts';
import { Camera } from './camera.ts';
import type { VideoAutomation } from './contract.ts';

let camera: Camera | undefined;

export const rollingCamera = (): Camera | undefined => camera;

function needCamera(): Camera {
  if (!camera) throw new Error('No video is being recorded.');
  return camera;
}

/** Simulated time that no frame has shown yet, so that many short spans make the same video as one long one. */
let unfilmedPs = 0n;

/** Simulates a span a frame at a time, and gives the whole span's figures. */
export async function filmSpan(rolling: Camera, wholePs: bigint): Promise<Figures> {
  const framePs = BigInt(Math.max(1, Math.round(rolling.frameUs * 1e6)));
  for (let leftPs = wholePs; ; ) {
    const duePs = framePs - unfilmedPs;
    const stepPs = leftPs < duePs ? leftPs : duePs;
    const joined = leftPs < wholePs;
    const figures = await callEngine<Figures>((engine) => engine.advance(stepPs, joined));
    leftPs -= stepPs;
    unfilmedPs = (unfilmedPs + stepPs) % framePs;
    if (stepPs === duePs) await rolling.shoot();
    if (leftPs === 0n) return figures;
  }
}

export const videoAutomation: VideoAutomation = {
  async startVideo(settings) {
    if (camera) throw new Error('A video is being recorded already.');
    camera = await Camera.start(settings);
    unfilmedPs = 0n;
  },
  holdVideo: async (span) => needCamera().hold(usFromPs(spanPs(span)) / 1e6),
  async stopVideo() {
    const last = needCamera();
    camera = undefined;
    return base64Of(await last.finish());
  },
};
