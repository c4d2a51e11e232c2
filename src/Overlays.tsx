import type { ComponentType, ReactElement } from 'react';
import { Palette } from './commands/Palette.tsx';
import { EditorDialogs } from './editor/EditorDialogs.tsx';
import { useEditor } from './editor/state.ts';
import { ExportDialogs } from './export/ExportDialogs.tsx';
import { useExport } from './export/state.ts';
import { FileDialogs } from './files/FileDialogs.tsx';
import { usePrompts } from './files/prompts.ts';
import { ImportDialogs } from './import/ImportDialogs.tsx';
import { useImport } from './import/state.ts';
import { StoryTools } from './present/StoryTools.tsx';
import { usePresent } from './present/state.ts';
import { useAutosave } from './snapshots/autosave.ts';
import { SnapshotNotices } from './snapshots/SnapshotNotices.tsx';
import { useSnapshots } from './snapshots/state.ts';
import { useView } from './state/view.ts';
import { AuthorPanel } from './training/author/AuthorPanel.tsx';
import { finishWriting } from './training/author/writing.ts';
import { BreakFixDialog } from './training/break-fix/BreakFixDialog.tsx';
import { useBreakFix } from './training/break-fix/state.ts';
import { DialogBoundary } from './ui/Boundary.tsx';

function PaletteIfOpen(): ReactElement | null {
  return useView((view) => view.paletteOpen) ? <Palette /> : null;
}

function closeSnapshotNotices(): void {
  if (useSnapshots.getState().dialog) useSnapshots.setState({ dialog: null });
  else useAutosave.setState({ left: [] });
}

function closePrompts(): void {
  usePrompts.getState().question?.answer(null);
  usePrompts.setState({ refusal: null });
}

/** Each with what it is called, and how it is put away if it crashes. Later ones lie on top. */
const OVERLAYS: [name: string, Content: ComponentType, close: () => unknown][] = [
  ['Search', PaletteIfOpen, () => useView.setState({ paletteOpen: false })],
  ['The editor’s dialog', EditorDialogs, () => useEditor.setState({ dialog: null })],
  ['The import dialog', ImportDialogs, () => useImport.setState({ dialog: null })],
  ['The break-fix dialog', BreakFixDialog, () => useBreakFix.setState({ open: false })],
  ['The export dialog', ExportDialogs, () => useExport.setState({ request: null })],
  ['The bookmarks', SnapshotNotices, closeSnapshotNotices],
  ['The story’s dialog', StoryTools, () => usePresent.setState({ dialog: null })],
  ['The exercise editor', AuthorPanel, finishWriting],
  ['The question', FileDialogs, closePrompts],
];

/** What opens over any screen. Each fails alone. */
export function Overlays(): ReactElement {
  return (
    <>
      {OVERLAYS.map(([name, Content, close]) => (
        <DialogBoundary key={name} name={name} onClose={close}>
          <Content />
        </DialogBoundary>
      ))}
    </>
  );
}
