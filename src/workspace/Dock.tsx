import { Columns2, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useView } from '../state/view.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { PANELS } from './panels.ts';

function setPanels(first: string, second: string | null): void {
  useView.setState({ panels: [first, second] });
}

function Pane({ side }: { side: 0 | 1 }): ReactElement {
  const panels = useView((view) => view.panels);
  const [first, second] = panels;
  const { id, label, Content } = PANELS.find((panel) => panel.id === panels[side]) ?? PANELS[0];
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
        onClick={() => setPanels(first, PANELS.find((panel) => panel.id !== first)?.id ?? null)}
      />
    ) : (
      <IconButton
        icon={X}
        label={`Close ${label}`}
        onClick={() => setPanels(side === 0 ? second : first, null)}
      />
    );
  return (
    <Tabs
      label={side === 0 ? 'Panels' : 'Second panel'}
      value={id}
      options={PANELS.map((panel) => ({ ...panel, value: panel.id }))}
      onChange={choose}
      actions={actions}
    >
      <Boundary key={id} name={label}>
        <Content />
      </Boundary>
    </Tabs>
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
