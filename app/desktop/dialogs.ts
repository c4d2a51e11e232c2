import type { BrowserWindow, Dialog } from 'electron';

const LAB_FILES = { name: 'Labs', extensions: ['yaml', 'yml', 'json'] };
const CLOSE_CHOICES = ['save', 'discard', 'cancel'] as const;

export type CloseChoice = (typeof CLOSE_CHOICES)[number];

export interface Dialogs {
  chooseToOpen(folder: string): Promise<string | undefined>;
  chooseToSave(suggestedPath: string): Promise<string | undefined>;
  confirmReplace(name: string): Promise<boolean>;
  askBeforeClosing(): Promise<CloseChoice>;
  showError(message: string): Promise<void>;
}

export function nativeDialogs(dialog: Dialog, window: BrowserWindow): Dialogs {
  return {
    async chooseToOpen(folder) {
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: folder,
        filters: [LAB_FILES, { name: 'All files', extensions: ['*'] }],
        properties: ['openFile'],
      });
      return canceled ? undefined : filePaths[0];
    },
    async chooseToSave(suggestedPath) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        defaultPath: suggestedPath,
        filters: [LAB_FILES],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? undefined : filePath;
    },
    async confirmReplace(name) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'warning',
        message: `${name} has changed on disk since you opened it.`,
        detail: 'Saving replaces those changes. To keep both versions, cancel and use Save As.',
        buttons: ['Replace', 'Cancel'],
        defaultId: 1,
        cancelId: 1,
        noLink: true,
      });
      return response === 0;
    },
    async askBeforeClosing() {
      const { response } = await dialog.showMessageBox(window, {
        type: 'warning',
        message: 'Save your changes to this lab?',
        detail: "They are lost if you don't save them.",
        buttons: ['Save', "Don't Save", 'Cancel'],
        defaultId: 0,
        cancelId: 2,
        noLink: true,
      });
      return CLOSE_CHOICES[response] ?? 'cancel';
    },
    async showError(message) {
      await dialog.showMessageBox(window, { type: 'error', message });
    },
  };
}
