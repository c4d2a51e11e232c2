import {
  ArrowLeftRight,
  ChartLine,
  ChartScatter,
  Flame,
  Grid3x3,
  type LucideIcon,
  ScrollText,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { LatencyIopsPanel } from '../charts/LatencyIopsPanel.tsx';
import { PerformancePanel } from '../charts/PerformancePanel.tsx';
import { CongestionPanel } from '../congestion/CongestionPanel.tsx';
import { EventsPanel } from '../events/EventsPanel.tsx';
import { FlowsPanel } from '../flows/FlowsPanel.tsx';
import { ZoningPanel } from '../zoning/ZoningPanel.tsx';

export interface BottomPanel {
  id: string;
  label: string;
  icon: LucideIcon;
  /** Reads the stores itself, and fills its parent. */
  Content: ComponentType;
}

/** A row here gives a panel its tab and its palette command. */
export const PANELS: [BottomPanel, ...BottomPanel[]] = [
  { id: 'performance', label: 'Performance', icon: ChartLine, Content: PerformancePanel },
  { id: 'latency-iops', label: 'Latency vs IOPS', icon: ChartScatter, Content: LatencyIopsPanel },
  { id: 'congestion', label: 'Congestion', icon: Flame, Content: CongestionPanel },
  { id: 'flows', label: 'Flows', icon: ArrowLeftRight, Content: FlowsPanel },
  { id: 'zoning', label: 'Zoning', icon: Grid3x3, Content: ZoningPanel },
  { id: 'events', label: 'Events', icon: ScrollText, Content: EventsPanel },
];
