import type { ReactElement } from 'react';
import { EvidencePage } from './evidence/EvidencePage.tsx';
import { DropTarget } from './files/DropTarget.tsx';
import { Gallery } from './gallery/Gallery.tsx';
import { Overlays } from './Overlays.tsx';
import { Presentation } from './present/Presentation.tsx';
import { isPresenting, usePresent } from './present/state.ts';
import { useView } from './state/view.ts';
import { Boundary } from './ui/Boundary.tsx';
import { Toasts } from './ui/Toasts.tsx';
import { TooltipProvider } from './ui/Tooltip.tsx';
import { Workspace } from './workspace/Workspace.tsx';

export function App(): ReactElement {
  const galleryOpen = useView((view) => view.galleryOpen);
  const evidenceOpen = useView((view) => view.evidenceOpen);

  const Screen = usePresent(isPresenting) ? Presentation : Workspace;
  return (
    <TooltipProvider delayDuration={350}>
      <Boundary name="The window" resetKey={evidenceOpen ? 'evidence' : galleryOpen}>
        {evidenceOpen ? <EvidencePage /> : galleryOpen ? <Gallery /> : <Screen />}
      </Boundary>
      <Overlays />
      <DropTarget />
      <Toasts />
    </TooltipProvider>
  );
}
