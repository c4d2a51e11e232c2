import { expect, it } from 'vitest';
import { fabriclab } from './testing/fabriclab.ts';

const SAMPLE = 'engine/formats/zoning/samples/running-config.nxos.txt';
const SNAPSHOT = 'engine/snapshot/fixtures/format-1/mid-migration.labsnap';

it.each([
  'run first-zone --until=Xs',
  'run first-zone --until=1ms --from=Xs',
  'run first-zone --until=1ms --seed=X',
  'run first-zone --until=1ms --tap=sw1:0 --pcap=unwritten.pcapng --pcap-frames=X',
  'console first-zone sw1 --timeout=Xs',
  'console first-zone sw1 --seed=X',
  'sweep first-zone --values=X',
  'sweep first-zone --seed=X',
  'sweep first-zone --workers=X',
  'reproduce --seed=X',
  'reproduce --workers=X',
  `grade ${SNAPSHOT} --budget=X`,
  `grade ${SNAPSHOT} --workers=X`,
  `import ${SAMPLE} --into=path-failover --vsan=X`,
  `export ${SNAPSHOT} --to=unwritten.html --report --around=Xs`,
])('%s refuses what is no number, or out of range', async (command) => {
  for (const value of ['NaN', 'Infinity', '-1', '1e99']) {
    const { code, stderr } = await fabriclab(...command.replace('=X', `=${value}`).split(' '));
    expect([code, stderr]).toEqual([2, expect.stringContaining(value)]);
  }
});
