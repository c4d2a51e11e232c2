import { electronPlatform } from '../../../src/platform/electron.ts';
import { scratch } from '../../launcher/testing/scratch.ts';
import { createBridge } from '../bridge.ts';
import { startShell } from '../shell.ts';
import { fakeElectron } from './fake-electron.ts';

const FILES = {
  'web/index.html': '<html><head></head></html>',
  'web/assets/worker.js': 'export {}',
  'bundled/demo.lab.yaml': 'name: demo',
  'docs/a.lab.yaml': 'name: a',
  'docs/R&D/b.lab.yaml': 'name: b',
};

function flatten(items) {
  return items.flatMap((item) => [item, ...flatten(item.submenu ?? [])]);
}

/** The real shell, preload bridge and page-side platform, joined by a fake Electron, over real files. */
export async function startDesktop({ at = scratch(FILES), platform = 'linux', lab, before, early } = {}) {
  const { electron, ipcRenderer, state } = fakeElectron({ userData: at('profile'), documents: at('docs') });
  before?.(electron);
  const started = startShell(electron, {
    platform,
    labFile: lab && at(lab),
    webRoot: at('web'),
    bundledLabs: at('bundled'),
    preload: at('preload.cjs'),
  });
  early?.(electron, at);
  await started;

  const { dialog } = electron;
  const page = electronPlatform(createBridge(ipcRenderer));
  const menuItems = () => flatten(state.menu);
  return {
    ...electron,
    at,
    state,
    page,
    window: state.windows[0],
    menuItems,
    click: (label) =>
      menuItems()
        .find((item) => item.label === label)
        .click(),
    open(name) {
      dialog.showOpenDialog.mockResolvedValueOnce({ canceled: false, filePaths: [at(name)] });
      return page.openFile();
    },
    willSaveAs: (name) =>
      dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: at(name) }),
    willPress: (label) =>
      dialog.showMessageBox.mockImplementationOnce(async (_window, { buttons }) => ({
        response: buttons.indexOf(label),
      })),
  };
}
