// Devices from afar: a few paths for any number of them.
import { type MouseEvent, memo, type ReactElement, useMemo } from 'react';
import { centreOf, outlineOf, overlaps } from '../../engine/drawing/boxes.ts';
import { mosaicPaths } from '../../engine/drawing/device-states.ts';
import { spanOf } from '../../engine/drawing/groups.ts';
import type { PlacedCard } from '../../engine/drawing/layout.ts';
import type { Scene } from '../../engine/drawing/scene.ts';
import { clientOf, toScene } from '../editor/canvas/pointer.ts';
import { addsToSelection, selectThings, toggleSelected } from '../editor/canvas/selection.ts';
import { useCanvas } from '../editor/canvas/state.ts';
import { useView } from '../state/view.ts';
import { Label } from './Label.tsx';
import { inSight, isTiled, type Sight } from './sight.ts';
import { useDeviceStates } from './use-device-states.ts';

const NAME_PX = 32;
const GROUP_NAME_SHARE = 0.1;

function Fills({ cards }: { cards: PlacedCard[] }): ReactElement[] {
  const cells = useMemo(
    () => cards.map(({ name, x, y, width, height }) => ({ x, y, width, height, devices: [name] })),
    [cards],
  );
  return mosaicPaths(useDeviceStates(), cells).map(([condition, d]) => (
    <path key={condition} className="topo-tile" data-condition={condition} d={d} />
  ));
}

function Chosen({ cards }: { cards: PlacedCard[] }): ReactElement {
  const selection = useView((view) => view.selection);
  const group = useCanvas((canvas) => canvas.group);
  const names = new Set([selection, ...group].flatMap((thing) => (thing?.kind === 'device' ? thing.id : [])));
  const outlines = cards.filter(({ name }) => names.has(name)).map(outlineOf);
  return <path className="topo-tile-chosen" d={outlines.join('')} />;
}

const Name = memo(function Name({ card }: { card: PlacedCard }): ReactElement {
  return (
    <Label
      text={card.name}
      {...centreOf(card)}
      width={card.width - 8}
      sizePx={NAME_PX}
      leastPx={20}
      weight={550}
    />
  );
});

function GroupNames({ scene }: { scene: Scene }): ReactElement[] {
  return scene.groups.flatMap((frame) => {
    const { group, seats, width, name } = frame;
    if (!group || !seats || seats.some(({ card }) => card.group)) return [];
    const sizePx = width * GROUP_NAME_SHARE;
    return (
      <Label
        key={name}
        text={spanOf(group)}
        {...centreOf(frame)}
        width={0.95 * width}
        sizePx={sizePx}
        leastPx={sizePx / 2}
        weight={600}
        className="topo-tile-group"
      />
    );
  });
}

/** They also lie under the cards, and so fill in for any that a quick pan has yet to draw. */
export function Tiles({ scene, sight }: { scene: Scene; sight: Sight }): ReactElement | null {
  const cards = useMemo(() => scene.cards.filter((card) => isTiled(scene, card)), [scene]);
  if (cards.length === 0) return null;
  const choose = (event: MouseEvent): void => {
    const point = { ...toScene(clientOf(event)), width: 0, height: 0 };
    const id = cards.find((card) => overlaps(card, point))?.name;
    if (id === undefined) return;
    if (addsToSelection(event)) toggleSelected({ kind: 'device', id });
    else selectThings([{ kind: 'device', id }]);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the outline is its keyboard form
    <g className="topo-tiles" data-detail={sight.detail} onClick={choose} onContextMenu={choose}>
      <Fills cards={cards} />
      {sight.detail !== 'cards' && <Chosen cards={cards} />}
      {sight.detail === 'names' &&
        cards.map((card) => inSight(sight, card) && <Name key={card.name} card={card} />)}
      {sight.detail === 'tiles' && <GroupNames scene={scene} />}
    </g>
  );
}
