import { Flame, Hourglass, type LucideIcon, TrendingDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { TONE_COLORS, type Tone } from '../theme/palette.ts';
import { Badge } from '../ui/Badge.tsx';
import type { Role } from './roles.ts';

const LOOKS: Record<Role, { label: string; icon: LucideIcon; tone: Tone }> = {
  culprit: { label: 'Culprit', icon: Flame, tone: 'error' },
  victim: { label: 'Victim', icon: TrendingDown, tone: 'warning' },
  'held-up': { label: 'Held up', icon: Hourglass, tone: 'neutral' },
};

export function RoleTag({ as: role }: { as: Role }): ReactElement {
  const { label, icon, tone } = LOOKS[role];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

export function RoleIcon({ as: role }: { as: Role }): ReactElement {
  const { label, icon: Icon, tone } = LOOKS[role];
  return <Icon size={11} color={TONE_COLORS[tone]} aria-label={label} />;
}
