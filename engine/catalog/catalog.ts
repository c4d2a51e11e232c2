import { ARRAY_MODELS } from './arrays.ts';
import { HOST_MODELS } from './hosts.ts';
import type { DeviceModel, Figure, Gbps } from './model.ts';
import { SWITCH_MODELS } from './switches.ts';

export const CATALOG = { ...HOST_MODELS, ...SWITCH_MODELS, ...ARRAY_MODELS } satisfies Record<
  string,
  DeviceModel
>;
export type ModelId = keyof typeof CATALOG;
export const MODEL_IDS = Object.keys(CATALOG) as [ModelId, ...ModelId[]];

/** A model's parameter values, with a device's own overrides on top. */
export function parameterValues<Name extends string>(
  model: { parameters: Record<Name, Figure> },
  overrides: Partial<Record<NoInfer<Name>, number>>,
): Record<Name, number> {
  const names = Object.keys(model.parameters) as Name[];
  const entries = names.map((name) => [name, overrides[name] ?? model.parameters[name].value]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

const IDEAL_DEFAULT_GBPS = 32;

/** The speed that a link between two models comes up at, or undefined when there is none. */
export function negotiateGbps(a: DeviceModel, b: DeviceModel, fixedGbps?: Gbps): Gbps | undefined {
  const common = a.speedsGbps.filter((gbps) => b.speedsGbps.includes(gbps));
  if (fixedGbps !== undefined) return common.includes(fixedGbps) ? fixedGbps : undefined;
  return a.ideal && b.ideal ? IDEAL_DEFAULT_GBPS : common.at(-1);
}
