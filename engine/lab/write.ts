import { stringify } from 'yaml';
import type { Lab } from './schema.ts';

export function writeLab(lab: Lab, _originalText?: string): string {
  return stringify(lab);
}
