import { ChevronRight, TriangleAlert } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { Figures } from '../../engine/runtime/figures.ts';
import { sentence } from '../state/format.ts';
import type { TermId } from '../state/glossary.ts';
import { useLive } from '../state/live.ts';
import type { Selection } from '../state/selection.ts';
import { select } from '../state/view.ts';
import { Explained, Term } from '../ui/Term.tsx';

export function Section({ title, children }: { title?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <div className="inspect-section">
      {title && <h3 className="eyebrow">{title}</h3>}
      {children}
    </div>
  );
}

export function Folded({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <details className="inspect-section" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="eyebrow">
        {title}
        <ChevronRight size={13} aria-hidden />
      </summary>
      {open && children}
    </details>
  );
}

/** A name, from the glossary or given, and its value or control. */
export function Row({
  term,
  label,
  help,
  children,
}: {
  term?: TermId;
  help?: string;
  label?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="inspect-row">
      <span className="inspect-label">
        {term ? <Term id={term}>{label}</Term> : help ? <Explained help={help}>{label}</Explained> : label}
      </span>
      <span className="inspect-value numeric">{children}</span>
    </div>
  );
}

/** Small print under a row. */
export function Note({ children }: { children: ReactNode }): ReactElement {
  return <p className="inspect-note">{children}</p>;
}

/** A figure from the latest sample. It re-renders alone, and only when its text changes. */
export function Live({ read }: { read: (sample: Figures) => string | undefined }): ReactNode {
  return useLive(({ readout }) => (readout && read(readout)) ?? '–');
}

export function Counter({
  term,
  label,
  read,
}: {
  term: TermId;
  label?: string;
  read: (sample: Figures) => string | undefined;
}): ReactElement {
  return (
    <Row term={term} label={label}>
      <Live read={read} />
    </Row>
  );
}

/** A name that selects its thing. */
export function Ref({ kind, id, children }: Selection & { children?: ReactNode }): ReactElement {
  return (
    <button type="button" className="inspect-ref truncate" onClick={() => select({ kind, id })}>
      {children ?? id}
    </button>
  );
}

export function Reason({
  title,
  text,
  children,
}: {
  title: string;
  text: string | undefined;
  children?: ReactNode;
}): ReactElement | null {
  if (!text) return null;
  return (
    <div className="inspect-reason">
      <TriangleAlert size={14} aria-hidden />
      <p>
        <strong>{title}</strong>
        {sentence(text)}
        {children}
      </p>
    </div>
  );
}
