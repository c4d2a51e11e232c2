import { type DeviceStates, deviceStates } from '../../engine/drawing/device-states.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { useLive } from '../state/live.ts';

let last: { view: LabView; sample: Figures | null; states: DeviceStates } | undefined;

/** Every group asks, so each readout is summed once. */
export function useDeviceStates(): DeviceStates {
  const view = useLabView();
  const sample = useLive((live) => live.readout);
  if (last?.view !== view || last.sample !== sample)
    last = { view, sample, states: deviceStates(view, sample) };
  return last.states;
}
