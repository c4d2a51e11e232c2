import type { ReactElement } from 'react';
import { formatLatency } from '../state/format.ts';
import { Button } from '../ui/Button.tsx';
import { Tooltip } from '../ui/Tooltip.tsx';
import type { Frame } from './Plot.tsx';
import { useChartSettings } from './settings.ts';

export function LogToggle(): ReactElement {
  const log = useChartSettings((settings) => settings.logLatency);
  return (
    <Tooltip content="A logarithmic latency axis shows an outage's spike and everyday latency together.">
      <Button
        variant="ghost"
        size="sm"
        aria-pressed={log}
        aria-label="Log latency scale"
        onClick={() => useChartSettings.setState({ logLatency: !log })}
      >
        Log
      </Button>
    </Tooltip>
  );
}

export function OffScaleNote({ frame, peakUs }: { frame: Frame; peakUs?: number }): ReactElement | null {
  if (peakUs === undefined) return null;
  return (
    <text className="chart-note" x={frame.width - 4} y={13} textAnchor="end">
      ↑ {formatLatency(peakUs)} peak is off the scale
    </text>
  );
}
