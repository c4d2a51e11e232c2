import type { MigrationView } from '../runtime/view.ts';

export function isMigrating({ phase }: MigrationView): boolean {
  return phase === 'preparing' || phase === 'copying' || phase === 'switching';
}
