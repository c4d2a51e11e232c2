import type { DeviceModel } from '../../catalog/model.ts';
import type { Device } from '../../runtime/state.ts';
import type { Command, Dialect } from '../dialect.ts';

/** A mode, then each one further out. */
export function modeChain(dialect: Dialect, mode: string): string[] {
  const outer = dialect.outerMode?.(mode);
  return outer === undefined || outer === mode ? [mode] : [mode, ...modeChain(dialect, outer)];
}

export function isOffered(command: Command, device: Device, mode: string): boolean {
  const { modes = [''] } = command;
  return (modes === '*' || modes.includes(mode)) && (command.offered?.(device) ?? true);
}

const offered = new WeakMap<DeviceModel, Map<string, Command[]>>();

/** Kept by model and mode, because a long script asks at every line. */
export function commandsIn(dialect: Dialect, device: Device, mode: string): Command[] {
  const byMode = offered.get(device.model) ?? new Map<string, Command[]>();
  const commands =
    byMode.get(mode) ??
    Object.values(dialect.commands)
      .flat()
      .filter((each) => isOffered(each, device, mode));
  offered.set(device.model, byMode.set(mode, commands));
  return commands;
}
