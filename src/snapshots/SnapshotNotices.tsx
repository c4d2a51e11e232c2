import { History, type LucideIcon, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { formatTime } from '../state/format.ts';
import { useRecovery } from '../state/recovery.ts';
import { toastError } from '../state/toasts.ts';
import { Button } from '../ui/Button.tsx';
import { useAutosave } from './autosave.ts';
import type { Autosave, LeftAutosave } from './autosave-store.ts';
import { BookmarksDialog } from './BookmarksDialog.tsx';
import { discard, putOff, reopenOwnAutosave, restore } from './recovery.ts';
import { useSnapshots } from './state.ts';
import './snapshots.css';

const MOST_OFFERS = 3;

interface NoticeProps {
  icon: LucideIcon;
  title: string;
  close?: { label: string; run: () => void };
  children: ReactNode;
}

function Notice({ icon: Icon, title, close, children }: NoticeProps): ReactElement {
  return (
    <section className="snapshot-notice" aria-label={title}>
      <header>
        <Icon size={15} aria-hidden />
        <strong className="truncate spacer">{title}</strong>
        {close && (
          <Button
            size="sm"
            variant="ghost"
            icon={X}
            aria-label={close.label}
            onClick={close.run}
            data-square
          />
        )}
      </header>
      {children}
    </section>
  );
}

function About({ name, atUs, savedMs }: Autosave): ReactElement {
  const when = new Date(savedMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <p>
      “{name}” at {formatTime(atUs)}
      <span className="muted">{`\nAutosaved ${when}`}</span>
    </p>
  );
}

function Offer({ left }: { left: LeftAutosave }): ReactElement {
  return (
    <Notice icon={History} title="Unsaved work" close={{ label: 'Decide later', run: () => putOff(left) }}>
      <About {...left} />
      <footer>
        <Button onClick={() => discard(left).catch(toastError)}>Discard</Button>
        <Button variant="primary" onClick={() => restore(left).catch(toastError)}>
          Restore
        </Button>
      </footer>
    </Notice>
  );
}

/** Autosaves on offer, none of which stops the user, and the bookmarks' dialog. */
export function SnapshotNotices(): ReactElement {
  const { own, left } = useAutosave();
  const stopped = useRecovery(
    ({ incident }) => incident?.outcome === 'stopped' || incident?.outcome === 'rewound',
  );
  const dialogOpen = useSnapshots((state) => state.dialog !== null);
  return (
    <>
      <div className="snapshot-notices" aria-live="polite">
        {stopped && own && (
          <Notice icon={History} title="Last autosave">
            <About {...own} />
            <footer>
              <Button onClick={reopenOwnAutosave}>Reopen the autosave</Button>
            </footer>
          </Notice>
        )}
        {left.slice(0, MOST_OFFERS).map((each) => (
          <Offer key={each.key} left={each} />
        ))}
      </div>
      {dialogOpen && <BookmarksDialog />}
    </>
  );
}
