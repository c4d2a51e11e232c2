import { it } from 'vitest';
import { randomConverged, randomConvergedFault } from '../testing/random-ethernet.ts';
import { checkCulprit, checkFaultSequence, checkUnzoning, seeds } from '../testing/random-fabric.ts';

it.each(seeds(100, 400))('faults lose no I/O and no credit, and leave no hang: seed %i', (seed) =>
  checkFaultSequence(seed),
);
it.each(seeds(100, 200))('no data crosses a zone that has been taken away: seed %i', (seed) =>
  checkUnzoning(seed),
);
it.each(seeds(100, 200))('the culprit named is the one planted: seed %i', (seed) => checkCulprit(seed));

it.each(seeds(100, 400))('the same faults, and Ethernet’s, on a mixed fabric: seed %i', (seed) =>
  checkFaultSequence(seed, randomConverged, randomConvergedFault),
);
it.each(seeds(100, 100))('no FCoE data crosses a zone that has been taken away: seed %i', (seed) =>
  checkUnzoning(seed, randomConverged),
);
