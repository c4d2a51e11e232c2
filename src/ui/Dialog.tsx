import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Button } from './Button.tsx';
import { scrollWhenFull } from './scrolling.ts';

interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  widthPx?: number;
  children?: ReactNode;
}

/** A modal that is open for as long as it is mounted. */
export function Dialog({
  title,
  description,
  onClose,
  footer,
  widthPx = 480,
  children,
}: DialogProps): ReactElement {
  return (
    <Radix.Root open onOpenChange={(open) => open || onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="ui-overlay" />
        <Radix.Content
          className="ui-dialog"
          style={{ width: widthPx }}
          {...(description ? {} : { 'aria-describedby': undefined })}
        >
          <header>
            <Radix.Title>{title}</Radix.Title>
            {description && <Radix.Description className="muted">{description}</Radix.Description>}
          </header>
          {children && (
            <div className="ui-dialog-body" ref={scrollWhenFull}>
              {children}
            </div>
          )}
          {footer && <footer>{footer}</footer>}
          <Radix.Close asChild>
            <Button className="ui-dialog-close" variant="ghost" icon={X} aria-label="Close" data-square />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
