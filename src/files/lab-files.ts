import { decodeText } from '../../engine/lab/decode.ts';
import { InputError } from '../../engine/lab/problems.ts';
import { readLab } from '../../engine/lab/read.ts';
import { writeLab } from '../../engine/lab/write.ts';
import { isSnapshot, readSnapshot } from '../../engine/snapshot/read.ts';
import { isLabFile } from '../import/read-sources.ts';
import { showImport } from '../import/state.ts';
import { type OpenedFile, platform } from '../platform/platform.ts';
import { saveSnapshot } from '../snapshots/snapshot-files.ts';
import { openSnapshot } from '../snapshots/snapshots.ts';
import { hasUnsavedWork, useSnapshots } from '../snapshots/state.ts';
import { type LabSource, useDocument } from '../state/document.ts';
import { labToSave, play, restartRun, seekTo, startRun } from '../state/engine.ts';
import { useTimeline } from '../state/timeline.ts';
import { toast, toastError } from '../state/toasts.ts';
import { useView } from '../state/view.ts';
import { flushPlace, forgetPlace } from '../training/keep-place.ts';
import { ask, usePrompts } from './prompts.ts';
import { showDocument } from './show-document.ts';

/** Replaces the open lab, without asking, and leaves the new one paused at power-on. */
export async function loadLab(source: LabSource, seed?: number): Promise<void> {
  await startRun(source.lab, seed);
  showDocument(source);
}

export function sourceOf({ name, bytes, token }: OpenedFile): LabSource {
  const text = decodeText(bytes, name);
  return { lab: readLab(text, name), fileName: name, text, token };
}

/** Writes to what was opened: a snapshot, or a lab file. False when the user cancels. */
export function saveDocument(): Promise<boolean> {
  return useSnapshots.getState().file ? saveSnapshot({ inPlace: true }) : saveLab();
}

/** A lab file has no room for bookmarks and notes, so they need a snapshot. A rewound run is saved as it ends. */
export async function saveWork(): Promise<boolean> {
  if (useTimeline.getState().recorded) await seekTo(Number.POSITIVE_INFINITY);
  return useSnapshots.getState().annotated ? saveSnapshot({ inPlace: true }) : saveDocument();
}

/** Asks about unsaved work, if there is any. */
export async function mayLeave(): Promise<boolean> {
  await flushPlace();
  const { view } = useDocument.getState();
  if (!hasUnsavedWork() || !view) return true;
  const rewound = useTimeline.getState().recorded
    ? ' The run is rewound, so saving goes to its end first.'
    : '';
  const choice = await ask(
    `Save your changes to “${view.lab.name}”?`,
    `They will be lost if you don’t.${rewound}`,
    {
      discard: 'Don’t save',
      save: useSnapshots.getState().annotated ? 'Save snapshot' : 'Save',
    },
  );
  return choice === 'save' ? saveWork() : choice === 'discard';
}

export async function openLab(source: LabSource): Promise<void> {
  if (!(await mayLeave())) return;
  // A lab opens on its charts, whichever panel the last one was left at.
  useView.setState(({ panels }) =>
    panels.includes('performance') ? {} : { panels: ['performance', panels[1]] },
  );
  await loadLab(source);
  await play();
}

async function openSnapshotFile({ name, bytes, token }: OpenedFile): Promise<void> {
  const snapshot = readSnapshot(bytes, name);
  if (await mayLeave()) await openSnapshot(snapshot, { name, token });
}

/** Says why a file could not be opened. */
export function showRefusal(error: unknown): void {
  if (error instanceof InputError) {
    const { problems } = error;
    usePrompts.setState({ refusal: { fileName: problems[0]?.file ?? 'The file', problems } });
  } else toastError(error);
}

/** Opens a lab or a snapshot, or offers to import what is neither. A bad one leaves the open lab alone. */
export async function openFile(coming: Promise<OpenedFile | null> | OpenedFile): Promise<void> {
  try {
    const file = await coming;
    if (!file) return;
    if (isSnapshot(file.bytes, file.name)) await openSnapshotFile(file);
    else if (isLabFile(file)) await openLab(sourceOf(file));
    else showImport([file]);
  } catch (error) {
    showRefusal(error);
  }
}

/** False when the user cancels. */
export async function saveLab({ asNewFile = false } = {}): Promise<boolean> {
  const { source } = useDocument.getState();
  if (!source) return false;
  const lab = await labToSave();
  const text = writeLab(lab, source.text);
  const saved = await platform.saveFile({
    suggestedName: source.fileName,
    text,
    token: asNewFile ? undefined : source.token,
  });
  if (!saved) return false;
  useDocument.setState({ source: { lab, text, fileName: saved.name, token: saved.token }, edited: false });
  useSnapshots.setState({ file: null });
  toast(`Saved ${saved.name}`, 'ok');
  return true;
}

async function restartLesson({ lab }: LabSource): Promise<void> {
  const text = 'The lab, your answers and your points go back to the start. Your best result is kept.';
  if (!(await ask('Start again from the beginning?', text, { restart: 'Start again' }))) return;
  await flushPlace();
  await restartRun(lab);
  useDocument.setState({ edited: false });
  useView.setState({ cursorUs: null, migratingVm: null });
  await forgetPlace();
  await play();
}

/** Back to power-on, with or without the user's changes. */
export async function restartLab(): Promise<void> {
  const { source, edited } = useDocument.getState();
  if (!source) return;
  if (useSnapshots.getState().keptElsewhere) return restartLesson(source);
  const choice = edited
    ? await ask('Restart from power-on?', 'You have changed this lab since it was opened or saved.', {
        keep: 'Keep my changes',
        discard: 'Discard changes',
      })
    : 'discard';
  if (!choice) return;
  await restartRun(choice === 'keep' ? await labToSave() : source.lab);
  if (choice === 'discard') useDocument.setState({ edited: false });
  useView.setState({ cursorUs: null, migratingVm: null });
  await play();
}
