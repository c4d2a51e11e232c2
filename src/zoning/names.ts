import type { DefinedZoning } from '../../engine/lab/zone-database.ts';

/** Fabric OS and NX-OS both stop at 64 characters. */
const LONGEST_NAME = 64;
const SWITCH_NAME = /^[A-Za-z][A-Za-z0-9_]*$/;

/** On Fabric OS, aliases, zones and configurations share one namespace. */
function holderOf(defined: DefinedZoning, name: string): string | undefined {
  if (Object.hasOwn(defined.aliases, name)) return 'an alias';
  if (Object.hasOwn(defined.zones, name)) return 'a zone';
  if (Object.hasOwn(defined.configs, name)) return 'a configuration';
  return undefined;
}

/** Why a new name can't be used, if it can't. */
export function nameProblem(defined: DefinedZoning, name: string): string | undefined {
  if (name === '') return 'Enter a name.';
  if (!SWITCH_NAME.test(name)) return 'Start with a letter, then use letters, digits and underscores.';
  if (name.length > LONGEST_NAME) return `A switch takes names of up to ${LONGEST_NAME} characters.`;
  if (name in Object.prototype) return 'This name is reserved; choose another.';
  const holder = holderOf(defined, name);
  return holder && `${name} is already ${holder}.`;
}

/** An unused name that real switches accept, as close to the given words as it can be. */
export function freshName(defined: DefinedZoning, ...words: string[]): string {
  const plain = words.join('_').replace(/[^A-Za-z0-9]+/g, '_');
  const stem = /^[A-Za-z]/.test(plain) ? plain : `n_${plain}`;
  for (let count = 1; ; count++) {
    const suffix = count === 1 ? '' : `_${count}`;
    const name = stem.slice(0, LONGEST_NAME - suffix.length) + suffix;
    if (!nameProblem(defined, name)) return name;
  }
}
