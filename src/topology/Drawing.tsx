import { memo, type ReactElement, useMemo } from 'react';
import { boxOfCurve } from '../../engine/drawing/boxes.ts';
import type { PlacedCard } from '../../engine/drawing/layout.ts';
import type { Scene, Stroke } from '../../engine/drawing/scene.ts';
import type { Isolation } from '../alerts/isolation.ts';
import { CauseMark } from '../explain/CauseMark.tsx';
import { TapMark } from '../frames/TapMark.tsx';
import { deviceOf } from '../state/lookups.ts';
import { Bundles, VpcFrames } from './Bundles.tsx';
import { CableLine, CableNotes } from './Cables.tsx';
import { DeviceCard } from './DeviceCard.tsx';
import { GroupCard } from './GroupCard.tsx';
import { ThinCables, Traces } from './Leads.tsx';
import { MigrationArrows } from './MigrationArrows.tsx';
import { PortRing } from './Ports.tsx';
import { PressureTree } from './PressureTree.tsx';
import { inSight, isTiled, type Sight } from './sight.ts';
import { AlertTags, FaultTags, PartyTags } from './Tags.tsx';
import { Tiles } from './Tiles.tsx';

const MOST_FULL_STROKES = 150;

/** The cables in sight: those drawn in full, and those drawn as plain lines. */
export interface Wiring {
  full: Stroke[];
  thin: Stroke[];
}

export function useWiring({ strokes, leads }: Scene, sight: Sight): Wiring {
  const boxes = useMemo(
    () => new Map([...strokes, ...leads].map((stroke) => [stroke, boxOfCurve(stroke.curve)])),
    [strokes, leads],
  );
  return useMemo(() => {
    const seen = (some: Stroke[]): Stroke[] =>
      some.filter((stroke) => inSight(sight, boxes.get(stroke) ?? boxOfCurve(stroke.curve)));
    const outer = seen(strokes);
    const inner = seen(sight.detail === 'cards' ? leads : leads.filter(({ ends }) => ends[0].card.group));
    return outer.length > MOST_FULL_STROKES
      ? { full: [], thin: [...outer, ...inner] }
      : { full: outer, thin: inner };
  }, [strokes, leads, boxes, sight]);
}

interface DrawingProps {
  scene: Scene;
  sight: Sight;
  wiring: Wiring;
  isolation?: Isolation;
}

/** Memoised, so that panning changes one attribute and renders nothing else. */
export const Drawing = memo(function Drawing({
  scene,
  sight,
  wiring,
  isolation,
}: DrawingProps): ReactElement {
  const isLit = ({ name, group }: PlacedCard): boolean =>
    (group?.members ?? [name]).some((device) => isolation?.devices.has(device));
  const dimmed = ({ ports }: Stroke): boolean | undefined =>
    isolation && !ports[0].some((port) => isolation.ports.has(port));
  const drawn = (card: PlacedCard): boolean =>
    inSight(sight, card) && (sight.detail === 'cards' || !isTiled(scene, card));
  const crossed = new Set(isolation?.pushes.flatMap(({ behind }) => (behind ? deviceOf(behind) : [])));
  const ring = (stroke: Stroke, end: 0 | 1): ReactElement | false =>
    drawn(stroke.ends[end].card) && (
      <g key={`${stroke.ends[end].card.name} ${stroke.ends[end].port}`} data-dimmed={dimmed(stroke)}>
        <PortRing socket={stroke.ends[end]} ids={stroke.ports[end]} />
      </g>
    );
  const leads = new Set<Stroke>(scene.leads);
  return (
    <g data-far={sight.detail !== 'cards'}>
      <g data-dimmed={isolation !== undefined}>
        <VpcFrames scene={scene} />
      </g>
      {wiring.full.map((stroke) => (
        <g key={stroke.ends[0].port} data-dimmed={dimmed(stroke)}>
          <CableLine stroke={stroke} />
        </g>
      ))}
      {scene.groups.map(
        (card) =>
          card.group &&
          inSight(sight, card) && (
            <g key={card.name} data-dimmed={isolation && !isLit(card)}>
              <GroupCard card={card} group={card.group} />
            </g>
          ),
      )}
      <g data-dimmed={isolation !== undefined}>
        <ThinCables strokes={wiring.thin} />
        <Tiles scene={scene} sight={sight} />
      </g>
      <Traces scene={scene} />
      {scene.cards.filter(drawn).map((card) => (
        <g
          key={card.name}
          data-dimmed={isolation && !isLit(card)}
          data-crossed={crossed.has(card.name) && !card.compact}
        >
          <DeviceCard card={card} />
        </g>
      ))}
      <g data-dimmed={isolation !== undefined}>
        <Bundles strokes={wiring.full} looped={!scene.parts} />
        <CableNotes strokes={wiring.full} cards={scene.cards} />
        <MigrationArrows scene={scene} />
      </g>
      {isolation && <PressureTree scene={scene} isolation={isolation} />}
      {[...wiring.full, ...wiring.thin].flatMap((stroke) => [
        ring(stroke, 0),
        !leads.has(stroke) && ring(stroke, 1),
      ])}
      <FaultTags scene={scene} isolation={isolation} />
      {isolation ? <PartyTags scene={scene} isolation={isolation} /> : <AlertTags scene={scene} />}
      <TapMark scene={scene} />
      <CauseMark scene={scene} />
    </g>
  );
});
