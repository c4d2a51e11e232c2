import { type ConsoleName, consoleOf } from '../catalog/consoles.ts';
import type { Action } from '../lab/actions.ts';
import type { Device } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import type { Dialect, Equivalent } from './dialect.ts';
import { esxi } from './esxi/dialect.ts';
import { fos } from './fos/dialect.ts';
import { linux } from './linux/dialect.ts';
import { nxos } from './nxos/dialect.ts';
import { ontap } from './ontap/dialect.ts';
import { plain } from './plain/dialect.ts';
import { zoningSteps } from './zoning/zoning-steps.ts';

/** A function, since the dialects import this file in turn. */
function dialects(): Record<ConsoleName, Dialect> {
  return { fos, nxos, linux, esxi, ontap, plain };
}

export function allDialects(): Dialect[] {
  return Object.values(dialects());
}

export function dialectNamed(name: ConsoleName): Dialect {
  return dialects()[name];
}

export function dialectOf({ model }: Pick<Device, 'model'>): Dialect {
  return dialectNamed(consoleOf(model));
}

export function equivalentsOf(world: World, action: Action): Equivalent[] {
  const steps = [action, ...zoningSteps(world, action)];
  return allDialects().flatMap((dialect) =>
    steps.flatMap((step) => dialect.equivalents(world, step)).filter(({ lines }) => lines.length > 0),
  );
}
