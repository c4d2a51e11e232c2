import { Columns2, Maximize2, Minimize2, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useShallow } from 'zustand/react/shallow';
import { EquivalentsOffer } from '../console/Equivalents.tsx';
import { focusConsoleIfShown } from '../state/consoles.ts';
import { useDocument } from '../state/document.ts';
import { toggleDock, useView } from '../state/view.ts';
import { Boundary, QuietBoundary } from '../ui/Boundary.tsx';
import { IconButton } from '../ui/Button.tsx';
import { InTurn } from '../ui/InTurn.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { PANELS, panelsFor } from './panels.ts';
import './dock.css';

function setPanels(first: string, second: string | null): void {
  useView.setState({ panels: [first, second] });
}

/** At the end of the last pane's strip. */
function DockActions(): ReactElement {
  const maximised = useView((view) => view.dockMaximised);
  return (
    <>
      <QuietBoundary>
        <EquivalentsOffer />
      </QuietBoundary>
      <IconButton
        icon={maximised ? Minimize2 : Maximize2}
        label={maximised ? 'Shrink the panel' : 'Fill the window'}
        shortcut="M"
        onClick={toggleDock}
        onPointerUp={focusConsoleIfShown}
      />
    </>
  );
}

function Pane({ side }: { side: 0 | 1 }): ReactElement {
  const panels = useView((view) => view.panels);
  const [first, second] = panels;
  const offered = useDocument(useShallow(({ view }) => (view ? panelsFor(view) : PANELS)));
  // The last lab's panel may not suit this one.
  const spare = offered.find((panel) => !panels.includes(panel.id)) ?? PANELS[0];
  const { id, label, Content } = offered.find((panel) => panel.id === panels[side]) ?? spare;
  const choose = (next: string): void => {
    // Choosing what the other side shows swaps the two.
    if (side === 0) setPanels(next, second === next ? first : second);
    else setPanels(first === next ? id : first, next);
  };
  const actions =
    second === null ? (
      <IconButton
        icon={Columns2}
        label="Show two panels side by side"
        onClick={() => setPanels(id, offered.find((panel) => panel.id !== id)?.id ?? null)}
      />
    ) : (
      <IconButton
        icon={X}
        label={`Close ${label}`}
        onClick={() => setPanels(side === 0 ? second : first, null)}
      />
    );
  return (
    <div
      className="dock-pane"
      onPointerUp={({ target }) =>
        id === 'console' && (target as Element).closest('.ui-tab') && focusConsoleIfShown()
      }
    >
      <Tabs
        label={side === 0 ? 'Panels' : 'Second panel'}
        value={id}
        options={offered.map((panel) => ({
          value: panel.id,
          icon: panel.icon,
          label: (
            <>
              <span className="dock-label">{panel.label}</span>
              {panel.Count && (
                <QuietBoundary>
                  <panel.Count />
                </QuietBoundary>
              )}
            </>
          ),
        }))}
        onChange={choose}
        actions={
          <>
            {(side === 1 || second === null) && <DockActions />}
            {actions}
          </>
        }
      >
        <InTurn>
          <Boundary key={id} name={label}>
            <Content />
          </Boundary>
        </InTurn>
      </Tabs>
    </div>
  );
}

/** The bottom panels: one, or two side by side. */
export function Dock(): ReactElement {
  const split = useView((view) => view.panels[1] !== null);
  return (
    <Group>
      <Panel id="first-pane" minSize={420}>
        <Pane side={0} />
      </Panel>
      {split && (
        <>
          <Separator className="splitter" aria-label="Resize the two panels" />
          <Panel id="second-pane" minSize={420}>
            <Pane side={1} />
          </Panel>
        </>
      )}
    </Group>
  );
}
