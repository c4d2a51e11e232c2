import { expect, test } from 'fabric-lab/playwright';

test('record a story, present it, improvise, and find the open work untouched', async ({ lab }) => {
  const { page } = lab;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const choose = async (name: string) => {
    await button('Story').click();
    await page.getByRole('menuitem', { name }).click();
  };
  await lab.open('vm-migration');
  await lab.send({ do: 'edit-lab', story: null });
  await lab.send({ do: 'set-workload', workload: 'VM21-io', rateIops: 2000 });
  await lab.advance('300ms');
  const { undo } = await lab.view();

  await test.step('a lab with no story is presented plainly', async () => {
    await page.keyboard.press('p');
    await expect(button('Leave')).toBeVisible();
    await expect(page.getByRole('region', { name: 'Caption' })).toHaveCount(0);
    await page.keyboard.press('Escape');
    await expect(button('Play')).toBeVisible();
    await expect(button('Present')).toBeEnabled();
  });
  await lab.advance('100ms');
  const leftAtUs = await lab.nowUs();

  await test.step('record two steps', async () => {
    const add = async (title: string, outcome: string) => {
      await lab.advance('600ms');
      await button('Add step').click();
      await page.getByRole('textbox', { name: 'Title' }).fill(title);
      await page.getByRole('textbox', { name: 'Outcome' }).fill(outcome);
      await button('Add').click();
      await expect(page.getByRole('dialog')).toHaveCount(0);
    };
    await choose('Record a story');
    await expect(button('Add step')).toBeEnabled();
    await add('Slow', 'It does {total.iops}.');
    await lab.send({ do: 'set-workload', workload: 'VM21-io', rateIops: 6000 });
    await lab.click('vm', 'VM21');
    await add('Fast', '<i>{total.iops / step1.total.iops}</i> after {during.total.completed}');
    await lab.advance('100ms');
    await button('Done').click();
    await expect.poll(async () => (await lab.view()).lab.story?.steps.length).toBe(2);
    const { workloads, story } = (await lab.view()).lab;
    expect(workloads['VM21-io']?.rateIops).toBe(2000);
    expect(story?.steps[1]).toMatchObject({ actions: [{ rateIops: 6000 }], select: { name: 'VM21' } });
  });

  await test.step('every way through it tells the same story', async () => {
    await lab.present();
    await page.keyboard.press('PageDown');
    const told = await lab.finishStep();
    expect(told?.outcome).toMatch(/^<i>(2\.9|3\.0|3\.1)×<\/i> after/);
    await expect(page.getByRole('region', { name: 'Caption' })).toContainText(told?.outcome ?? '');

    await page.keyboard.press('ArrowLeft');
    expect((await lab.finishStep())?.title).toBe('Slow');
    await lab.send({ do: 'stop-workload', workload: 'VM21-io' });
    await expect(page.getByText('Off script')).toBeVisible();
    await page.keyboard.press('ArrowRight');
    expect(await lab.finishStep()).toEqual(told);

    await page.keyboard.press('r');
    await expect(page.getByRole('heading', { name: 'Slow' })).toBeVisible();
    await page.keyboard.press('Escape');
    await expect.poll(() => lab.nowUs()).toBe(leftAtUs);
    expect((await lab.view()).undo).toBe(undo);
  });

  await test.step('edit it, and bring it through a rewind', async () => {
    await choose('Edit the story…');
    await button('Move down').click();
    await expect(page.getByRole('dialog')).toContainText('Step 1: No earlier step has the id');
    await button('Delete the step').click();
    await page.getByRole('textbox', { name: 'Outcome' }).fill('');
    await button('Apply').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await page.evaluate(() => window.fabriclab.rewind('100ms'));
    await button('Bring the story here').click();
    await expect
      .poll(async () => (await lab.view()).lab.story?.steps.map(({ title }) => title))
      .toEqual(['Fast']);
  });
});
