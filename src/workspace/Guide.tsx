import type { ReactElement } from 'react';
import { useLabView } from '../state/document.ts';
import { KEYBOARD_SCROLL } from '../ui/scrolling.ts';

export function Guide(): ReactElement {
  const { description, guide = [] } = useLabView().lab;
  return (
    <div className="sidebar-page guide" {...KEYBOARD_SCROLL}>
      {description && <p>{description}</p>}
      <ol>
        {guide.map(({ title, text }) => (
          <li key={title + text}>
            <h2>{title}</h2>
            <p className="muted">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}
