// TypeScript in a CommonJS project, with no configuration.
import { expect, type Figures, test } from 'fabric-lab/playwright';

test('opens, acts, measures and records', async ({ lab }, info) => {
  await lab.open('vm-migration');
  await lab.send({ do: 'set-workload', workload: 'VM21-io', rateIops: 1000 });
  expect(await lab.console('san64b', 'switchshow')).toContain('switchName');
  await lab.advance('100ms');
  const video = await lab.startVideo(info.outputPath('run.webm'), { fps: 10 });
  const { total }: Figures = await lab.measure('200ms');
  await video.stop();
  expect(total.iops).toBeCloseTo(1000, -2);
  expect((await lab.screenshot()).length).toBeGreaterThan(10_000);
  await lab.snapshot(info.outputPath('run.labsnap'));
  await lab.open(info.outputPath('run.labsnap'));
  expect(await lab.nowUs()).toBeGreaterThanOrEqual(300_000);
});
