import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, vi } from 'vitest';
import { labArgument } from './lab-argument.ts';
import { startDesktop } from './testing/desktop.ts';
import { fire } from './testing/fake-electron.ts';

const EDIT = { suggestedName: 'new.lab.yaml', text: 'name: new' };

describe('starting', () => {
  it('shows one window and gives it the lab on the command line', async () => {
    const { page, state, window } = await startDesktop({ lab: 'docs/a.lab.yaml' });
    expect(state.windows).toHaveLength(1);
    expect(window.show).toHaveBeenCalled();
    expect((await page.launchFile()).name).toBe('a.lab.yaml');
    expect(await (await startDesktop()).page.launchFile()).toBeNull();
  });

  it.each([
    [['electron', '.', 'a.yaml'], true, 'a.yaml'],
    [['electron', '--inspect=0', '.', '--no-sandbox'], true, undefined],
    [['fabric-lab', '--flag', 'my lab.yaml'], false, 'my lab.yaml'],
    [['fabric-lab', pathToFileURL('/home/my run.labsnap').href], false, 'my run.labsnap'],
  ])('finds the lab in %j', (argv, unpackaged, name) => {
    expect(labArgument(argv, unpackaged, resolve('/home'))).toBe(name && resolve('/home', name));
  });

  it('keeps a file that macOS sends before the app is ready', async () => {
    const { page } = await startDesktop({
      early: ({ app }, at) => fire(app, 'open-file', at('docs/a.lab.yaml')),
    });
    expect((await page.launchFile()).name).toBe('a.lab.yaml');
  });

  it('keeps a file that arrives while the page loads', async () => {
    const { page, app, at } = await startDesktop();
    expect((await fire(app, 'open-file', at('docs/a.lab.yaml'))).prevented).toBe(true);
    expect((await page.launchFile()).name).toBe('a.lab.yaml');
  });

  it('hands its lab to a running instance and quits', async () => {
    const first = await startDesktop();
    await first.page.launchFile();
    const second = await startDesktop({
      lab: 'docs/a.lab.yaml',
      before: ({ app }) => app.requestSingleInstanceLock.mockReturnValue(false),
    });
    expect(second.app.quit).toHaveBeenCalled();
    expect(second.state.windows).toEqual([]);

    const opened = new Promise((resolve) => first.page.onOpenFile(resolve));
    await fire(first.app, 'second-instance', [], '/', second.app.requestSingleInstanceLock.mock.calls[0][0]);
    expect((await opened).name).toBe('a.lab.yaml');
    expect(first.window.restore).toHaveBeenCalled();
    expect(first.window.focus).toHaveBeenCalled();
  });

  it('says why a file from the system did not open', async () => {
    const { page, app, at, dialog } = await startDesktop();
    await page.launchFile();
    await fire(app, 'open-file', at('gone.yaml'));
    await vi.waitFor(() =>
      expect(dialog.showMessageBox.mock.calls[0][1].message).toMatch(/gone\.yaml: there is no/),
    );
  });

  it('restarts a crashed page without the lab that it had', async () => {
    const { page, window } = await startDesktop({ lab: 'docs/a.lab.yaml' });
    await fire(window.webContents, 'render-process-gone', { reason: 'oom' });
    expect(window.webContents.reload).toHaveBeenCalled();
    expect(await page.launchFile()).toBeNull();
  });
});

describe('closing', () => {
  async function editedDesktop() {
    const desktop = await startDesktop();
    desktop.page.setDocument({ title: 'A lab', edited: true });
    const saves = [];
    desktop.page.onMenuCommand((command) => {
      if (command === 'save-work') saves.push(desktop.page.saveFile(EDIT));
      if (command === 'close-work') desktop.window.destroy();
    });
    return { ...desktop, saves };
  }

  it('quits at once when nothing is edited', async () => {
    const { page, window, app, dialog } = await editedDesktop();
    page.setDocument({ title: 'Saved', edited: false });
    await window.close();
    expect(window.title).toBe('Saved');
    expect(app.quit).toHaveBeenCalled();
    expect(dialog.showMessageBox).not.toHaveBeenCalled();
  });

  it.each([
    ['Cancel', false],
    ["Don't Save", true],
  ])('on %s, closed is %s', async (button, closed) => {
    const { window, willPress, saves } = await editedDesktop();
    willPress(button);
    await window.close();
    expect([window.closed, saves]).toEqual([closed, []]);
  });

  it('on Save, closes once the file is written', async () => {
    const { window, willPress, willSaveAs, saves } = await editedDesktop();
    willPress('Save');
    willSaveAs('docs/new.lab.yaml');
    await window.close();
    expect(window.closed).toBe(false);
    await saves[0];
    expect(window.closed).toBe(true);
  });

  it.each([
    ['is cancelled', undefined],
    ['fails', 'gone/new.lab.yaml'],
  ])('stays open when that save %s, and after the next one', async (_, path) => {
    const { window, page, willPress, willSaveAs, saves } = await editedDesktop();
    willPress('Save');
    if (path) willSaveAs(path);
    await window.close();
    await Promise.allSettled(saves);
    willSaveAs('docs/new.lab.yaml');
    await page.saveFile(EDIT);
    expect([saves.length, window.closed]).toEqual([1, false]);
  });

  it('closes without the page, should that hang', async () => {
    const { page, window, willPress } = await startDesktop();
    page.setDocument({ title: 'A lab', edited: true });
    willPress("Don't Save");
    const timers = vi.spyOn(globalThis, 'setTimeout');
    await window.close();
    expect(window.closed).toBe(false);
    timers.mock.calls.find(([, delayMs]) => delayMs === 2000)[0]();
    timers.mockRestore();
    expect(window.closed).toBe(true);
  });

  it('asks once however often the button is pressed', async () => {
    const { window, dialog } = await editedDesktop();
    await Promise.all([window.close(), window.close()]);
    expect(dialog.showMessageBox).toHaveBeenCalledOnce();
    expect(window.closed).toBe(false);
  });
});

describe('the menu', () => {
  it('sends every command, even before the page listens, and none after it stops', async () => {
    const { page, menuItems, click } = await startDesktop();
    for (const item of menuItems()) if (item.id) item.click();
    const commands = [];
    page.onMenuCommand((command) => commands.push(command))();
    click('Save');
    expect(commands.sort().join(' ')).toBe(
      'delete duplicate export-zoning fit gallery import new-lab open play-pause redo restart save save-as save-snapshot step tidy toggle-theme undo',
    );
  });

  it('shows shortcuts but leaves them to the page', async () => {
    const shown = (await startDesktop()).menuItems().filter((item) => item.accelerator);
    expect(shown.map((item) => item.registerAccelerator)).toEqual(Array(7).fill(false));
  });

  it('on macOS starts with the app menu, keeps Edit, and takes no bare key', async () => {
    const { state, menuItems } = await startDesktop({ platform: 'darwin' });
    expect([state.menu[0].role, state.menu[2].role]).toEqual(['appMenu', 'editMenu']);
    const keys = menuItems().flatMap((item) => item.accelerator ?? []);
    expect(keys).toEqual(['CmdOrCtrl+O', 'CmdOrCtrl+S', 'CmdOrCtrl+Shift+S', 'CmdOrCtrl+I']);
  });
});
