import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

/** Calls every listener as Electron would, and waits for the asynchronous ones. */
export async function fire(target: EventEmitter, name: string, ...args) {
  const event = { prevented: false, preventDefault: () => Object.assign(event, { prevented: true }) };
  await Promise.all(target.listeners(name).map((listener) => listener(event, ...args)));
  return event;
}

/** As much of Electron as the shell touches, with its rules about what must come before `ready`. */
export function fakeElectron(folders: { userData: string; documents: string }) {
  const state = { ready: false, windows: [], menu: [], schemes: [], protocols: {}, handlers: {} };
  const needsReady = (what: string) => {
    if (!state.ready) throw new Error(`${what} before the app is ready`);
  };
  const app = Object.assign(new EventEmitter(), {
    requestSingleInstanceLock: vi.fn(() => true),
    quit: vi.fn(),
    getPath: (name) => folders[name],
    whenReady: async () => {
      await null;
      state.ready = true;
    },
  });
  const ipcRenderer = Object.assign(new EventEmitter(), {
    invoke: async (channel, ...args) => {
      const sender = state.windows[0].webContents;
      const event = { sender, senderFrame: { parent: null, url: sender.url } };
      return structuredClone(await state.handlers[channel](event, ...structuredClone(args)));
    },
  });

  class BrowserWindow extends EventEmitter {
    closed = false;
    title = '';
    focus = vi.fn();
    restore = vi.fn();
    show = vi.fn();
    setDocumentEdited = vi.fn();
    webContents = Object.assign(new EventEmitter(), {
      url: '',
      reload: vi.fn(),
      setWindowOpenHandler: vi.fn(),
      send: (channel, payload) => ipcRenderer.emit(channel, {}, structuredClone(payload)),
    });

    constructor(readonly options) {
      super();
      needsReady('a window');
      state.windows.push(this);
      app.emit('web-contents-created', {}, this.webContents);
    }
    async loadURL(url) {
      this.webContents.url = url;
      this.emit('ready-to-show');
    }
    async close() {
      if (!(await fire(this, 'close')).prevented) this.destroy();
    }
    destroy() {
      this.closed = true;
      app.emit('window-all-closed');
    }
    setTitle(title) {
      this.title = title;
    }
    isDestroyed = () => this.closed;
    isMinimized = () => true;
  }

  const electron = {
    app,
    BrowserWindow,
    dialog: {
      showOpenDialog: vi.fn(async () => ({ canceled: true, filePaths: [] })),
      showSaveDialog: vi.fn(async () => ({ canceled: true, filePath: '' })),
      showMessageBox: vi.fn(async (_window, { cancelId = 0 }) => ({ response: cancelId })),
    },
    ipcMain: { handle: (channel, handler) => Object.assign(state.handlers, { [channel]: handler }) },
    Menu: {
      buildFromTemplate: (template) => template,
      setApplicationMenu: (menu) => Object.assign(state, { menu }),
    },
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        if (state.ready) throw new Error('a scheme registered after the app is ready');
        state.schemes = schemes;
      },
      handle(scheme, handler) {
        needsReady('a protocol handler');
        state.protocols[scheme] = handler;
      },
    },
    session: { defaultSession: { setPermissionRequestHandler: vi.fn(), setPermissionCheckHandler: vi.fn() } },
  };
  return { electron, ipcRenderer, state };
}
