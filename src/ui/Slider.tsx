import { Slider as Radix } from 'radix-ui';
import { type ReactElement, useState } from 'react';

interface SliderProps {
  /** Its accessible name. */
  label: string;
  value: number;
  /** Called on release, so that a drag is one action. */
  onCommit: (value: number) => unknown;
  min?: number;
  max?: number;
  step?: number;
  unit?: string;
}

export function Slider({
  label,
  value,
  onCommit,
  min = 0,
  max = 100,
  step = 1,
  unit = '',
}: SliderProps): ReactElement {
  const [draft, setDraft] = useState<number>();
  const commit = async ([next = value]: number[]): Promise<void> => {
    await onCommit(next);
    setDraft((latest) => (latest === next ? undefined : latest));
  };
  return (
    <span className="ui-slider">
      <Radix.Root
        className="ui-slider-root"
        value={[draft ?? value]}
        min={min}
        max={max}
        step={step}
        onValueChange={([next]) => setDraft(next)}
        onValueCommit={commit}
      >
        <Radix.Track className="ui-slider-track">
          <Radix.Range className="ui-slider-range" />
        </Radix.Track>
        <Radix.Thumb className="ui-slider-thumb" aria-label={label} />
      </Radix.Root>
      <span className="numeric">
        {draft ?? value}
        {unit}
      </span>
    </span>
  );
}
