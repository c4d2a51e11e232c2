// What a snapshot holds beside the run, for as long as its lab is open.
import { create } from 'zustand';
import type { Bookmark, EngineVersion } from '../../engine/snapshot/snapshot.ts';
import type { SavedFile } from '../platform/contract.ts';
import { useDocument } from '../state/document.ts';
import { watchShownLab } from '../state/edited.ts';
import { useTimeline } from '../state/timeline.ts';

export interface ListedBookmark extends Bookmark {
  id: number;
}

interface Annotations {
  /** The lab's name stands in when this is empty. */
  name: string;
  notes: string;
  /** By time. */
  bookmarks: ListedBookmark[];
  extras: Record<string, unknown>;
}

interface SnapshotsState extends Annotations {
  /** The annotations have changed since a snapshot was opened or saved. */
  annotated: boolean;
  /** The run is rewound, and the lab at its end differs from the saved one. */
  editedAhead: boolean;
  /** The run is a lesson's, whose place is kept without a file. */
  keptElsewhere: boolean;
  earlierEngines: EngineVersion[];
  /** The snapshot that was opened, to which Save then writes. */
  file: SavedFile | null;
  /** What to tell the user about the snapshot that has just been opened. */
  greeting: { name: string; notes: string; warning?: string } | null;
  dialog: { naming?: number } | null;
}

const FRESH: SnapshotsState = {
  name: '',
  notes: '',
  bookmarks: [],
  extras: {},
  annotated: false,
  editedAhead: false,
  keptElsewhere: false,
  earlierEngines: [],
  file: null,
  greeting: null,
  dialog: null,
};

export const useSnapshots = create<SnapshotsState>(() => FRESH);

let lastId = 0;
export const listed = (bookmark: Bookmark): ListedBookmark => ({ ...bookmark, id: ++lastId });

export function annotate(change: Partial<Annotations>): void {
  useSnapshots.setState({ ...change, annotated: true });
}

export function hasUnsavedWork(): boolean {
  const { annotated, editedAhead, keptElsewhere } = useSnapshots.getState();
  return annotated || (!keptElsewhere && (editedAhead || useDocument.getState().edited));
}

useDocument.subscribe(({ labId, runId }, before) => {
  if (labId !== before.labId) useSnapshots.setState(FRESH);
  // A restart leaves nothing that another engine simulated, unless a bookmark holds it.
  else if (runId !== before.runId && useSnapshots.getState().bookmarks.length === 0)
    useSnapshots.setState({ earlierEngines: [] });
});

let isEndEdited: (() => boolean) | undefined;

function lookAhead(): void {
  const editedAhead = isEndEdited?.() ?? false;
  if (editedAhead !== useSnapshots.getState().editedAhead) useSnapshots.setState({ editedAhead });
}

useTimeline.subscribe(({ recorded }, before) => {
  if ((recorded === null) === (before.recorded === null)) return;
  isEndEdited = recorded ? watchShownLab() : undefined;
  lookAhead();
});

// Saving an earlier moment leaves what lies ahead unsaved.
useDocument.subscribe(({ edited }, before) => edited !== before.edited && lookAhead());
