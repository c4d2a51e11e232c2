import { expect, test } from 'fabric-lab/playwright';

for (const port of [0, 1]) {
  test(`VM21 survives the loss of switch port ${port}`, async ({ lab }, info) => {
    await lab.open('vm-migration');
    await lab.send({ do: 'set-workload', workload: 'VM21-io', rateIops: 5000 });
    await lab.advance('500ms');

    await lab.console('san64b', `portdisable ${port}`);
    await lab.advance('12s'); // Longer than the host's failover delay.

    const { total } = await lab.measure('500ms');
    expect(total.iops).toBeCloseTo(5000, -2);
    expect(total.failed).toBe(0);
    await lab.screenshot(info.outputPath('one-path.png'));
    await lab.snapshot(info.outputPath('one-path.labsnap'));
  });
}
