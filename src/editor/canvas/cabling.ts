import type { PointerEvent as ReactPointerEvent } from 'react';
import type { Point } from '../../../engine/drawing/curve.ts';
import { deviceOf } from '../../../engine/editor/edit.ts';
import type { Lab } from '../../../engine/lab/schema.ts';
import { applyAction } from '../../state/engine.ts';
import { sceneOf } from '../../topology/arrangement.ts';
import { refusalOf } from '../refusal.ts';
import { fixedEnd, planCable, suitableEnds } from './cable-plans.ts';
import { inTurn, shownLab } from './edits.ts';
import { holdingStill } from './placement.ts';
import { clientOf, dataAt, followDrag, toScene } from './pointer.ts';
import { type Carry, useCanvas } from './state.ts';

/** Long enough that a cable on its way past a device does not open its ports. */
const DWELL_MS = 600;

function verdictOn(lab: Lab, from: string, to: string | undefined): Pick<Carry, 'caption' | 'refused'> {
  if (!to) return { caption: 'Drop on a device, or rest there to choose its port' };
  try {
    return { caption: planCable(lab, from, to).label ?? '' };
  } catch (error) {
    return { caption: refusalOf(error), refused: true };
  }
}

function socketOf(lab: Lab, port: string): Point | undefined {
  return sceneOf(lab)
    .cables.flatMap(({ ends }) => ends)
    .find((end) => end.port === port);
}

/** From a device's plug, a free port in its tray, or a cabled port. */
export function startCable(event: ReactPointerEvent, from: string): void {
  const lab = shownLab();
  if (!lab || event.button !== 0) return;
  event.stopPropagation();
  const pressed = toScene(clientOf(event));
  let targets: Set<string> | undefined;
  let [to, device]: (string | undefined)[] = [];
  let verdict = verdictOn(lab, from, to);
  let start = socketOf(lab, fixedEnd(lab, from, from)) ?? pressed;
  let dwell: ReturnType<typeof setTimeout> | undefined;
  const cancel = (): void => {
    clearTimeout(dwell);
    useCanvas.setState({ carry: null, tray: null });
  };
  const move = (moved: PointerEvent): void => {
    if (!targets) useCanvas.setState({ tray: null });
    targets ??= new Set(suitableEnds(lab, from, Object.keys(lab.devices)));
    const client = clientOf(moved);
    const over = dataAt(client, 'device');
    if (over !== device) {
      cancel();
      device = over;
      if (over && targets.has(over)) dwell = setTimeout(() => useCanvas.setState({ tray: over }), DWELL_MS);
    }
    const end = dataAt(client, 'tray-port') ?? (over === deviceOf(from) ? undefined : over);
    if (end !== to) {
      to = end;
      verdict = verdictOn(lab, from, to);
      start = socketOf(lab, fixedEnd(lab, from, to ?? from)) ?? pressed;
    }
    useCanvas.setState({
      carry: { client, targets, over: to && over, band: [start, toScene(client)], from, ...verdict },
    });
  };
  const drop = (): void => {
    cancel();
    const end = to;
    if (end) void inTurn((now) => applyAction(holdingStill(now, planCable(now, from, end))));
  };
  followDrag(clientOf(event), { move, drop, cancel });
}
