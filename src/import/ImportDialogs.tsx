import { type ReactElement, useEffect } from 'react';

import { ExportZoningDialog } from './ExportZoningDialog.tsx';
import { ImportDialog } from './ImportDialog.tsx';
import { pastedFile, receiveFiles } from './receive.ts';
import { useImport } from './state.ts';
import './import.css';

const TAKES_PASTES = 'input, textarea, [contenteditable], [role=dialog], .xterm';

function previewPaste({ target, clipboardData }: ClipboardEvent): void {
  const text = clipboardData?.getData('text/plain') ?? '';
  if (text.trim() === '' || (target instanceof Element && target.closest(TAKES_PASTES))) return;
  void receiveFiles([pastedFile(text)]);
}

export function ImportDialogs(): ReactElement {
  const { dialog, sources, turn } = useImport();
  useEffect(() => {
    window.addEventListener('paste', previewPaste);
    return () => window.removeEventListener('paste', previewPaste);
  }, []);
  return (
    <>
      {dialog === 'import' && <ImportDialog key={turn} sources={sources} />}
      {dialog === 'export-zoning' && <ExportZoningDialog />}
    </>
  );
}
