import { Slider } from 'radix-ui';
import { type ReactElement, useRef, useState } from 'react';
import type { PortFigures } from '../../engine/runtime/figures.ts';
import type { EtsClass } from '../../engine/runtime/view.ts';
import { orDash } from '../charts/WorkloadLegend.tsx';
import { formatPercent } from '../state/format.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { Explained, Term } from '../ui/Term.tsx';
import { actualPercent, CLASS_LABELS, type Shares, sharesOf, withShare } from './shares.ts';

interface ShareSlidersProps {
  classes: EtsClass[];
  /** The port whose traffic is set against the shares. */
  figures: PortFigures | undefined;
  onCommit: (shares: Shares) => Promise<unknown>;
}

/** A slider for each class, above a bar of what it is using. A drag, or a held key, is one action. */
export function ShareSliders({ classes, figures, onCommit }: ShareSlidersProps): ReactElement {
  const [draft, setDraft] = useState<Shares>();
  // Each move starts from the gesture's first shares, so that passing through 100% doesn't lose the others' proportions.
  const gesture = useRef<{ from: Shares; to: Shares }>(undefined);
  const shares = draft ?? sharesOf(classes);
  const move = ({ name }: EtsClass, percent: number): void => {
    const from = gesture.current?.from ?? shares;
    gesture.current = { from, to: withShare(from, name, percent) };
    setDraft(gesture.current.to);
  };
  const finish = async (): Promise<void> => {
    if (!gesture.current) return;
    const { from, to } = gesture.current;
    gesture.current = undefined;
    if (classes.some(({ name }) => from[name] !== to[name])) await onCommit(to);
    setDraft((latest) => (latest === to ? undefined : latest));
  };
  return (
    <ul className="ets-classes numeric" aria-label="Classes">
      <li className="ets-heads">
        <Term id="etsGuaranteed" />
        <Term id="etsActual" />
      </li>
      {classes.map((each) => {
        const { name, carries, strict } = each;
        const label = CLASS_LABELS[name];
        return (
          <li key={name} aria-label={label}>
            <Explained
              help={`Carries ${carries.map((traffic) => PROTOCOL_STYLES[traffic].label).join(', ')}.`}
            >
              {label}
            </Explained>
            <Slider.Root
              className="ui-slider-root"
              value={[shares[name] ?? 0]}
              disabled={strict}
              onValueChange={([percent = 0]) => move(each, percent)}
              onLostPointerCapture={finish}
              onKeyUp={finish}
              onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || finish()}
            >
              <Slider.Track className="ethernet-stack">
                {carries.map((traffic) => (
                  <i
                    key={traffic}
                    style={{
                      width: `${figures?.utilizationPercentByProtocol[traffic] ?? 0}%`,
                      background: PROTOCOL_STYLES[traffic].color,
                    }}
                  />
                ))}
              </Slider.Track>
              {!strict && <Slider.Thumb className="ets-thumb" aria-label={`${label} share`} />}
            </Slider.Root>
            <strong data-figure="guaranteed">{strict ? 'First' : `${shares[name]}%`}</strong>
            <span data-figure="actual">{orDash(figures && actualPercent(each, figures), formatPercent)}</span>
          </li>
        );
      })}
    </ul>
  );
}
