import { ArrowRight } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import type { MigrationView } from '../../engine/runtime/view.ts';
import { isMigrating } from '../../engine/storage/migration-state.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import {
  formatBytes,
  formatCount,
  formatLatency,
  formatMbPerSec,
  formatTime,
  sentence,
} from '../state/format.ts';
import { useLive } from '../state/live.ts';
import type { Tone } from '../theme/palette.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { ProtocolMark } from '../ui/ProtocolMark.tsx';
import { Explained, Term } from '../ui/Term.tsx';
import { Comparison } from './Comparison.tsx';
import { recentCopyMbPerSec, timeLeftUs } from './progress.ts';
import './migration.css';

const PHASES: Record<MigrationView['phase'], { label: string; tone: Tone }> = {
  preparing: { label: 'Preparing', tone: 'accent' },
  copying: { label: 'Copying', tone: 'accent' },
  switching: { label: 'Switching over', tone: 'accent' },
  done: { label: 'Completed', tone: 'ok' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
  failed: { label: 'Failed', tone: 'error' },
};

function Fact({ label, children }: { label: ReactNode; children: ReactNode }): ReactElement {
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Progress({ move }: { move: MigrationView }): ReactElement {
  const mbPerSec = useLive(({ history }) => recentCopyMbPerSec(history, move));
  const leftUs = timeLeftUs(move, mbPerSec);
  const percent = Math.floor((100 * move.copiedBytes) / move.totalBytes);
  return (
    <>
      <div className="migration-progress numeric">
        <strong>{percent}%</strong>
        <span className="muted">
          {formatBytes(move.copiedBytes)} of {formatBytes(move.totalBytes)}
        </span>
        <progress aria-label="Disk copied" max={100} value={percent} />
      </div>
      <dl className="migration-facts numeric">
        <Fact label={<Term id="copyRate" />}>{mbPerSec === undefined ? '–' : formatMbPerSec(mbPerSec)}</Fact>
        <Fact label={<Explained help="Simulated time, at the last second's copy rate.">Time left</Explained>}>
          {leftUs === undefined ? '–' : formatTime(leftUs, 1)}
        </Fact>
        <Fact label={<Term id="mirroredWrites" />}>{formatCount(move.mirroredWrites)}</Fact>
      </dl>
      <Button
        size="sm"
        disabled={move.phase === 'switching'}
        onClick={() => sendAction({ do: 'cancel-migration', vm: move.vm })}
      >
        Cancel migration
      </Button>
    </>
  );
}

function Outcome({ move }: { move: MigrationView }): ReactElement {
  const failed = (move.during?.failed ?? 0) + (move.after?.failed ?? 0);
  return (
    <>
      {move.phase !== 'done' && (
        <p className="muted">
          {move.phase === 'failed' && move.reason && `${sentence(move.reason)} `}
          {move.vm} stayed on {move.from}.
        </p>
      )}
      <Comparison move={move} />
      <dl className="migration-facts numeric">
        <Fact label="Copied">
          {formatBytes(move.copiedBytes)} in {formatTime((move.endUs ?? move.startUs) - move.startUs, 1)}
        </Fact>
        <Fact label={<Term id="mirroredWrites" />}>{formatCount(move.mirroredWrites)}</Fact>
        <Fact label={<Term id="stun" />}>{formatLatency(move.stunUs)}</Fact>
        <Fact
          label={
            <Explained help="Guest I/Os that failed during the migration or in the second after it.">
              Failed I/Os
            </Explained>
          }
        >
          {formatCount(failed)}
        </Fact>
      </dl>
    </>
  );
}

/** A VM's latest migration: its progress, and then what it changed. */
export function MigrationSummary({ vm }: { vm: string }): ReactElement | null {
  const { lab, migrations } = useLabView();
  const move = migrations.findLast((each) => each.vm === vm);
  const stage = move && (isMigrating(move) ? 'progress' : 'outcome');
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    if (stage) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [stage]);
  if (!move) return null;
  const datastore = (name: string): ReactElement => (
    <>
      {lab.volumes[name] && <ProtocolMark protocol={lab.volumes[name].protocol} />}
      <span className="truncate">{name}</span>
    </>
  );
  return (
    <section className="migration" aria-label="Migration" ref={ref}>
      <header>
        {datastore(move.from)}
        <ArrowRight size={13} className="faint" aria-label="to" />
        {datastore(move.to)}
        <span className="spacer" />
        <span role="status">
          <Badge tone={PHASES[move.phase].tone}>{PHASES[move.phase].label}</Badge>
        </span>
      </header>
      {stage === 'progress' ? <Progress move={move} /> : <Outcome move={move} />}
    </section>
  );
}
