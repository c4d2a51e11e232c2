import { CircleCheck, CircleDashed, CircleSlash, CircleX, type LucideIcon, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PathState, PathView } from '../../engine/runtime/view.ts';
import { TONE_COLORS, type Tone } from '../theme/palette.ts';
import { Explained } from '../ui/Term.tsx';
import { explainPathState } from './path-terms.ts';

const LOOKS: Record<PathState, [label: string, icon: LucideIcon, tone: Tone]> = {
  optimized: ['Optimized', CircleCheck, 'ok'],
  'non-optimized': ['Non-optimized', CircleDashed, 'neutral'],
  inaccessible: ['Inaccessible', CircleSlash, 'neutral'],
  transitioning: ['Transitioning', RefreshCw, 'warning'],
  dead: ['Dead', CircleX, 'error'],
};

/** A path's state, with a shape of its own so that it still reads where there is no room for the word. */
export function PathStateLabel({ path: { state, protocol } }: { path: PathView }): ReactElement {
  const [label, Icon, tone] = LOOKS[state];
  return (
    <Explained help={explainPathState(state, protocol)}>
      <span className="path-state" style={{ color: TONE_COLORS[tone] }}>
        <Icon size={12} aria-hidden />
        <span>{label}</span>
      </span>
    </Explained>
  );
}
