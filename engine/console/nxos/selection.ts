// The interfaces that the config-if mode is about.
import type { Place, Shell } from '../dialect.ts';
import { allInterfaces, type Interface, isLan } from './interfaces.ts';

export const IN_INTERFACE = ['config-if'];

export function selection(place: Place): { names: string[] } {
  return place.memory('interfaces', () => ({ names: [] }));
}

export function selected(shell: Shell): Interface[] {
  const { names } = selection(shell);
  return allInterfaces(shell).filter(({ name }) => names.includes(name));
}

/** Refuses the command unless it suits them all. */
export function only(
  shell: Shell,
  fits: (each: Interface) => boolean,
  interfaces = selected(shell),
): Interface[] {
  const misfit = interfaces.find((each) => !fits(each));
  return misfit
    ? shell.fail(`ERROR: ${misfit.name}: this command does not apply to the interface`)
    : interfaces;
}

const isEmptyChannel = ({ kind, ports }: Interface): boolean => kind === 'port-channel' && ports.length === 0;

export function selectedFc(shell: Shell, orVfc = false): Interface[] {
  return only(shell, (each) => (each.kind === 'vfc' ? orVfc : !isLan(shell, each) || isEmptyChannel(each)));
}

export function selectedLan(shell: Shell): Interface[] {
  return only(shell, (each) => isLan(shell, each));
}

export function selectedOf(shell: Shell, ...kinds: Interface['kind'][]): Interface[] {
  return only(shell, ({ kind }) => kinds.includes(kind));
}

export function portsOf(interfaces: Interface[]): string[] {
  return [...new Set(interfaces.flatMap(({ ports }) => ports))];
}
