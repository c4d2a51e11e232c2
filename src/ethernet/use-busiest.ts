import { useState } from 'react';
import { useLive } from '../state/live.ts';
import { busiest } from './links.ts';

/** The busiest of these sending ports, held steady. */
export function useBusiest(ids: string[]): string | undefined {
  const readout = useLive((live) => live.readout);
  const [shown, setShown] = useState<string>();
  const next = busiest(ids, readout, shown);
  if (next !== shown) setShown(next);
  return next;
}
