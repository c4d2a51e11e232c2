import { Minus, Plus } from 'lucide-react';
import { memo, type ReactElement, useDeferredValue, useMemo, useRef } from 'react';
import { boxAround } from '../../engine/drawing/boxes.ts';
import { buildScene, type Scene } from '../../engine/drawing/scene.ts';
import { AlertBanner, AlertNotice } from '../alerts/AlertBanner.tsx';
import { useIsolation } from '../alerts/isolation.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { CableDialog } from '../editor/canvas/CableDialog.tsx';
import { EmptyCanvas, GroupBar } from '../editor/canvas/CanvasNotices.tsx';
import { Gestures } from '../editor/canvas/Gestures.tsx';
import { Notes } from '../editor/canvas/Notes.tsx';
import { placeNotes } from '../editor/canvas/note-layout.ts';
import { AT_REST, useCanvas } from '../editor/canvas/state.ts';
import { useCanvasHandlers } from '../editor/canvas/useCanvasHandlers.ts';
import { useFramed } from '../present/framed.ts';
import { useLabPart } from '../state/document.ts';
import { IconButton } from '../ui/Button.tsx';
import { InTurn } from '../ui/InTurn.tsx';
import { ContextMenu } from '../ui/Menu.tsx';
import { arrange, useArrangement } from './arrangement.ts';
import { Drawing, useWiring } from './Drawing.tsx';
import { givingWay } from './give-way.ts';
import { IdleNotice } from './IdleNotice.tsx';
import { Legend } from './Legend.tsx';
import { useSight } from './sight.ts';
import { TrafficCanvas } from './TrafficCanvas.tsx';
import { TextScale, textScaleAt } from './text-scale.ts';
import { useViewport } from './useViewport.ts';
import './topology.css';

const ZOOM_STEP = 1.3;
/** Kept free whether or not there is a notice, so that the topology holds still when one appears. */
const NOTICES_PX = 26;

function useScene(): Scene {
  const lab = useLabPart('lab');
  const moving = useCanvas((state) => state.moving);
  const arrangement = useArrangement();
  return useMemo(() => {
    const { layout, scene } = arrange(lab, arrangement);
    return moving === AT_REST ? scene : buildScene(lab, layout, moving.devices, arrangement.held);
  }, [lab, arrangement, moving]);
}

const Notices = memo(function Notices(): ReactElement {
  return (
    <div className="topo-notices">
      <AlertNotice />
      <IdleNotice />
    </div>
  );
});

interface FooterProps {
  scene: Scene;
  pressure: boolean;
  zoomBy: (factor: number) => void;
}

const Footer = memo(function Footer({ scene, pressure, zoomBy }: FooterProps): ReactElement {
  return (
    <div className="topo-footer">
      <Legend merged={scene.strokes.length < scene.cables.length} pressure={pressure} />
      {scene.groups.length > 0 && (
        <>
          <CommandButton size="sm" command={COMMANDS['expand-groups']} />
          <CommandButton size="sm" command={COMMANDS['collapse-groups']} />
        </>
      )}
      <CommandButton size="sm" command={COMMANDS.tidy} />
      <IconButton size="sm" icon={Minus} label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <IconButton size="sm" icon={Plus} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
      <CommandButton size="sm" command={COMMANDS.fit} />
    </div>
  );
});

export function Topology(): ReactElement {
  const lab = useLabPart('lab');
  const movingNotes = useCanvas((state) => state.moving.notes);
  const building = useCanvas((state) => state.sideTab === 'build');
  const cableFrom = useCanvas((state) => state.cableFrom);
  const scene = useScene();
  const notes = useMemo(() => placeNotes(lab, movingNotes), [lab, movingNotes]);
  const bounds = boxAround(scene.holders.size > 0 ? [scene.bounds, ...notes] : notes);
  const isolation = useIsolation();
  const svg = useRef<SVGSVGElement>(null);
  const { transform, rested, size, zoomBy } = useViewport(
    svg,
    useFramed(scene, bounds),
    isolation ? 0 : NOTICES_PX,
  );
  const sight = useSight(scene, rested, size);
  const textScale = useDeferredValue(textScaleAt(rested.k));
  const wiring = useWiring(scene, sight);
  const { handlers, menu } = useCanvasHandlers(svg);
  return (
    <div className="topo">
      {isolation && <AlertBanner alert={isolation.alert} />}
      <div className="topo-stage" {...givingWay(lab)}>
        <ContextMenu entries={menu}>
          <svg
            ref={svg}
            className="topo-svg"
            aria-label="Devices and links"
            data-building={building}
            {...handlers}
          >
            <g transform={transform.toString()}>
              <TextScale value={sight.box ? textScale : textScaleAt(rested.k)}>
                <InTurn>
                  <Drawing scene={scene} sight={sight} wiring={wiring} isolation={isolation} />
                </InTurn>
              </TextScale>
              <Notes notes={notes} />
            </g>
            <Gestures scene={scene} transform={transform} size={size} />
          </svg>
        </ContextMenu>
        <InTurn>
          <TrafficCanvas
            scene={scene}
            wiring={wiring}
            transform={transform}
            size={size}
            isolation={isolation}
          />
        </InTurn>
        {!isolation && <Notices />}
        {scene.holders.size + notes.length === 0 && <EmptyCanvas />}
        <GroupBar />
        {cableFrom !== null && <CableDialog start={cableFrom} />}
      </div>
      <Footer scene={scene} pressure={Boolean(isolation?.pushes.length)} zoomBy={zoomBy} />
    </div>
  );
}
