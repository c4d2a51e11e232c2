import type { DeviceModel } from './model.ts';

export type ConsoleName = 'fos' | 'nxos' | 'linux' | 'esxi' | 'ontap' | 'plain';

const HOST_CONSOLES = { linux: 'linux', vmware: 'esxi', windows: 'plain' } as const;

/** The command dialect that a model speaks. */
export function consoleOf(model: DeviceModel): ConsoleName {
  if (model.kind === 'switch') return model.role === 'extender' ? 'plain' : model.family;
  if (model.kind === 'array') return model.family === 'ontap' ? 'ontap' : 'plain';
  return HOST_CONSOLES[model.os];
}
