import { create } from 'zustand';
import type { FlowSort } from './flow-columns.ts';

interface FlowChoices {
  sort: FlowSort;
  /** Whether the selection narrows the table. */
  follow: boolean;
}

/** Outside the panel, so that choices outlast a change of tab. */
export const useFlowChoices = create<FlowChoices>(() => ({
  sort: { column: 'initiator', descending: false },
  follow: true,
}));
