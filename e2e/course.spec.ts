import { readFileSync } from 'node:fs';
import { expect, type LabDriver, test } from 'fabric-lab/playwright';
import { readSnapshot } from '../engine/snapshot/read.ts';

const ZONING = 'course-02-zoning-fabric-os';

function student(lab: LabDriver) {
  const { page } = lab;
  const lesson = page.getByRole('region', { name: 'Lesson', exact: true });
  const button = (name: string | RegExp) => lesson.getByRole('button', { name, exact: true });
  const next = async () => {
    const title = await lesson.getByRole('heading', { level: 3 }).innerText();
    await button(/^(Next|Finish)$/).click();
    await expect(lesson.getByRole('heading', { level: 3, name: title })).toBeHidden();
  };
  return {
    lesson,
    button,
    next,
    /** Opening a lesson and jumping leave the lab playing. */
    async pauseOncePlaying() {
      await page.getByRole('button', { name: 'Pause', exact: true }).click();
      await lab.advance('200ms');
    },
    async choose(choice: string) {
      await lesson.getByRole('radio', { name: choice, exact: true }).check();
      await button('Answer').click();
    },
    async reply(text: string) {
      await lesson.getByRole('textbox', { name: 'Your answer' }).fill(text);
      await page.keyboard.press('Enter');
    },
    async pass() {
      await lab.advanceUntil(({ lesson: now }) => now?.results[now.step]?.passedUs !== undefined, {
        step: '500ms',
        within: '5s',
      });
      await expect(lesson.getByRole('region', { name: 'Outcome' })).toBeVisible();
    },
  };
}

test('a lesson is completed at the console, and handed in', async ({ lab }, testInfo) => {
  const { page } = lab;
  const { lesson, button, next, choose, reply, pass, pauseOncePlaying } = student(lab);
  const screen = page.locator('.console-terminal .xterm-rows');
  const enterBlock = async () => lab.console('sw1', await lesson.locator('pre').last().innerText());
  const enter = (...lines: string[]) =>
    lab.console('sw1', [...lines, 'cfgenable "prod_cfg"', 'y'].join('\n'));

  await lab.open(ZONING);
  await lab.advance('200ms');
  await button('Open the console of sw1').click();
  await expect(page.getByRole('textbox', { name: /^Console of/ })).toBeFocused();
  await page.keyboard.type('cfgshow\n');
  await expect(screen).toContainText('zone:');
  await expect(button('Next')).toBeDisabled();
  await reply('prod_cfg');
  await next();

  const entry = (await enterBlock()).split(/^ N /m).find((each) => each.includes('"db1:p0"'));
  await reply(entry?.match(/(\w\w:){7}\w\w/)?.[0] ?? '');
  await expect(lesson).toContainText('Right.');
  await next();

  await choose('cfgsave');
  await expect(lesson).toContainText('Checks wait while the lab is paused');
  await expect(lesson, 'a prediction is judged only once it has been tried').not.toContainText('Not quite');
  await enterBlock();
  await pass();
  await expect(lesson).toContainText('Not quite.');
  await next();

  await choose('Only web1');
  await lab.console('sw1', 'cfgenable "old_cfg"\ny');
  await lab.advance('1s');
  await expect(lesson.getByRole('alert')).toContainText('db');
  await button('Try this step again').click();
  await pauseOncePlaying();
  await expect(lesson.getByRole('alert')).toBeHidden();
  await enter('zonecreate "w", "1,2; 1,8; 1,9"', 'cfgadd "prod_cfg", "w"');
  await pass();
  await next();

  await expect(lesson).toContainText('Costs 1 point');
  for (const hint of [1, 2, 3]) await button(`Show hint ${hint} of 3`).click();
  await expect(lesson).toContainText('aliremove');
  await enterBlock();
  await pass();
  await next();

  await enter(
    'zoneremove "z_backup", "app1_p0"',
    'zonecreate "b", "app1_p0; vault_n1"',
    'cfgadd "prod_cfg", "b"',
  );
  await pass();
  await next();
  await choose('They lose their disks at once');
  await enterBlock();
  await pass();
  await next();
  await enter();
  await pass();
  await next();
  await enter('cfgremove "prod_cfg", "w"');
  await pass();
  await next();

  // Seven tasks of 4 points and five questions of 1, less a wrong prediction and three hints.
  await expect(lesson.getByRole('region', { name: 'Score' })).toHaveText('29 of 33 points');
  await button('Hand in…').click();
  await page.getByRole('textbox', { name: 'Your name' }).fill('Student 7');
  const path = testInfo.outputPath('handed-in');
  await lab.receiveFile(path, () => page.keyboard.press('Enter'));
  expect(readSnapshot(readFileSync(path), path).extras.student).toBe('Student 7');
  await button('Next lesson').click();
  await expect(lesson.getByRole('heading', { level: 2 }), 'with no question about saving').toContainText(
    'NX-OS',
  );
});

test('a lesson is completed by mouse, across a reload and a jump', async ({ lab }) => {
  const { page } = lab;
  const { lesson, button, next, choose, reply, pass, pauseOncePlaying } = student(lab);
  const course = page.getByRole('region', { name: 'Course' });
  const activate = async (cells: string[], { config = '', stopsIo = false } = {}) => {
    await page.getByRole('tab', { name: 'Zoning' }).click();
    for (const name of cells) await page.getByRole('gridcell', { name }).click();
    if (config) {
      await page.getByRole('combobox', { name: 'Configuration to activate' }).click();
      await page.getByRole('option', { name: config }).click();
    }
    await page.getByRole('button', { name: 'Activate', exact: true }).click();
    if (stopsIo) await page.getByRole('button', { name: 'Activate anyway' }).click();
    await pass();
    await next();
  };
  const toFlash = (host: string) => [`${host}:p0 to flash:n1p1`, `${host}:p0 to flash:n2p1`];
  const reloadAt = async (status: string) => {
    await page.getByRole('button', { name: 'Labs', exact: true }).click();
    await page.getByRole('menuitem').first().click();
    await expect(course).toContainText(status);
    await page.reload();
    await expect(course).toContainText(status);
  };

  await course.getByRole('button', { name: /Zoning in Fabric OS/ }).click();
  await pauseOncePlaying();
  await reply('prod_cfg');
  await button(/^Step 1 of/).click();
  await button(/3\. Your first zone/).click();
  await expect(page.getByRole('dialog')).toContainText('Steps that you skip earn nothing');
  await page.getByRole('button', { name: 'Go to step 3' }).click();
  await pauseOncePlaying();
  await choose('cfgenable');
  await activate(toFlash('db1'));

  await reloadAt('Continue at step 4 of 9');
  await course.getByRole('button', { name: 'Continue lesson 2' }).click();
  await pauseOncePlaying();
  await choose('Only web1');
  expect((await lab.measure('200ms')).workloads.db?.iops, 'the student’s zone is back').toBeGreaterThan(0);
  await activate(toFlash('web1'));
  await activate(toFlash('app1'));
  await activate(['app1:p0 to vault:n1p1']);
  await choose('They lose their disks at once');
  await activate([], { config: 'old_cfg', stopsIo: true });
  await activate([], { config: 'prod_cfg' });
  await activate(toFlash('web1'), { stopsIo: true });

  await expect(lesson.getByRole('region', { name: 'Score' }), 'all but the skipped question').toHaveText(
    '32 of 33 points',
  );
  await reloadAt('Best 32 of 33');
});
