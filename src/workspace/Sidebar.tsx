import { type ReactElement, useEffect } from 'react';
import { BuildTab } from '../editor/canvas/BuildTab.tsx';
import { useCanvas } from '../editor/canvas/state.ts';
import { useLabView } from '../state/document.ts';
import { useExamMode } from '../training/exam.ts';
import { LessonTab } from '../training/LessonTab.tsx';
import { Boundary } from '../ui/Boundary.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { Guide } from './Guide.tsx';
import { Outline } from './Outline.tsx';

const PAGES = { lesson: LessonTab, guide: Guide, outline: Outline, build: BuildTab };

export function Sidebar(): ReactElement {
  const { lab, lesson } = useLabView();
  const { description, guide, devices } = lab;
  const exam = useExamMode();
  const hasGuide = !exam && Boolean(guide?.length || (description && !lesson));
  const plainFirst = guide?.length ? 'guide' : Object.keys(devices).length > 0 ? 'outline' : 'build';
  const first = lesson ? 'lesson' : plainFirst;
  const chosen = useCanvas((state) => state.sideTab);
  const isGone = (chosen === 'guide' && !hasGuide) || (chosen === 'lesson' && !lesson);
  const tab = chosen === null || isGone ? first : chosen;
  // Once shown, a tab stays: the first device must not take the catalog away.
  useEffect(() => void (chosen === tab || useCanvas.setState({ sideTab: tab })), [chosen, tab]);
  const options = [
    ...(lesson ? [{ value: 'lesson', label: 'Lesson' } as const] : []),
    ...(hasGuide ? [{ value: 'guide', label: 'Guide' } as const] : []),
    { value: 'outline', label: 'Outline' } as const,
    { value: 'build', label: 'Build' } as const,
  ];
  const Page = PAGES[tab];
  return (
    <Tabs
      label="Side panel"
      value={tab}
      options={options}
      onChange={(sideTab) => useCanvas.setState({ sideTab })}
    >
      <Boundary key={tab} name={`The ${tab} tab`}>
        <Page />
      </Boundary>
    </Tabs>
  );
}
