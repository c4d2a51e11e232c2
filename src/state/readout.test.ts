import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLab } from '../../engine/lab/read.ts';
import { SAMPLE_PS, Simulation } from '../../engine/runtime/simulation.ts';
import { Readout } from './readout.ts';

test('a readout covers the samples since the last, up to four', () => {
  const simulation = new Simulation(readLab(readFileSync('public/labs/long-distance.lab.yaml'), 'lab'));
  simulation.advanceTo(5n * SAMPLE_PS);
  simulation.startMeasuring();
  simulation.advanceTo(8n * SAMPLE_PS);
  const samples = simulation.takeSamples();

  const readout = new Readout();
  const first = readout.add(samples.slice(0, 5), 1000);
  expect(first?.total.completed).toBe(
    samples.slice(1, 5).reduce((sum, { total }) => sum + total.completed, 0),
  );
  expect(first?.ports).toBe(samples[4].ports);
  expect(readout.add(samples.slice(5, 7), 1200)).toBeUndefined();
  const exact = simulation.measured().total.mbPerSec;
  expect(readout.add(samples.slice(7), 1400)?.total.mbPerSec).toBeCloseTo(exact);
  expect(readout.add([], 2000)).toBeUndefined();
});
