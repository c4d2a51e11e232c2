import { useMemo } from 'react';
import { type DeviceStates, deviceStates } from '../../engine/drawing/device-states.ts';
import { useLabView } from '../state/document.ts';
import { useLive } from '../state/live.ts';
import { deviceStatesOf } from '../state/lookups.ts';

export function useDeviceStates(): DeviceStates {
  const view = useLabView();
  const sample = useLive((live) => live.readout);
  return useMemo(() => (sample ? deviceStatesOf(view, sample) : deviceStates(view, sample)), [view, sample]);
}
