import { Switch as Radix } from 'radix-ui';
import type { ReactElement } from 'react';

interface SwitchProps {
  /** Its accessible name. */
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

export function Switch({ label, checked, onChange, disabled }: SwitchProps): ReactElement {
  return (
    <Radix.Root
      className="ui-switch"
      aria-label={label}
      checked={checked}
      onCheckedChange={onChange}
      disabled={disabled}
    >
      <Radix.Thumb className="ui-switch-thumb" />
    </Radix.Root>
  );
}
