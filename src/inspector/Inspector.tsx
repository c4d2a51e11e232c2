import type { ComponentType, ReactElement } from 'react';
import { useIsolation } from '../alerts/isolation.ts';
import type { SelectionKind } from '../state/selection.ts';
import { useView } from '../state/view.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { AlertPage } from './AlertPage.tsx';
import { DevicePage } from './DevicePage.tsx';
import { LinkPage } from './LinkPage.tsx';
import { Overview } from './Overview.tsx';
import { PortPage } from './PortPage.tsx';
import { VmPage } from './VmPage.tsx';
import { VolumePage } from './VolumePage.tsx';
import { WorkloadPage } from './WorkloadPage.tsx';
import './inspector.css';

const PAGES: Record<SelectionKind, ComponentType<{ id: string }>> = {
  device: DevicePage,
  port: PortPage,
  link: LinkPage,
  volume: VolumePage,
  vm: VmPage,
  workload: WorkloadPage,
};

export function Inspector(): ReactElement {
  const selection = useView((view) => view.selection);
  const isolation = useIsolation();
  if (!selection)
    return isolation ? <AlertPage key={isolation.alert.culprit} isolation={isolation} /> : <Overview />;
  const Content = PAGES[selection.kind];
  return (
    <Boundary key={`${selection.kind}:${selection.id}`} name={selection.id}>
      <Content id={selection.id} />
    </Boundary>
  );
}
