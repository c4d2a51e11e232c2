// What the canvas shows while the user works on it. None of it is part of the lab.
import { create } from 'zustand';
import type { Box } from '../../../engine/drawing/boxes.ts';
import type { Point } from '../../../engine/drawing/curve.ts';
import type { Positions } from '../../../engine/drawing/scene.ts';
import type { Thing } from '../../../engine/editor/edit.ts';

export interface Places {
  /** Centres. */
  devices: Positions;
  /** Top left corners. */
  notes: Positions;
}

/** A cable or a catalog entry under the pointer. */
export interface Carry {
  client: Point;
  /** What letting go would do, or why it would be refused. */
  caption: string;
  refused?: boolean;
  /** The devices that would take it. */
  targets: Set<string>;
  over?: string;
  /** The device or port that a cable comes from, and its ends in the scene. */
  from?: string;
  band?: [Point, Point];
  /** Where a device or note would land. */
  outline?: Box;
}

export interface CanvasState {
  /** Null while the topology is not on screen. */
  svg: SVGSVGElement | null;
  /** The selection, when it is several things or a note. Otherwise empty, and `useView.selection` holds it. */
  group: Thing[];
  /** Where things are drawn while they are dragged, and until the engine has the move. */
  moving: Places;
  carry: Carry | null;
  marquee: Box | null;
  /** The device whose ports are laid out to choose from. */
  tray: string | null;
  /** The device that the cable dialog starts from. */
  cableFrom: string | null;
  /** The note being typed; a new one has no name yet. */
  draft: { name?: string; position: [number, number] } | null;
  /** A box to bring into sight: `closely` centres on it, and otherwise the view moves only if it must. */
  sought: { box: Box; closely: boolean } | null;
  sideTab: 'lesson' | 'guide' | 'outline' | 'build' | null;
}

export const AT_REST: Places = { devices: {}, notes: {} };

export const IDLE = {
  group: [],
  moving: AT_REST,
  carry: null,
  marquee: null,
  tray: null,
  cableFrom: null,
  draft: null,
  sought: null,
  sideTab: null,
} satisfies Partial<CanvasState>;

export const useCanvas = create<CanvasState>(() => ({ svg: null, ...IDLE }));
