import type { ReactElement } from 'react';
import { plural, sentence } from '../state/format.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { usePrompts } from './prompts.ts';
import './files.css';

export function FileDialogs(): ReactElement | null {
  const { question, refusal } = usePrompts();
  if (refusal) {
    const close = (): void => usePrompts.setState({ refusal: null });
    const rows = refusal.problems.map((problem, index) => ({ ...problem, index }));
    return (
      <Dialog
        title={`Can’t open ${refusal.fileName}`}
        description={`It has ${plural(rows.length, 'problem')}. Nothing has changed here.`}
        widthPx={680}
        onClose={close}
        footer={
          <Button variant="primary" onClick={close}>
            OK
          </Button>
        }
      >
        <ul className="problems">
          {rows.map(({ index, file, line, message }) => (
            <li key={index}>
              <span className="mono">{[file, line].filter(Boolean).join(':')}</span>
              {sentence(message)}
            </li>
          ))}
        </ul>
      </Dialog>
    );
  }
  if (!question) return null;
  const { title, text, choices, answer } = question;
  const footer = (
    <>
      <Button variant="ghost" onClick={() => answer(null)}>
        Cancel
      </Button>
      {choices.map(({ id, label }, index) => (
        <Button
          key={id}
          variant={index === choices.length - 1 ? 'primary' : 'default'}
          onClick={() => answer(id)}
        >
          {label}
        </Button>
      ))}
    </>
  );
  return <Dialog title={title} description={text} onClose={() => answer(null)} footer={footer} />;
}
