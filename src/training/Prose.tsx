import { Copy, SquareTerminal } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { type Placeholder, placeholdersIn, readReference } from '../../engine/story/placeholders.ts';
import { quote } from '../../engine/story/quote.ts';
import { withNames } from '../../engine/training/names.ts';
import { copyText } from '../console/clipboard.ts';
import { quoteText } from '../present/caption-text.ts';
import { openConsole } from '../state/consoles.ts';
import { useDocument, useLabView } from '../state/document.ts';
import { useLive } from '../state/live.ts';
import { Button } from '../ui/Button.tsx';
import { Markdown } from '../ui/Markdown.tsx';
import { KEYBOARD_SCROLL } from '../ui/scrolling.ts';
import './prose.css';

function Commands({ device, code }: { device: string; code: string }): ReactElement {
  const exists = useDocument(({ view }) => Object.hasOwn(view?.lab.devices ?? {}, device));
  return (
    <figure className="lesson-commands">
      <figcaption>
        <Button
          size="sm"
          variant="ghost"
          icon={SquareTerminal}
          disabled={!exists}
          aria-label={`Open the console of ${device}`}
          onClick={() => openConsole(device)}
        >
          <span className="truncate">
            Open <strong>{device}</strong>
          </span>
        </Button>
        <Button size="sm" variant="ghost" icon={Copy} onClick={() => copyText(`${code.trimEnd()}\n`)}>
          Copy
        </Button>
      </figcaption>
      <pre {...KEYBOARD_SCROLL}>
        {code
          .trimEnd()
          .split('\n')
          .map((line, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: lines may repeat, and never move
            <span key={index}>{line || ' '}</span>
          ))}
      </pre>
    </figure>
  );
}

function LiveFigure({ placeholder }: { placeholder: Placeholder }): ReactElement {
  const view = useLabView();
  const recent = useLive((live) => live.readout ?? live.latest);
  const found =
    recent &&
    quote(placeholder, { steps: [], studies: [], moments: [{ atUs: recent.untilUs, view, recent }] }, 0);
  return (
    <span className="lesson-figure numeric" title="Live, from the simulation">
      {found ? quoteText(found) : '–'}
    </span>
  );
}

function commandBlock(info: string, code: string): ReactNode {
  const device = /^console +(.+)/.exec(info)?.[1];
  return device === undefined ? undefined : <Commands device={device} code={code} />;
}

/** Braces that name no figure stay as they were written. */
function withFigures(text: string): ReactNode {
  return text.split(/(\{[^{}]*\})/).map((part, index) => {
    const [placeholder] = placeholdersIn(part);
    if (!placeholder?.operands.every(readReference)) return part;
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text never move
    return <LiveFigure key={index} placeholder={placeholder} />;
  });
}

/** An exercise's text: Markdown with this lab's addresses, live figures and blocks of commands. */
export function Prose({ children }: { children: string }): ReactElement {
  const text = useDocument(({ view }) => (view ? withNames(view, children) : children));
  return (
    <Markdown block={commandBlock} text={withFigures}>
      {text}
    </Markdown>
  );
}
