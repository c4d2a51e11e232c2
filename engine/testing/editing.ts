// For the editor's tests: edits made as the app makes them.

import type { Edit } from '../editor/edit.ts';
import type { Lab } from '../lab/schema.ts';
import type { Simulation } from '../runtime/simulation.ts';

type Running = { sim: Simulation };

export const live = ({ sim }: Running): Lab => sim.save().present.lab;

export function editing(bench: Running) {
  return <Rest extends unknown[]>(make: (lab: Lab, ...rest: Rest) => Edit, ...rest: Rest): void =>
    bench.sim.apply(make(live(bench), ...rest));
}

/** By WWPN where there is one, so that a change of identity shows. */
export function livePaths({ sim }: Running): string[] {
  const { paths, nPorts } = sim.view();
  return paths
    .filter(({ state }) => state !== 'dead')
    .map(({ volume, initiator, target }) =>
      [volume, initiator, target, nPorts[initiator]?.wwpn, nPorts[target]?.wwpn].join(' '),
    )
    .sort();
}
