import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'fabric-lab/playwright';
import { labsFolder } from '../app/launcher/paths.ts';
import { readLab } from '../engine/lab/read.ts';
import { Simulation } from '../engine/runtime/simulation.ts';

const MS = 10n ** 9n;
const file = join(labsFolder(), 'vm-migration.lab.yaml');
const migrate = { do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' } as const;

function inNode(seed: number) {
  const simulation = new Simulation(readLab(readFileSync(file), file), { seed });
  simulation.advanceTo(250n * MS);
  simulation.apply(migrate);
  simulation.startMeasuring();
  simulation.advanceTo(650n * MS);
  return { figures: simulation.measured(), events: simulation.eventsSince(0) };
}

test('a seed gives the same figures and events in the app as in Node', async ({ lab }) => {
  await lab.open('vm-migration', { seed: 7 });
  await lab.advance('33ms');
  await lab.advance('217ms');
  await lab.send(migrate);
  const figures = await lab.measure('400ms');

  expect(figures.total.completed).toBeGreaterThan(1000);
  expect({ figures, events: await lab.events() }).toEqual(inNode(7));
  expect(figures).not.toEqual(inNode(8).figures);
});
