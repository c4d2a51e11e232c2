import { Minus, Plus } from 'lucide-react';
import { type MouseEvent, memo, type ReactElement, useMemo, useRef } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { menuEntry } from '../commands/command.ts';
import { COMMANDS } from '../commands/commands.ts';
import { commandsFor } from '../commands/selection-commands.ts';
import { useDocument, useLabView } from '../state/document.ts';
import { select, useView } from '../state/view.ts';
import { IconButton } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ContextMenu, type MenuEntry } from '../ui/Menu.tsx';
import { CableLine, CableNotes, PortRing } from './Cables.tsx';
import { DeviceCard } from './DeviceCard.tsx';
import { IdleNotice } from './IdleNotice.tsx';
import { Legend } from './Legend.tsx';
import { layOut } from './layout.ts';
import { MigrationArrows } from './MigrationArrows.tsx';
import { buildScene, type Scene } from './scene.ts';
import { TrafficCanvas } from './TrafficCanvas.tsx';
import { TextScale, textScaleAt } from './text-scale.ts';
import { useViewport } from './useViewport.ts';
import './topology.css';

const ZOOM_STEP = 1.3;

function menuEntries(): MenuEntry[] {
  const { selection } = useView.getState();
  const { view } = useDocument.getState();
  if (!selection || !view) return [COMMANDS['play-pause'], COMMANDS.fit].map(menuEntry);
  return [
    { heading: selection.kind === 'link' ? `Link at ${selection.id}` : selection.id },
    ...commandsFor(view, selection).map(menuEntry),
  ];
}

/** Memoised, so that panning changes one attribute and renders nothing else. */
const Drawing = memo(function Drawing({ scene }: { scene: Scene }): ReactElement {
  const { links } = useLabView();
  return (
    <>
      {scene.cables.map(
        (cable, index) =>
          links[index] && <CableLine key={cable.ends[0].port} cable={cable} link={links[index]} />,
      )}
      {scene.cards.map((card) => (
        <DeviceCard key={card.name} card={card} />
      ))}
      {scene.cables.flatMap(({ ends }) =>
        ends.map((socket) => <PortRing key={socket.port} socket={socket} />),
      )}
      <CableNotes cables={scene.cables} links={links} />
      <MigrationArrows scene={scene} />
    </>
  );
});

export function Topology(): ReactElement {
  const { lab } = useLabView();
  const positions = useDocument((state) => state.positions);
  const layout = useMemo(() => layOut(lab), [lab]);
  const scene = useMemo(() => buildScene(lab, layout, positions), [lab, layout, positions]);
  const svg = useRef<SVGSVGElement>(null);
  const { transform, size, zoomBy } = useViewport(svg, scene.bounds);
  const clearOnBackground = ({ target }: MouseEvent): void => {
    if (target === svg.current) select(null);
  };
  return (
    <div className="topo">
      <div className="topo-stage">
        <ContextMenu entries={menuEntries}>
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: Escape clears the selection from anywhere */}
          <svg
            ref={svg}
            className="topo-svg"
            aria-label="Devices and links"
            onClick={clearOnBackground}
            onContextMenu={clearOnBackground}
          >
            <g transform={transform.toString()}>
              <TextScale value={textScaleAt(transform.k)}>
                <Drawing scene={scene} />
              </TextScale>
            </g>
          </svg>
        </ContextMenu>
        <TrafficCanvas scene={scene} transform={transform} size={size} />
        <IdleNotice />
        {scene.cards.length === 0 && (
          <EmptyState title="This lab has no devices">
            Add some under “devices” in its file, and open it again.
          </EmptyState>
        )}
      </div>
      <div className="topo-footer">
        <Legend />
        <IconButton size="sm" icon={Minus} label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton size="sm" icon={Plus} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <CommandButton size="sm" command={COMMANDS.fit} />
      </div>
    </div>
  );
}
