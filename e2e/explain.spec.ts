import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'fabric-lab/playwright';

const EXAM = `
exercise:
  title: Exam
  exam: true
  steps:
    - { title: Count, text: Look at the switch., question: { ask: How many ports are online?, equals: "4" } }
`;

test('the explainers find a fault, follow its repair and a rewind, and hide in an exam', async ({
  lab,
}, info) => {
  const { page } = lab;
  const panel = page.locator('.explain');
  const button = (name: string) => panel.getByRole('button', { name, exact: true });
  const notice = page.getByRole('button', { name: /oltp is idle/ });

  await lab.open('first-zone');
  await lab.advance('200ms');
  await notice.click();
  await expect(button('Name server: passed')).toBeVisible();
  await expect(button('Zone: broken')).toBeVisible();
  await expect(page.getByLabel('Not zoned: db1:p0')).toBeVisible();
  await button('Run in the console of sw1').click();
  await expect(page.getByRole('region', { name: 'Bottom panels' })).toContainText(
    'No Effective configuration',
  );
  await page.getByRole('button', { name: 'Close Console' }).click();
  await button('Apply fix').click();
  await button('Step 100 ms').click();
  await expect(panel.getByRole('status')).toHaveText('Reachable');
  await expect(page.getByLabel('Not zoned: db1:p0')).toBeHidden();
  await lab.rewind('100ms');
  await expect(button('Zone: broken')).toBeVisible();

  await lab.open('long-distance');
  const { workloads } = await lab.measure('300ms');
  await lab.choose('workload', 'restore', 'Why slow?');
  await expect(panel.getByRole('article').first()).toContainText('Too few credits for the distance');
  await expect(panel.getByRole('row', { name: /Fabric wait/ })).toContainText(/9\d%/);
  await expect(panel.locator('[data-part="fabricWait"]')).toBeVisible();
  await button('Show vault:47').click();
  await expect(lab.inspector.getByRole('heading', { name: 'vault:47' })).toBeVisible();
  await button('Apply fix').click();
  await lab.advance('100ms');
  const mended = await lab.measure('100ms');
  expect(mended.workloads.restore?.mbPerSec).toBeGreaterThan(4 * (workloads.restore?.mbPerSec ?? Number.NaN));
  await expect(panel.getByRole('status')).toHaveText(/At a limit|Healthy/);

  const exam = info.outputPath('exam.lab.yaml');
  writeFileSync(
    exam,
    readFileSync(new URL('../public/labs/first-zone.lab.yaml', import.meta.url), 'utf8') + EXAM,
  );
  await lab.openFile(exam);
  await lab.advance('100ms');
  await expect(notice).not.toContainText(/zone|Explain/i);
  await notice.click();
  await expect(lab.inspector.getByRole('heading', { name: 'oltp' })).toBeVisible();
  await expect(lab.inspector.getByRole('button', { name: /Why|Check access/ })).toBeHidden();
  await expect(page.getByRole('tab', { name: 'Explain' })).toBeHidden();
  await expect(panel).toBeHidden();
});
