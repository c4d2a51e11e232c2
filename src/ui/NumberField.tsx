import { type ReactElement, useState } from 'react';
import { toast } from '../state/toasts.ts';
import { readNumber } from './read-number.ts';

interface NumberFieldProps {
  /** Its accessible name. */
  label: string;
  value: number | undefined;
  /** Called on Enter or on leaving the field, and only with a number in range. */
  onCommit: (value: number) => void;
  /** Lets the field be emptied. */
  onClear?: () => void;
  min?: number;
  max?: number;
  whole?: boolean;
  unit?: string;
  placeholder?: string;
  disabled?: boolean;
}

export function NumberField({
  label,
  value,
  onCommit,
  onClear,
  min = 0,
  max = Number.MAX_SAFE_INTEGER,
  whole,
  unit,
  placeholder,
  disabled,
}: NumberFieldProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    if (draft === undefined) return;
    setDraft(undefined);
    const text = draft.trim();
    if (text === '') {
      if (value !== undefined) onClear?.();
      return;
    }
    const next = readNumber(text, { label, min, max, whole });
    if (typeof next === 'string') toast(next, 'error');
    else if (next !== value) onCommit(next);
  };
  return (
    <label className="ui-input ui-number">
      <input
        aria-label={label}
        inputMode="decimal"
        value={draft ?? value ?? ''}
        placeholder={placeholder}
        disabled={disabled}
        onChange={(event) => setDraft(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === 'Enter') commit();
          if (event.key !== 'Escape' || draft === undefined) return;
          // With nothing to undo, Escape goes on to the page.
          event.preventDefault();
          setDraft(undefined);
        }}
      />
      {unit && <span className="faint">{unit}</span>}
    </label>
  );
}
