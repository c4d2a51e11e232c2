import {
  Blocks,
  Cable,
  CopyPlus,
  LayoutDashboard,
  Pencil,
  Redo2,
  SquareDashed,
  StickyNote,
  TextSearch,
  Trash2,
  Undo2,
} from 'lucide-react';
import type { Thing } from '../../../engine/editor/edit.ts';
import type { Command } from '../../commands/command.ts';
import { isPresenting, usePresent } from '../../present/state.ts';
import { useDocument } from '../../state/document.ts';
import { useView } from '../../state/view.ts';
import { GROUP_COMMANDS } from '../../topology/grouping.ts';
import { openDelete } from '../state.ts';
import { duplicateThings, editNote, retrace, shownLab, startNote, tidyLayout } from './edits.ts';
import { middleOfView } from './pointer.ts';
import { selectedThings, selectThings } from './selection.ts';
import { useCanvas } from './state.ts';

/** A stray key must not change a lab that is being presented. */
const onCanvas = (): boolean =>
  !isPresenting(usePresent.getState()) &&
  useCanvas.getState().svg !== null &&
  !useView.getState().dockMaximised;
const deviceNames = (): string[] => Object.keys(shownLab()?.devices ?? {});
const hasSelection = (): boolean => onCanvas() && selectedThings().length > 0;

function selectedNote(): string | undefined {
  const [first, second] = selectedThings();
  return first?.kind === 'note' && !second ? first.id : undefined;
}

function retracing(
  way: 'undo' | 'redo',
  verb: string,
  icon: typeof Undo2,
  keys: string,
): Command & { icon: typeof Undo2 } {
  const step = (): string | undefined => useDocument.getState().view?.[way];
  return {
    get label(): string {
      return step() ? `${verb}: ${step()}` : verb;
    },
    icon,
    keys,
    enabled: () =>
      step() !== undefined && !useView.getState().galleryOpen && !useView.getState().evidenceOpen,
    run: () => retrace(way),
  };
}

function selectAll(): void {
  const things = (kind: Thing['kind'], ids: string[]): Thing[] => ids.map((id) => ({ kind, id }));
  selectThings([...things('device', deviceNames()), ...things('note', Object.keys(shownLab()?.notes ?? {}))]);
}

function openCableDialog(): void {
  const device = selectedThings().find(({ kind }) => kind === 'device')?.id;
  useCanvas.setState({ cableFrom: device ?? deviceNames()[0] ?? null });
}

export const CANVAS_COMMANDS = {
  ...GROUP_COMMANDS,
  undo: retracing('undo', 'Undo', Undo2, 'Mod+Z'),
  redo: retracing('redo', 'Redo', Redo2, 'Mod+Shift+Z'),
  catalog: {
    label: 'Show the catalog',
    icon: Blocks,
    keys: 'B',
    enabled: onCanvas,
    run: () => useCanvas.setState({ sideTab: 'build' }),
  },
  cable: {
    label: 'Cable…',
    icon: Cable,
    keys: 'C',
    enabled: () => onCanvas() && deviceNames().length > 1,
    run: openCableDialog,
  },
  'add-note': {
    label: 'Add a note',
    icon: StickyNote,
    keys: 'N',
    enabled: onCanvas,
    run: () => startNote(middleOfView()),
  },
  'edit-note': {
    label: 'Edit the note',
    icon: Pencil,
    keys: 'F2',
    enabled: () => onCanvas() && selectedNote() !== undefined,
    run: () => editNote(selectedNote() ?? ''),
  },
  duplicate: {
    label: 'Duplicate',
    icon: CopyPlus,
    keys: 'Mod+D',
    enabled: hasSelection,
    run: () => duplicateThings(selectedThings()),
  },
  delete: {
    label: 'Delete',
    icon: Trash2,
    keys: 'Delete',
    enabled: hasSelection,
    run: () => openDelete(selectedThings()),
  },
  'select-all': { label: 'Select all', icon: SquareDashed, keys: 'Mod+A', enabled: onCanvas, run: selectAll },
  tidy: {
    label: 'Tidy the layout',
    icon: LayoutDashboard,
    keys: 'L',
    enabled: () => onCanvas() && deviceNames().length > 0,
    run: tidyLayout,
  },
  find: {
    label: 'Find in the lab…',
    icon: TextSearch,
    keys: 'Mod+F',
    enabled: onCanvas,
    run: () => useView.setState({ paletteOpen: true }),
  },
} satisfies Record<string, Command>;
