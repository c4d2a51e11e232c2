import { type ReactElement, type ReactNode, useEffect } from 'react';
import { Group, Panel, Separator, useDefaultLayout, usePanelRef } from 'react-resizable-panels';
import { FaultDialog } from '../commands/FaultDialog.tsx';
import { useFaultPrompt } from '../commands/fault-commands.ts';
import { Inspector } from '../inspector/Inspector.tsx';
import { MigrationDialogs } from '../migration/MigrationDialogs.tsx';
import { SnapshotGreeting } from '../snapshots/SnapshotGreeting.tsx';
import { useDocument } from '../state/document.ts';

import { fitTopology, useView } from '../state/view.ts';
import { StudiesView } from '../studies/StudiesView.tsx';
import { useStudies } from '../studies/state.ts';
import { Topology } from '../topology/Topology.tsx';
import { useAuthor } from '../training/author/state.ts';
import { BarBoundary, Boundary, DialogBoundary } from '../ui/Boundary.tsx';
import { InTurn } from '../ui/InTurn.tsx';
import { Dock } from './Dock.tsx';
import { EngineNotice } from './EngineNotice.tsx';
import { Sidebar } from './Sidebar.tsx';
import { TimeBar } from './TimeBar.tsx';
import { Toolbar } from './Toolbar.tsx';
import './workspace.css';

const isWide = (): boolean => window.innerWidth >= 1600;

/** Starts afresh with each lab, and fails alone. */
function Region({ name, children }: { name: string; children: ReactNode }): ReactElement {
  const labId = useDocument((state) => state.labId);
  return (
    <section className="region" aria-label={name}>
      <Boundary key={labId} name={name}>
        <InTurn>{children}</InTurn>
      </Boundary>
    </section>
  );
}

function DockRow(): ReactElement {
  const maximised = useView((view) => view.dockMaximised);
  const panel = usePanelRef();
  useEffect(
    () => useView.subscribe((now, before) => now.dockCalls !== before.dockCalls && panel.current?.expand()),
    [panel],
  );
  return (
    <Panel id="dock" panelRef={panel} defaultSize="40%" minSize={180} collapsible collapsedSize={36}>
      <div className="dock-cover" data-maximised={maximised}>
        <Region name="Bottom panels">
          <Dock />
        </Region>
      </div>
    </Panel>
  );
}

function SidePanel({ widthPx, mostPx }: { widthPx: number; mostPx: number }): ReactElement {
  const panel = usePanelRef();
  const writing = useAuthor(({ start, phase }) => start !== null && phase !== 'trying');
  // Beside the exercise editor, a small window has no room for both this and the topology.
  useEffect(() => {
    if (!writing) return;
    if (!isWide()) panel.current?.collapse();
    fitTopology();
    return useAuthor.subscribe(
      ({ start, phase }) => (start === null || phase === 'trying') && panel.current?.expand(),
    );
  }, [writing, panel]);
  return (
    <>
      <Panel
        id="sidebar"
        panelRef={panel}
        defaultSize={widthPx}
        minSize={190}
        maxSize={mostPx}
        collapsible
        groupResizeBehavior="preserve-pixel-size"
      >
        <Region name="Guide and outline">
          <Sidebar />
        </Region>
      </Panel>
      <Separator className="splitter" aria-label="Resize the guide" />
    </>
  );
}

function LiveLab({ withSidebar }: { withSidebar: boolean }): ReactElement {
  const rows = useDefaultLayout({ id: 'fabriclab.rows', onlySaveAfterUserInteractions: true });
  const columns = useDefaultLayout({
    id: withSidebar ? 'fabriclab.columns' : 'fabriclab.lesson-columns',
    onlySaveAfterUserInteractions: true,
  });
  const covered = useView((view) => view.dockMaximised);
  const wide = isWide();
  return (
    <Group
      disabled={covered}
      orientation="vertical"
      defaultLayout={rows.defaultLayout}
      onLayoutChanged={rows.onLayoutChanged}
    >
      <Panel id="upper" inert={covered} minSize={200}>
        <Group
          disabled={covered}
          defaultLayout={columns.defaultLayout}
          onLayoutChanged={columns.onLayoutChanged}
        >
          {withSidebar && <SidePanel widthPx={wide ? 300 : 236} mostPx={480} />}
          <Panel id="topology" minSize={320}>
            <Region name="Topology">
              <Topology />
            </Region>
          </Panel>
          <Separator className="splitter" aria-label="Resize the inspector" />
          <Panel
            id="inspector"
            defaultSize={wide ? 360 : 312}
            minSize={290}
            maxSize={560}
            collapsible
            groupResizeBehavior="preserve-pixel-size"
          >
            <Region name="Inspector">
              <Inspector />
            </Region>
          </Panel>
        </Group>
      </Panel>
      <Separator className="splitter" aria-label="Resize the bottom panels" />
      <DockRow />
    </Group>
  );
}

/** A lesson takes the window's whole height, and stays in sight when a console fills the rest. */
function LabBesideLesson(): ReactElement {
  const layout = useDefaultLayout({ id: 'fabriclab.lesson', onlySaveAfterUserInteractions: true });
  return (
    <Group defaultLayout={layout.defaultLayout} onLayoutChanged={layout.onLayoutChanged}>
      <SidePanel widthPx={isWide() ? 440 : 348} mostPx={720} />
      <Panel id="lab" minSize={620}>
        <div className="beside-lesson">
          <LiveLab withSidebar={false} />
        </div>
      </Panel>
    </Group>
  );
}

export function Workspace(): ReactElement {
  const studying = useStudies((studies) => studies.open);
  const labId = useDocument((state) => state.labId);
  const hasLesson = useDocument(({ view }) => view?.lesson !== undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each lab starts with its topology in sight
  useEffect(() => void useView.setState({ dockMaximised: false }), [labId]);
  useEffect(
    () =>
      useView.subscribe(
        (now, before) => now.dockCalls !== before.dockCalls && useStudies.setState({ open: false }),
      ),
    [],
  );
  return (
    <div className="workspace">
      <BarBoundary name="The toolbar" resetKey={labId}>
        <Toolbar />
      </BarBoundary>
      <EngineNotice />
      <BarBoundary name="The snapshot’s notes" resetKey={labId}>
        <SnapshotGreeting />
      </BarBoundary>
      <main>
        <InTurn>
          {studying ? (
            <Region name="Studies">
              <StudiesView />
            </Region>
          ) : hasLesson ? (
            <LabBesideLesson />
          ) : (
            <LiveLab withSidebar />
          )}
        </InTurn>
      </main>
      <BarBoundary name="The time bar" resetKey={labId}>
        <TimeBar />
      </BarBoundary>
      <DialogBoundary name="The fault’s dialog" onClose={() => useFaultPrompt.setState({ fault: null })}>
        <FaultDialog />
      </DialogBoundary>
      <DialogBoundary name="The migrate wizard" onClose={() => useView.setState({ migratingVm: null })}>
        <MigrationDialogs />
      </DialogBoundary>
    </div>
  );
}
