// Bringing things into sight, out of their groups if need be.
import { type Box, boxAround } from '../../../engine/drawing/boxes.ts';
import type { Thing } from '../../../engine/editor/edit.ts';
import type { LabView } from '../../../engine/runtime/view.ts';
import { useFocus } from '../../alerts/focus.ts';
import { useDocument } from '../../state/document.ts';
import { deviceOf, linkAt } from '../../state/lookups.ts';
import { useView } from '../../state/view.ts';
import { sceneOf, useArrangement } from '../../topology/arrangement.ts';
import { uncover } from '../../topology/grouping.ts';
import { placeNotes } from './note-layout.ts';
import { selectThings } from './selection.ts';
import { useCanvas } from './state.ts';

function devicesOf(view: LabView, { kind, id }: Thing): string[] {
  if (kind === 'link') return linkAt(view, id)?.ends.map(deviceOf) ?? [];
  const owners: Partial<Record<Thing['kind'], string>> = {
    device: id,
    port: deviceOf(id),
    vm: view.lab.vms[id]?.host,
    volume: view.lab.volumes[id]?.array,
    workload: view.workloads[id]?.host,
  };
  return [owners[kind] ?? []].flat();
}

function boxesOf(view: LabView, thing: Thing): Box[] {
  const { kind, id } = thing;
  if (kind === 'note') return placeNotes(view.lab).filter(({ name }) => name === id);
  return devicesOf(view, thing).flatMap((device) => {
    const card = sceneOf(view.lab).holders.get(device);
    const row =
      card && [...card.rows, ...card.unlisted].find((each) => each.kind === kind && each.name === id);
    return card && row
      ? { x: card.x, y: card.y + row.top, width: card.width, height: row.height }
      : (card ?? []);
  });
}

export function bringIntoSight(things: Thing[], closely = false): void {
  const { view } = useDocument.getState();
  if (!view) return;
  const devices = things.flatMap((thing) => devicesOf(view, thing));
  uncover(devices);
  const boxes = things.flatMap((thing) => boxesOf(view, thing));
  // A view wide enough for a whole large lab would show a card in a group too small to read.
  const framed = devices.some((name) => sceneOf(view.lab).holders.get(name)?.framed);
  if (boxes.length > 0) useCanvas.setState({ sought: { box: boxAround(boxes), closely: closely || framed } });
}

/** Selects what a search has found, and centres the view on it. */
export function showFound(thing: Thing): void {
  selectThings([thing]);
  bringIntoSight([thing], true);
}

function revealIfGrouped(thing: Thing): void {
  const { view } = useDocument.getState();
  if (!view || !sceneOf(view.lab).parts) return;
  const cards = devicesOf(view, thing).map((name) => sceneOf(view.lab).holders.get(name));
  if (cards.some((card) => card?.group || card?.framed)) bringIntoSight([thing]);
}

/** Shows whatever another panel selects in a group, and an alert's culprit. Gives the way to stop. */
export function revealSelections(svg: SVGSVGElement): () => void {
  // A snapshot opens with something selected.
  const { selection: opening } = useView.getState();
  if (opening && !useArrangement.getState().open) revealIfGrouped(opening);
  const stops = [
    useView.subscribe(({ selection }, before) => {
      if (selection && selection !== before.selection && !svg.matches(':hover, :focus-within'))
        revealIfGrouped(selection);
    }),
    useFocus.subscribe(({ alertId }, before) => {
      const alert = useDocument.getState().view?.alerts.find(({ id }) => id === alertId);
      if (alert && alertId !== before.alertId) revealIfGrouped({ kind: 'port', id: alert.culprit });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
