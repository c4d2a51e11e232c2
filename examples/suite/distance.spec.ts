import { expect, type LabDocument, test } from 'fabric-lab/playwright';

const CREDITS = 20;

const twoSites = (km: number): LabDocument => ({
  fabriclab: 1,
  devices: {
    db1: { model: 'ideal-host' },
    near: { model: 'ideal-switch' },
    far: { model: 'ideal-switch' },
    flash: { model: 'ideal-array' },
  },
  links: [
    { ends: ['db1:p0', 'near:0'] },
    { ends: ['near:47', 'far:47'], meters: km * 1000, credits: CREDITS },
    { ends: ['flash:p0', 'far:0'] },
  ],
  zones: { db1_flash: ['db1:p0', 'flash:p0'] },
  volumes: { data: { array: 'flash', protocol: 'fcp', gib: 100, hosts: ['db1'] } },
  workloads: { scan: { host: 'db1', volume: 'data', blockBytes: 262_144, outstanding: 16 } },
});

for (const km of [10, 25, 50, 100]) {
  test(`credits limit a ${km} km link`, async ({ lab }) => {
    await lab.open(twoSites(km));
    await lab.advance('200ms');
    const { ports } = await lab.measure('300ms');

    // Each credit carries one frame of 2,048 bytes for each round trip, and light takes 5 µs a kilometre.
    const limitMbPerSec = (CREDITS * 2048) / (2 * 5 * km);
    expect((ports['far:47']?.txMbPerSec ?? 0) / limitMbPerSec).toBeCloseTo(1, 1);
  });
}
