import { FileUp } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { readFile } from '../platform/file-transfer.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { openFile } from './lab-files.ts';
import './files.css';

/** Opens a file that is dropped anywhere on the window. */
export function DropTarget(): ReactElement | null {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle(event);
      };
      window.addEventListener(type, listener, { signal: stop.signal });
    };
    on('dragover', () => setHovering(true));
    on('dragleave', ({ relatedTarget }) => setHovering(relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setHovering(false);
      const file = dataTransfer?.files[0];
      if (file) void openFile(readFile(file));
    });
    return () => stop.abort();
  }, []);
  return hovering ? (
    <div className="drop-target">
      <EmptyState icon={FileUp} title="Drop a lab file to open it" />
    </div>
  ) : null;
}
