// A large lab's samples cost the page as much as drawing does, so its run waits while a hand moves the topology.
import type { DOMAttributes } from 'react';
import type { Lab } from '../../engine/lab/schema.ts';
import { giveWay } from '../state/engine.ts';
import { useLive } from '../state/live.ts';

const MOST_LINKS_THAT_RUN_ON = 250;

function onGesture(): void {
  if (useLive.getState().playing) void giveWay();
}

const HANDLERS: DOMAttributes<Element> = {
  onWheelCapture: onGesture,
  onPointerDownCapture: onGesture,
  onPointerMoveCapture: ({ buttons }) => {
    if (buttons !== 0) onGesture();
  },
};

export const givingWay = ({ links }: Lab): DOMAttributes<Element> =>
  links.length > MOST_LINKS_THAT_RUN_ON ? HANDLERS : {};
