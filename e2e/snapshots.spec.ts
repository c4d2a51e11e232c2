import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'fabric-lab/playwright';
import { labFile } from './support.ts';

test('bookmarks and unsaved work outlast a branch, a reload and a corrupt file', async ({
  lab,
}, testInfo) => {
  const { page } = lab;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const linkMeters = async () => (await lab.view()).lab.links[0]?.meters;
  await lab.openFile(labFile('ideal'));
  await lab.advance('200ms');
  await lab.send({ do: 'set-link', port: 'db1:p0', meters: 500 });
  await lab.advance('100ms');
  await button('Add a bookmark').click();
  await expect(page.getByRole('textbox', { name: 'Bookmark name' })).toBeFocused();
  await page.keyboard.type('Long <cable>');
  await page.getByRole('textbox', { name: 'Snapshot notes' }).fill('Try a <b>shorter</b> cable.');
  await button('Done').click();
  await lab.advance('100ms');
  const bookmark = button('Bookmark at 0.30 s: Long <cable>');

  await test.step('a bookmark on the run rewinds, and one on an abandoned branch opens', async () => {
    await bookmark.click();
    await expect.poll(() => lab.nowUs()).toBe(300_000);
    await page.getByRole('slider', { name: 'Moment on show' }).press('Home');
    await expect.poll(() => lab.nowUs()).toBe(0);
    await lab.send({ do: 'set-link', port: 'db1:p0', meters: 20 });
    await lab.advance('100ms');
    await bookmark.click();
    await expect.poll(linkMeters).toBe(500);
    await expect(button('Bookmark at 0.10 s: Before the last jump')).toBeVisible();
  });

  const autosavedUs = () =>
    page.evaluate(async () => {
      const result = <Value>(request: IDBRequest<Value>) =>
        new Promise<Value>((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await result(indexedDB.open('fabric-lab-autosave'));
      const all = await result(database.transaction('autosaves').objectStore('autosaves').getAll());
      return all.map(({ atUs }) => atUs);
    });

  await test.step('a reload asks, and then offers the work', async () => {
    await expect.poll(autosavedUs).toEqual([300_000]);
    const asked = page.waitForEvent('dialog').then((dialog) => dialog.accept());
    await Promise.all([asked, page.reload()]);
    await page.getByRole('region', { name: 'Unsaved work' }).getByRole('button', { name: 'Restore' }).click();
    await expect(page.getByText('Try a <b>shorter</b> cable.')).toBeVisible();
    await expect(bookmark).toBeVisible();
    expect([await lab.nowUs(), await linkMeters()]).toEqual([300_000, 500]);
  });

  const file = testInfo.outputPath('work.labsnap');
  await test.step('saving a snapshot clears the autosave', async () => {
    await lab.saveSnapshotAs(file);
    await expect.poll(autosavedUs).toEqual([]);
  });

  await test.step('a corrupt snapshot is refused by name, and the lab stays', async () => {
    const cut = testInfo.outputPath('cut.labsnap');
    writeFileSync(cut, readFileSync(file).subarray(0, -20));
    await lab.advance('100ms');
    await lab.chooseFile(cut, () => page.keyboard.press('ControlOrMeta+o'));
    await expect(page.getByRole('dialog', { name: 'Can’t open cut.labsnap' })).toContainText('cut short');
    await button('OK').click();
    expect(await lab.nowUs()).toBe(400_000);
    await lab.snapshot(testInfo.outputPath('later.labsnap'));
    await lab.chooseFile(file, () => page.keyboard.press('ControlOrMeta+o'));
    await expect.poll(() => lab.nowUs()).toBe(300_000);
    await lab.openFile(testInfo.outputPath('later.labsnap'));
    expect((await lab.measure('100ms')).fromUs).toBe(400_000);
  });
});
