import { ARRAY_MODELS } from './arrays.ts';
import { ETHERNET_SWITCH_MODELS } from './ethernet-switches.ts';
import { HOST_MODELS } from './hosts.ts';
import type { DeviceModel, Figure, Gbps, Medium } from './model.ts';
import { PARAMETERS, type ParameterName } from './parameters.ts';
import { SWITCH_MODELS } from './switches.ts';

export const CATALOG = {
  ...HOST_MODELS,
  ...SWITCH_MODELS,
  ...ETHERNET_SWITCH_MODELS,
  ...ARRAY_MODELS,
} satisfies Record<string, DeviceModel>;
export type ModelId = keyof typeof CATALOG;
export const MODEL_IDS = Object.keys(CATALOG) as [ModelId, ...ModelId[]];

const defaults = new WeakMap<DeviceModel, Record<ParameterName, number>>();

function defaultValues(model: DeviceModel): Record<ParameterName, number> {
  const known = defaults.get(model);
  if (known) return known;
  const figures: Partial<Record<ParameterName, Figure>> = model.parameters;
  const names = Object.keys(PARAMETERS[model.kind]) as ParameterName[];
  const values = Object.fromEntries(names.map((name) => [name, figures[name]?.value ?? 0]));
  defaults.set(model, values as Record<ParameterName, number>);
  return values as Record<ParameterName, number>;
}

/** A model's parameter values, with a device's own overrides on top. Those that it has no use for are 0. */
export function parameterValues(
  model: DeviceModel,
  overrides: Partial<Record<ParameterName, number>>,
): Record<ParameterName, number> {
  const values = { ...defaultValues(model) };
  for (const name of Object.keys(overrides) as ParameterName[])
    if (name in values) values[name] = overrides[name] ?? values[name];
  return values;
}

/** What one port can be. */
export interface PortSpec {
  speedsGbps: Record<Medium, readonly Gbps[]>;
  fcoe: boolean;
  ideal: boolean;
}

export function portSpec(model: DeviceModel, port: string): PortSpec {
  const group = model.ethernet?.find(({ ports }) => ports.includes(port));
  const fc = !group || group.alsoFc ? model.speedsGbps : [];
  return {
    speedsGbps: { fc, ethernet: group?.speedsGbps ?? [] },
    fcoe: group?.fcoe ?? false,
    ideal: model.ideal,
  };
}

/** Undefined when one port is Fibre Channel and the other Ethernet. */
export function linkMedium(a: PortSpec, b: PortSpec): Medium | undefined {
  return (['fc', 'ethernet'] as const).find((medium) =>
    [a, b].every((end) => end.speedsGbps[medium].length > 0),
  );
}

/** The speeds that both ports can run, slowest first. */
export function commonSpeeds(a: PortSpec, b: PortSpec): Gbps[] {
  const medium = linkMedium(a, b);
  return medium ? a.speedsGbps[medium].filter((gbps) => b.speedsGbps[medium].includes(gbps)) : [];
}

const IDEAL_DEFAULT_GBPS = { fc: 32, ethernet: 10 } as const;

/** The speed that a link comes up at, or undefined when there is none. */
export function negotiateGbps(a: PortSpec, b: PortSpec, fixedGbps?: Gbps): Gbps | undefined {
  const common = commonSpeeds(a, b);
  if (fixedGbps !== undefined) return common.includes(fixedGbps) ? fixedGbps : undefined;
  const medium = linkMedium(a, b);
  return medium && a.ideal && b.ideal ? IDEAL_DEFAULT_GBPS[medium] : common.at(-1);
}
