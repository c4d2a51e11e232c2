import { expect, test } from 'fabric-lab/playwright';

test('record the migration story', async ({ lab }) => {
  await lab.open('vm-migration');
  const steps = (await lab.present())?.count ?? 0;
  const video = await lab.startVideo('output/story.webm', { speed: 2 });

  for (let number = 1; number <= steps; number++) {
    await lab.showStep(number);
    const { title, outcome } = await lab.finishStep();
    await video.hold('3s'); // Time to read the outcome. It is a length of video, not a wait.
    await lab.screenshot(`output/step-${number}.png`);
    console.log(`${title}: ${outcome}`);
  }
  await video.stop();

  expect((await lab.view()).lab.vms.VM21?.datastore).toBe('NVMe200');
});
