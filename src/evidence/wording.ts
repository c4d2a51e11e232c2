import {
  Check,
  Circle,
  CircleDashed,
  Clock,
  EqualNot,
  Info,
  type LucideIcon,
  TriangleAlert,
  X,
} from 'lucide-react';
import type { Claim, Verdict } from '../../engine/analysis/reproduce/claim.ts';
import type { Tone } from '../theme/palette.ts';
import type { Wait } from './runs.ts';

export const STATUSES: Record<Verdict | Wait, { label: string; tone: Tone; icon: LucideIcon }> = {
  met: { label: 'Met', tone: 'ok', icon: Check },
  missed: { label: 'Missed', tone: 'error', icon: X },
  inconsistent: { label: 'Inconsistent', tone: 'warning', icon: EqualNot },
  illustrative: { label: 'Illustrative', tone: 'neutral', icon: Info },
  'not-run': { label: 'Not run', tone: 'neutral', icon: Circle },
  queued: { label: 'Not run yet', tone: 'neutral', icon: Clock },
  running: { label: 'Running', tone: 'accent', icon: CircleDashed },
  failed: { label: 'Run failed', tone: 'error', icon: TriangleAlert },
};

export const BASES: Record<Claim['basis'], { label: string; help: string }> = {
  fitted: {
    label: 'Fitted',
    help: 'Parameters were tuned towards the published figure, so the simulated one is not a prediction.',
  },
  emergent: {
    label: 'Emergent',
    help: 'No parameter was tuned towards this claim. The figure follows from the model and the method.',
  },
};

export function figureText(value: number, unit: string): string {
  const text = value.toLocaleString('en-US', { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 1 });
  return unit === '%' ? `${text}%` : `${text} ${value === 1 ? unit.replace(/(?<=[a-z]{3})s$/, '') : unit}`;
}
