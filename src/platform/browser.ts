import type { FileToSave, OpenedFile, Platform, SavedFile } from './contract.ts';
import { downloadText, readFile, uploadFile } from './file-transfer.ts';

async function openFile(): Promise<OpenedFile | null> {
  const file = await uploadFile();
  return file && readFile(file);
}

async function saveFile({ suggestedName, text }: FileToSave): Promise<SavedFile | null> {
  downloadText(suggestedName, text);
  return { name: suggestedName };
}

export function browserPlatform(): Platform {
  return {
    kind: 'browser',
    openFile,
    saveFile,
    recentFiles: async () => [],
    openRecent: () => Promise.reject(new Error('That file is no longer in the recent list.')),
    launchFile: async () => null,
    onOpenFile: () => () => {},
    onMenuCommand: () => () => {},
    setDocument({ title }) {
      document.title = title;
    },
  };
}
