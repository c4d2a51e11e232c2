// The canvas's changes to the lab. Each is one action, and so one step of Undo.
import type { ModelId } from '../../../engine/catalog/catalog.ts';
import type { Point } from '../../../engine/drawing/curve.ts';
import { addDevice } from '../../../engine/editor/add-device.ts';
import { duplicate } from '../../../engine/editor/duplicate.ts';
import { type Edit, SECTION_OF, type Thing } from '../../../engine/editor/edit.ts';
import { freshName } from '../../../engine/editor/names.ts';
import type { Lab } from '../../../engine/lab/schema.ts';
import { useDocument } from '../../state/document.ts';
import { applyAction, liveLab } from '../../state/engine.ts';
import { toast } from '../../state/toasts.ts';
import { fitTopology } from '../../state/view.ts';
import { AUTOMATIC, useArrangement } from '../../topology/arrangement.ts';
import { refusalOf } from '../refusal.ts';
import { bringIntoSight } from './framing.ts';
import { NOTE } from './note-layout.ts';
import { holdingStill, placingNew } from './placement.ts';
import { selectThings } from './selection.ts';
import { useCanvas } from './state.ts';

let queue: Promise<unknown> = Promise.resolve();

export const shownLab = (): Lab | undefined => useDocument.getState().view?.lab;

/** One at a time, each from the lab that the last one left: two quick clicks must not pick the same name. A refusal is shown. */
export function inTurn(work: (lab: Lab) => Promise<unknown>): Promise<unknown> {
  queue = queue
    .then(() => {
      const lab = shownLab();
      return lab && work(lab);
    })
    .catch((error) => toast(refusalOf(error), 'error'));
  return queue;
}

async function addAndSelect(lab: Lab, edit: Edit, kinds: (keyof typeof SECTION_OF)[]): Promise<void> {
  await applyAction(holdingStill(lab, edit));
  const added = kinds.flatMap((kind) =>
    Object.keys(edit[SECTION_OF[kind]] ?? {})
      .filter((id) => !Object.hasOwn(lab[SECTION_OF[kind]], id))
      .map((id) => ({ kind, id })),
  );
  if (added.length === 0) return;
  selectThings(added);
  bringIntoSight(added);
}

export function addModel(model: ModelId, at?: Point): Promise<unknown> {
  return inTurn((lab) => {
    const edit = at ? addDevice(lab, model, [at.x, at.y]) : placingNew(lab, addDevice(lab, model));
    return addAndSelect(lab, edit, ['device']);
  });
}

export function duplicateThings(things: Thing[]): Promise<unknown> {
  return inTurn(async (lab) => {
    const originals = things.flatMap(({ kind, id }) => (kind === 'device' ? id : []));
    const edit = placingNew(lab, duplicate(await liveLab(), things), originals);
    const kinds = new Set(things.flatMap(({ kind }) => (kind === 'link' || kind === 'port' ? [] : kind)));
    return addAndSelect(lab, edit, [...kinds]);
  });
}

export function tidyLayout(): Promise<unknown> {
  return inTurn(async (lab) => {
    const placed = Object.keys(lab.devices).filter((name) => lab.devices[name]?.position);
    const devices = Object.fromEntries(placed.map((name) => [name, { position: null }]));
    if (placed.length > 0) await applyAction({ do: 'edit-lab', label: 'Tidy the layout', devices });
    useArrangement.setState({ held: AUTOMATIC.held });
    fitTopology();
  });
}

export const retrace = (way: 'undo' | 'redo'): Promise<unknown> => inTurn(() => applyAction({ do: way }));

export function startNote({ x, y }: Point): void {
  useCanvas.setState({ draft: { position: [Math.round(x - NOTE.width / 2), Math.round(y - 2 * NOTE.pad)] } });
}

export function editNote(name: string): void {
  const note = shownLab()?.notes[name];
  if (note) useCanvas.setState({ draft: { name, position: note.position } });
}

/** A note that is left empty goes. */
export async function finishNote(typed: string): Promise<void> {
  const { draft } = useCanvas.getState();
  if (!draft) return;
  const text = typed.trim();
  await inTurn(async (lab) => {
    const name = draft.name ?? freshName(lab, 'note1');
    const old = lab.notes[name]?.text;
    if (text === (old ?? '')) return;
    const label = `${old === undefined ? 'Add' : text ? 'Edit' : 'Delete'} a note`;
    await applyAction({
      do: 'edit-lab',
      label,
      notes: { [name]: text ? { text, position: draft.position } : null },
    });
  });
  if (useCanvas.getState().draft === draft) useCanvas.setState({ draft: null });
}
