import { PanelRight, Pause, Play, X } from 'lucide-react';
import { type PointerEvent, type ReactElement, type ReactNode, useEffect } from 'react';
import { STORY_PANELS } from '../../engine/story/schema.ts';
import { useSize } from '../charts/use-size.ts';
import { runCommand } from '../commands/command.ts';
import { FaultDialog } from '../commands/FaultDialog.tsx';
import { Inspector } from '../inspector/Inspector.tsx';
import { MigrationDialogs } from '../migration/MigrationDialogs.tsx';
import { useDocument, useLabView } from '../state/document.ts';
import { formatTime } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { setCursor, useView } from '../state/view.ts';
import { StudiesView } from '../studies/StudiesView.tsx';
import { useStudies } from '../studies/state.ts';
import logo from '../theme/logo.svg';
import { Topology } from '../topology/Topology.tsx';
import { BarBoundary, Boundary } from '../ui/Boundary.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Select } from '../ui/Select.tsx';
import { EngineNotice } from '../workspace/EngineNotice.tsx';
import { panelsFor } from '../workspace/panels.ts';
import { Caption } from './Caption.tsx';
import { toggleInspector } from './keys.ts';
import { holdOrPlay, leave } from './present.ts';
import { StudyOnShow } from './StudyOnShow.tsx';
import { usePresent } from './state.ts';
import './present.css';

/** The screen is laid out at this size and magnified, so it reads alike on every projector. */
const SLIDE = { width: 1024, height: 576 };

function choosePanel(id: string): void {
  usePresent.setState({ panel: STORY_PANELS.find((each) => each === id), showsStudy: id === 'study' });
}

function Header(): ReactElement {
  const view = useLabView();
  const title = usePresent(({ story }) => story?.title) ?? view.lab.name;
  const hasStudy = usePresent(({ steps, index }) => steps[index]?.study !== undefined);
  const shown = usePresent(({ panel, showsStudy }) => (showsStudy ? 'study' : (panel ?? 'none')));
  const inspecting = usePresent((state) => state.inspecting);
  const time = useLive(({ nowUs }) => formatTime(nowUs, 1));
  const playing = useLive((live) => live.playing);
  const options = [
    { value: 'none', label: 'Topology only' },
    ...(hasStudy ? [{ value: 'study', label: 'Study' }] : []),
    ...panelsFor(view).map(({ id, label }) => ({ value: id, label })),
    { value: 'inspector', label: 'Inspector' },
  ];
  return (
    <header className="present-header">
      <img src={logo} alt="" width={18} height={18} />
      <h1 className="truncate spacer">{title}</h1>
      <span className="numeric muted" role="timer" aria-label="Simulated time">
        {time}
      </span>
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        shortcut="Space"
        onClick={() => runCommand({ label: 'Play', run: holdOrPlay })}
      />
      <Select size="sm" label="Panel" value={shown} options={options} onChange={choosePanel} />
      <IconButton
        icon={PanelRight}
        label="Inspector"
        shortcut="I"
        aria-pressed={inspecting}
        onClick={toggleInspector}
      />
      <IconButton
        icon={X}
        label="Leave"
        shortcut="Esc"
        onClick={() => runCommand({ label: 'Leave', run: leave })}
      />
    </header>
  );
}

function Part({ name, area, children }: { name: string; area: string; children: ReactNode }): ReactElement {
  return (
    <section className="region" data-area={area} aria-label={name}>
      <Boundary key={name} name={name}>
        {children}
      </Boundary>
    </section>
  );
}

function Scene(): ReactElement {
  const panelId = usePresent((state) => state.panel);
  const showsStudy = usePresent((state) => state.showsStudy);
  const inspecting = usePresent((state) => state.inspecting) || panelId === 'inspector';
  const studying = useStudies((state) => state.open);
  const panel = panelsFor(useLabView()).find(({ id }) => id === panelId);
  if (studying)
    return (
      <Part name="Studies" area="whole">
        <StudiesView />
      </Part>
    );
  if (showsStudy)
    return (
      <Part name="Study" area="whole">
        <StudyOnShow />
      </Part>
    );
  return (
    <>
      <Part name="Topology" area="topology">
        <Topology />
      </Part>
      {panel && (
        <Part name={panel.label} area="panel">
          <panel.Content />
        </Part>
      )}
      {inspecting && (
        <Part name="Inspector" area="inspector">
          <Inspector />
        </Part>
      )}
    </>
  );
}

/** A chart places its cursor by unmagnified pixels. */
function placeCursor({ target, clientX }: PointerEvent): void {
  if (!(target instanceof SVGElement) || !target.matches('.chart-surface[aria-valuemax]')) return;
  const { left, width } = target.getBoundingClientRect();
  const [fromUs, untilUs] = [Number(target.ariaValueMin), Number(target.ariaValueMax)];
  setCursor(fromUs + ((untilUs - fromUs) * (clientX - left)) / width);
}

export function Presentation(): ReactElement {
  const [ref, { width, height }] = useSize();
  const zoom = Math.max(1, Math.min(width / SLIDE.width, height / SLIDE.height));
  const panel = usePresent((state) => state.panel);
  const hasLab = useDocument(({ view }) => view !== null);
  useEffect(
    () =>
      useView.subscribe((now, before) => now.dockCalls !== before.dockCalls && choosePanel(now.panels[0])),
    [],
  );
  return (
    <div className="present" ref={ref}>
      {hasLab && width > 0 && (
        <div className="present-slide" style={{ zoom }}>
          <BarBoundary name="The controls">
            <Header />
          </BarBoundary>
          <EngineNotice />
          <main data-panel={panel} onPointerMove={placeCursor}>
            <Scene />
          </main>
          <BarBoundary name="The caption">
            <Caption />
          </BarBoundary>
        </div>
      )}
      <FaultDialog />
      <MigrationDialogs />
    </div>
  );
}
