import { type ReactElement, useState } from 'react';
import { toast } from '../state/toasts.ts';

interface TextSettingProps {
  label: string;
  value: string;
  placeholder: string;
  onCommit: (text: string) => unknown;
}

export function TextSetting({ label, value, placeholder, onCommit }: TextSettingProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    setDraft(undefined);
    if (draft !== undefined && draft.trim() !== value) onCommit(draft.trim());
  };
  return (
    <label className="ui-input">
      <input
        aria-label={label}
        value={draft ?? value}
        placeholder={placeholder}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setDraft(undefined);
        }}
      />
    </label>
  );
}

interface AllowedListProps {
  label: string;
  /** All are allowed when it is absent. */
  value: number[] | undefined;
  onCommit: (value: number[] | null) => unknown;
}

/** The VSANs or VLANs that a link carries. */
export function AllowedList({ label, value, onCommit }: AllowedListProps): ReactElement {
  const commit = (text: string): unknown =>
    /^[\d,\s]*$/.test(text)
      ? onCommit(text.match(/\d+/g)?.map(Number) ?? null)
      : toast(`${label} takes numbers such as 10, 20, not “${text}”.`, 'error');
  return (
    <TextSetting
      label={label}
      value={value?.join(', ') ?? ''}
      placeholder={value ? 'None' : 'All'}
      onCommit={commit}
    />
  );
}
