import { Workload } from './generated/bindings.ts';
import type { World } from './world.ts';

export interface Audit {
  /** Virtual channels whose credits are not all free, held by a frame, returning or known lost. */
  unbalancedLanes: number;
  /** `inFlight` is counted from the pool of I/Os, apart from the other three. */
  workloads: Record<string, { issued: number; completed: number; failed: number; inFlight: number }>;
  migrationIos: number;
}

export function audit({ core, state }: World): Audit {
  const workloads = [...state.workloads].map(([name, { ref }]) => {
    const { issued, completed, failed } = core.at(Workload, ref);
    return [name, { issued, completed, failed, inFlight: core.call.liveIos(ref) }];
  });
  return {
    unbalancedLanes: core.call.unbalancedLanes(),
    workloads: Object.fromEntries(workloads),
    migrationIos: core.call.liveIos(0),
  };
}
