import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLabView } from '../state/document.ts';
import { sentence } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { select } from '../state/view.ts';

export function IdleNotice(): ReactElement | null {
  const idle = Object.entries(useLabView().workloads).filter(([, { status }]) => status === 'idle');
  // Every workload is idle until the ports have logged in, which is no news.
  const started = useLive(({ latest }) => latest !== null);
  if (!idle[0] || !started) return null;
  const [name, { idleReason = '' }] = idle[0];
  return (
    <button type="button" className="topo-notice" onClick={() => select({ kind: 'workload', id: name })}>
      <TriangleAlert size={14} className="topo-warning" aria-hidden />
      <span className="topo-notice-reason">
        <strong>{name} is idle.</strong> {sentence(idleReason)}
      </span>
      {idle.length > 1 && <span className="faint">+{idle.length - 1} more</span>}
    </button>
  );
}
