import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { TONE_COLORS, type Tone } from '../theme/palette.ts';

export function Badge({
  tone = 'neutral',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactElement {
  return (
    <span className="ui-badge" style={{ color: TONE_COLORS[tone] }}>
      {Icon && <Icon size={11} aria-hidden />}
      {children}
    </span>
  );
}
