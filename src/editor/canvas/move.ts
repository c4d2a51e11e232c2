// Moving the selection by pointer or arrow keys, and selecting with a marquee.
import type { PointerEvent as ReactPointerEvent } from 'react';
import { boxAround, overlaps } from '../../../engine/drawing/boxes.ts';
import type { Positions } from '../../../engine/drawing/scene.ts';
import type { Thing } from '../../../engine/editor/edit.ts';
import { isPresenting, usePresent } from '../../present/state.ts';
import { applyAction } from '../../state/engine.ts';
import { sceneOf } from '../../topology/arrangement.ts';
import { inTurn, shownLab } from './edits.ts';
import { placeNotes } from './note-layout.ts';
import { positionOf } from './placement.ts';
import { clientOf, followDrag, toScene } from './pointer.ts';
import { isSelected, selectedThings, selectThings } from './selection.ts';
import { AT_REST, type Places, useCanvas } from './state.ts';

const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-10, 0],
  ArrowRight: [10, 0],
  ArrowUp: [0, -10],
  ArrowDown: [0, 10],
};
const SHIFT_NUDGES = 5;

/** Where those of the things that can move are drawn now. */
function placesOf(things: Thing[]): Places {
  const lab = shownLab();
  if (!lab) return AT_REST;
  const { moving } = useCanvas.getState();
  const chosen = new Set(things.map(({ kind, id }) => `${kind}:${id}`));
  const cards = sceneOf(lab).cards.filter(({ name, framed }) => !framed && chosen.has(`device:${name}`));
  const notes = Object.entries(lab.notes).filter(([name]) => chosen.has(`note:${name}`));
  return {
    devices: Object.fromEntries(
      cards.map((card) => [card.name, moving.devices[card.name] ?? positionOf(card)]),
    ),
    notes: Object.fromEntries(notes.map(([name, { position }]) => [name, moving.notes[name] ?? position])),
  };
}

function shift(from: Places, dx: number, dy: number): void {
  const shifted = (positions: Positions): Positions =>
    Object.fromEntries(
      Object.entries(positions).map(([name, [x, y]]) => [name, [Math.round(x + dx), Math.round(y + dy)]]),
    );
  useCanvas.setState({ moving: { devices: shifted(from.devices), notes: shifted(from.notes) } });
}

async function commitMove(): Promise<void> {
  const { moving } = useCanvas.getState();
  await inTurn(async (lab) => {
    const [devices = [], notes = []] = (['devices', 'notes'] as const).map((section) =>
      Object.entries(moving[section])
        .filter(([name]) => Object.hasOwn(lab[section], name))
        .map(([name, position]) => [name, { position }] as const),
    );
    const count = devices.length + notes.length;
    if (count === 0) return;
    await applyAction({
      do: 'edit-lab',
      label: `Move ${count > 1 ? `${count} things` : (devices[0]?.[0] ?? 'a note')}`,
      ...(devices.length > 0 && { devices: Object.fromEntries(devices) }),
      ...(notes.length > 0 && { notes: Object.fromEntries(notes) }),
    });
  });
  if (useCanvas.getState().moving === moving) useCanvas.setState({ moving: AT_REST });
}

/** Drags a device or a note, and the rest of the selection if it is part of it. */
export function startMove(event: ReactPointerEvent, thing: Thing): void {
  if (event.button !== 0) return;
  const from = placesOf(isSelected(thing) ? selectedThings() : [thing]);
  const start = toScene(clientOf(event));
  followDrag(clientOf(event), {
    move(moved) {
      const { x, y } = toScene(clientOf(moved));
      if (!isSelected(thing)) selectThings([thing]);
      shift(from, x - start.x, y - start.y);
    },
    drop: commitMove,
    cancel: () => useCanvas.setState({ moving: AT_REST }),
  });
}

/** A key that is held down makes one move. Gives the way to stop listening. */
export function listenForNudges(): () => void {
  const listeners = new AbortController();
  let nudged = false;
  const onKeyDown = (event: KeyboardEvent): void => {
    const [dx, dy] = NUDGES[event.key] ?? [];
    const { target } = event;
    const ours =
      target instanceof Element && target.matches('body, .topo-svg, .topo-svg [role=button], .build-entry');
    if (dx === undefined || dy === undefined || !ours || event.defaultPrevented || event.altKey) return;
    const from = placesOf(selectedThings());
    if (isPresenting(usePresent.getState()) || Object.keys({ ...from.devices, ...from.notes }).length === 0)
      return;
    event.preventDefault();
    nudged = true;
    const times = event.shiftKey ? SHIFT_NUDGES : 1;
    shift(from, dx * times, dy * times);
  };
  const finish = (): void => {
    if (nudged) void commitMove();
    nudged = false;
  };
  window.addEventListener('keydown', onKeyDown, listeners);
  for (const type of ['keyup', 'blur']) window.addEventListener(type, finish, listeners);
  return () => listeners.abort();
}

/** Adds the devices and notes that it touches to the selection. */
export function startMarquee(event: ReactPointerEvent): void {
  const lab = shownLab();
  if (!lab) return;
  const before = selectedThings();
  const candidates = [
    ...sceneOf(lab).cards.map((box) => ({ box, thing: { kind: 'device', id: box.name } as Thing })),
    ...placeNotes(lab).map((box) => ({ box, thing: { kind: 'note', id: box.name } as Thing })),
  ].filter(({ thing }) => !isSelected(thing));
  const start = toScene(clientOf(event));
  followDrag(clientOf(event), {
    move(moved) {
      const marquee = boxAround(
        [start, toScene(clientOf(moved))].map((corner) => ({ ...corner, width: 0, height: 0 })),
      );
      useCanvas.setState({ marquee });
      selectThings([
        ...before,
        ...candidates.flatMap(({ box, thing }) => (overlaps(box, marquee) ? thing : [])),
      ]);
    },
    drop: () => useCanvas.setState({ marquee: null }),
    cancel() {
      useCanvas.setState({ marquee: null });
      selectThings(before);
    },
  });
}
