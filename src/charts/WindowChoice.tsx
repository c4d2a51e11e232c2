import type { ReactElement } from 'react';
import { Segmented } from '../ui/Tabs.tsx';
import { useChartSettings, WINDOWS, type WindowId } from './settings.ts';

const OPTIONS = Object.entries(WINDOWS).map(([id, { label }]) => ({ value: id as WindowId, label }));

/** The span of time that every chart shows. */
export function WindowChoice(): ReactElement {
  const windowId = useChartSettings((settings) => settings.window);
  return (
    <Segmented
      label="Time window"
      value={windowId}
      options={OPTIONS}
      onChange={(next) => useChartSettings.setState({ window: next })}
    />
  );
}
