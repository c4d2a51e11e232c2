import type { ReactElement } from 'react';
import type { Box } from '../../engine/drawing/boxes.ts';
import type { Scene } from '../../engine/drawing/scene.ts';
import { CAUSE_TITLES, type Subject } from '../../engine/explain/types.ts';
import { deviceOf } from '../state/lookups.ts';
import { Mark } from '../ui/Mark.tsx';
import { useExplain } from './state.ts';

const PORT_RADIUS = 13;
const CARD_GAP = 5;

function boxOf({ cards, cables, holders }: Scene, { kind, id }: Subject): (Box & { rx: number }) | undefined {
  const socket = kind === 'port' && cables.flatMap(({ ends }) => ends).find(({ port }) => port === id);
  const size = 2 * PORT_RADIUS;
  if (socket)
    return {
      x: socket.x - PORT_RADIUS,
      y: socket.y - PORT_RADIUS,
      width: size,
      height: size,
      rx: PORT_RADIUS,
    };
  const isIt = (row: { kind: string; name: string }): boolean => row.kind === kind && row.name === id;
  const device = kind === 'port' ? deviceOf(id) : kind === 'device' && id;
  const card = device
    ? holders.get(device)
    : cards.find(({ rows, unlisted }) => [...rows, ...unlisted].some(isIt));
  if (!card) return undefined;
  const { top, height } = card.rows.find(isIt) ?? { top: -CARD_GAP, height: card.height + 2 * CARD_GAP };
  return { x: card.x - CARD_GAP, y: card.y + top, width: card.width + 2 * CARD_GAP, height, rx: 10 };
}

/** Rings the thing that the explainer blames, while its panel shows. */
export function CauseMark({ scene }: { scene: Scene }): ReactElement | null {
  const cause = useExplain((state) => state.marked);
  const blamed = cause && cause.kind !== 'settling' && cause.subject.kind !== 'workload';
  const box = blamed && boxOf(scene, cause.subject);
  if (!box) return null;
  return (
    <Mark label={`${CAUSE_TITLES[cause.kind]}: ${cause.subject.id}`}>
      <rect className="explain-mark" data-severity={cause.severity} {...box} />
    </Mark>
  );
}
