import { Search } from 'lucide-react';
import { Fragment, type ReactElement, useEffect, useState } from 'react';
import type { DialectReference } from '../../engine/terminal/reference.ts';
import { consoleReference } from '../state/engine.ts';
import { toastError } from '../state/toasts.ts';
import { KEYBOARD_SCROLL } from '../ui/scrolling.ts';
import { TextField } from '../ui/TextField.tsx';

/** The commands of a device's dialect, from the same tables that run them. */
export function Reference({ device }: { device: string }): ReactElement {
  const [reference, setReference] = useState<DialectReference>();
  const [query, setQuery] = useState('');
  useEffect(() => void consoleReference(device).then(setReference, toastError), [device]);
  const words = query.toLowerCase().split(/\s+/);
  const topics = (reference?.topics ?? [])
    .map(({ heading, commands }) => ({
      heading,
      commands: commands.filter(({ syntax, help }) =>
        words.every((word) => `${heading} ${syntax} ${help}`.toLowerCase().includes(word)),
      ),
    }))
    .filter(({ commands }) => commands.length > 0);
  return (
    <aside className="console-reference" aria-label="Command reference">
      <TextField
        label="Search the reference"
        placeholder="Search"
        icon={Search}
        value={query}
        onChange={setQuery}
      />
      <div {...KEYBOARD_SCROLL}>
        {topics.map(({ heading, commands }) => (
          <Fragment key={heading}>
            <h3 className="eyebrow">{heading}</h3>
            <dl>
              {commands.map(({ syntax, help, modes }) => (
                <div key={`${syntax} ${modes}`}>
                  <dt className="mono">{syntax}</dt>
                  <dd className="muted">
                    {help} {modes.length > 0 && <span className="faint">In {modes.join(', ')}.</span>}
                  </dd>
                </div>
              ))}
            </dl>
          </Fragment>
        ))}
        {reference && topics.length === 0 && <p className="faint">No command matches.</p>}
        {reference && query === '' && (
          <>
            <h3 className="eyebrow">About this console</h3>
            <p className="muted">{reference.about.replaceAll('`', '')}</p>
          </>
        )}
      </div>
    </aside>
  );
}
