import { create } from 'zustand';
import type { Lab } from '../../engine/lab/schema.ts';
import type { LabView } from '../../engine/runtime/view.ts';

/** Where the open lab came from. */
export interface LabSource {
  /** What Restart runs: the lab as last opened or saved. */
  lab: Lab;
  fileName: string;
  /** The file's text, whose comments and order a save keeps. */
  text: string;
  token?: string;
}

export interface DocumentState {
  source: LabSource | null;
  /** The running lab, apart from its rates. A new object whenever anything in it changes. */
  view: LabView | null;
  /** Rises with each open. */
  labId: number;
  /** Rises with each open and restart. */
  runId: number;
  edited: boolean;
}

export const useDocument = create<DocumentState>(() => ({
  source: null,
  view: null,
  labId: 0,
  runId: 0,
  edited: false,
}));

/** The running lab, for components of the workspace, which is mounted only while there is one. */
export function useLabView(): LabView {
  const view = useDocument((state) => state.view);
  if (!view) throw new Error('No lab is open.');
  return view;
}

/** One part of the running lab. An alert renews the view ten times a second, but most parts stay the same. */
export function useLabPart<Part extends keyof LabView>(part: Part): LabView[Part] {
  return useDocument(({ view }) => (view as LabView)[part]);
}
