import { CircleAlert, Info, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import type { ReactElement } from 'react';
import { dismissToast, useToasts } from '../state/toasts.ts';
import { TONE_COLORS } from '../theme/palette.ts';
import { Button } from './Button.tsx';

export function Toasts(): ReactElement {
  const toasts = useToasts((state) => state.toasts);
  return (
    <Toast.Provider>
      {toasts.map(({ id, text, tone }) => {
        const Icon = tone === 'error' ? CircleAlert : Info;
        return (
          <Toast.Root
            key={id}
            className="ui-toast"
            duration={tone === 'error' ? 9000 : 3500}
            onOpenChange={() => dismissToast(id)}
          >
            <Icon size={16} color={TONE_COLORS[tone]} aria-hidden />
            <Toast.Description className="spacer">{text}</Toast.Description>
            <Toast.Close asChild>
              <Button variant="ghost" size="sm" icon={X} aria-label="Dismiss" data-square />
            </Toast.Close>
          </Toast.Root>
        );
      })}
      <Toast.Viewport className="ui-toasts" />
    </Toast.Provider>
  );
}
