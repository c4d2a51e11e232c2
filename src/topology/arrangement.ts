// The scene on show: the lab's layout, with the groups that the user has opened.
import { create } from 'zustand';
import { centreOf } from '../../engine/drawing/boxes.ts';
import { type Layout, layOut } from '../../engine/drawing/layout.ts';
import { buildScene, type Positions, type Scene } from '../../engine/drawing/scene.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { useDocument } from '../state/document.ts';

interface Arrangement {
  /** The open groups of a large lab; undefined until the user has opened or closed one. */
  open?: ReadonlySet<string>;
  /** Where devices stood before a script or a console deleted one, so that the rest keep still. */
  held: Positions;
}

export const AUTOMATIC: Arrangement = { open: undefined, held: {} };

export const useArrangement = create<Arrangement>(() => AUTOMATIC);

const arranged = new WeakMap<Lab, { by: Arrangement; layout: Layout; scene: Scene }>();

export function arrange(lab: Lab, by = useArrangement.getState()): { layout: Layout; scene: Scene } {
  const known = arranged.get(lab);
  if (known?.by === by) return known;
  const layout = layOut(lab, by.open);
  const scene = buildScene(lab, layout, {}, by.held);
  arranged.set(lab, { by, layout, scene });
  return { layout, scene };
}

export const sceneOf = (lab: Lab): Scene => arrange(lab).scene;

/** The places to hold once the lab has changed. A new device with no position needs the layout to make room. */
function heldAfter(before: Lab, now: Lab, held: Positions): Positions {
  const lost = Object.keys(before.devices).some((name) => !Object.hasOwn(now.devices, name));
  if (!lost && held === AUTOMATIC.held) return held;
  const { cards, parts } = sceneOf(before);
  const places = { ...held };
  for (const card of cards) places[card.name] = [centreOf(card).x, centreOf(card).y];
  const hasPlace = Object.entries(now.devices).every(
    ([name, { position }]) => position || Object.hasOwn(places, name),
  );
  return hasPlace && !parts ? places : AUTOMATIC.held;
}

useDocument.subscribe(({ view, labId, runId }, before) => {
  if (labId !== before.labId) useArrangement.setState(AUTOMATIC, true);
  if (!view || !before.view || view.lab === before.view.lab) return;
  const { held } = useArrangement.getState();
  const next = runId === before.runId ? heldAfter(before.view.lab, view.lab, held) : AUTOMATIC.held;
  if (next !== held) useArrangement.setState({ held: next });
});
