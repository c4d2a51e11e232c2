import { ChevronLeft, ChevronRight, Download, Radar } from 'lucide-react';
import type { LabView } from '../../engine/runtime/view.ts';
import type { Command } from '../commands/command.ts';
import { linkAt } from '../state/lookups.ts';
import { callUpPanel, useView } from '../state/view.ts';
import { exportCapture, startCapture, stepBack, stepForward } from './capture.ts';
import { useFrames } from './state.ts';

function isCapturing(): boolean {
  const { galleryOpen, evidenceOpen } = useView.getState();
  return !galleryOpen && !evidenceOpen && useFrames.getState().capture !== null;
}

export const FRAME_COMMANDS = {
  'next-frame': {
    label: 'Next frame',
    icon: ChevronRight,
    keys: '>',
    enabled: isCapturing,
    run: stepForward,
  },
  'previous-frame': {
    label: 'Previous frame',
    icon: ChevronLeft,
    keys: '<',
    enabled: isCapturing,
    run: stepBack,
  },
  'export-pcapng': {
    label: 'Export the listed frames as pcapng…',
    icon: Download,
    enabled: () => useFrames.getState().shown.length > 0,
    run: exportCapture,
  },
} satisfies Record<string, Command>;

/** For a link, or a port that has one. */
export function tapCommands(view: LabView, port: string): Command[] {
  const link = linkAt(view, port);
  if (!link) return [];
  const run = (): Promise<void> => {
    callUpPanel('frames');
    return startCapture(link.ends);
  };
  return [{ label: 'Capture frames', icon: Radar, run }];
}
