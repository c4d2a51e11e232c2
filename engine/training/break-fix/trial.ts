// Runs a lab with faults in it, to see what its users would notice and that the repair works.
import type { DeviceCommands } from '../../explain/types.ts';
import type { Action } from '../../lab/actions.ts';
import { InputError } from '../../lab/problems.ts';
import { problemsOf } from '../../lab/read.ts';
import type { Lab } from '../../lab/schema.ts';
import { SAMPLE_PS, Simulation } from '../../runtime/simulation.ts';
import { type Planting, withActions } from './faults/fault.ts';
import { interruption } from './restored.ts';
import type { Standing } from './schema.ts';
import {
  NOTICED,
  type Poll,
  pollOf,
  REPAIRED,
  type Symptom,
  shortfalls,
  standingOf,
  WINDOW_POLLS,
} from './standing.ts';
import { measure } from './survey.ts';

/** After the logins, and before the first poll. */
const LIVE_AT = '60ms';
/** Long enough for SCSI to give up on a path that the repair bounced. */
const MOST_RECOVERY_POLLS = 65;

export function withBackground(lab: Lab, plantings: Planting[]): Lab {
  return withActions(
    lab,
    plantings.flatMap(({ background }) => background?.actions ?? []),
  );
}

export function withFaults(lab: Lab, plantings: Planting[]): Lab {
  return plantings.reduce(
    (each, { plant = [] }) => (Array.isArray(plant) ? withActions(each, plant) : plant(each)),
    withBackground(lab, plantings),
  );
}

export function liveActions(plantings: Planting[]): Lab['timeline'] {
  return plantings.flatMap(({ live }) =>
    live ? { at: LIVE_AT, do: 'edit-lab' as const, label: 'A change by another team', ...live } : [],
  );
}

export interface Trial {
  simulation: Simulation;
  symptoms: Symptom[];
}

/** Undefined where the faults would not make a valid lab. */
export function trial(lab: Lab, plantings: Planting[], healthy: Standing): Trial | undefined {
  const broken = { ...withFaults(lab, plantings), timeline: liveActions(plantings) };
  if (problemsOf(broken).length > 0) return undefined;
  const simulation = new Simulation(broken);
  return { simulation, symptoms: shortfalls(healthy, measure(simulation).standing, NOTICED) };
}

export interface Repair {
  /** For each fault, its fix as it would be typed. */
  commands: DeviceCommands[][];
  /** Workloads that neither the faults nor their fixes interrupted. */
  uninterrupted: string[];
}

function typed(simulation: Simulation, actions: Action[]): DeviceCommands[] {
  const before = simulation.eventCount;
  for (const action of actions) simulation.apply(action);
  return simulation.eventsSince(before).flatMap(({ commands = [] }) => commands);
}

/** Undefined if the fixes do not bring the lab back. */
export function repair({ simulation }: Trial, plantings: Planting[], healthy: Standing): Repair | undefined {
  let commands: DeviceCommands[][];
  try {
    commands = plantings.map(({ fix }) => typed(simulation, fix));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
  const polls: Poll[] = [];
  for (let count = 1; count <= MOST_RECOVERY_POLLS; count++) {
    simulation.advanceTo(simulation.nowPs + SAMPLE_PS);
    polls.push(...simulation.takeSamples().map(pollOf));
    if (count < WINDOW_POLLS) continue;
    const present = simulation.inspect((world) => standingOf(world, polls.slice(-WINDOW_POLLS)));
    if (shortfalls(healthy, present, REPAIRED).length > 0) continue;
    const uninterrupted = Object.keys(healthy.workloads).filter((name) => {
      const failed = polls.reduce((sum, { workloads }) => sum + (workloads[name]?.[1] ?? 0), 0);
      return (
        healthy.workloads[name]?.iops && !simulation.inspect((world) => interruption(world, name, failed))
      );
    });
    return { commands, uninterrupted };
  }
  return undefined;
}
