import { create } from 'zustand';
import type { Cause } from '../../engine/explain/types.ts';
import { useDocument } from '../state/document.ts';
import { callUpPanel } from '../state/view.ts';
import type { HostAndVolume } from './topics.ts';

export type Question = 'reach' | 'slow';

interface ExplainState {
  question: Question;
  pair: HostAndVolume | null;
  workload: string | null;
  /** The cause that is open in the panel, which the topology marks. */
  marked: Cause | null;
}

const FRESH: ExplainState = { question: 'reach', pair: null, workload: null, marked: null };
export const useExplain = create<ExplainState>(() => FRESH);

useDocument.subscribe(({ labId }, before) => {
  if (labId !== before.labId) useExplain.setState(FRESH);
});

/** Both questions turn to the same thing, so that the user can go from one to the other. */
export function ask(question: Question, pair: HostAndVolume | undefined, workload: string | undefined): void {
  useExplain.setState({ question, pair: pair ?? null, workload: workload ?? null });
  callUpPanel('explain');
}
