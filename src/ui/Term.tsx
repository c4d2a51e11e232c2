import type { ReactElement, ReactNode } from 'react';
import { GLOSSARY, type TermId } from '../state/glossary.ts';
import { Tooltip } from './Tooltip.tsx';

/** A label that explains itself on hover and on focus. */
export function Explained({ help, children }: { help: ReactNode; children: ReactNode }): ReactElement {
  return (
    <Tooltip content={help}>
      <button type="button" className="ui-term">
        {children}
      </button>
    </Tooltip>
  );
}

/** A counter's name, with its meaning from the glossary. */
export function Term({ id, children }: { id: TermId; children?: ReactNode }): ReactElement {
  return <Explained help={GLOSSARY[id].help}>{children ?? GLOSSARY[id].label}</Explained>;
}
