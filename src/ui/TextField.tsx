import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  /** Its accessible name. */
  label: string;
  value: string;
  onChange: (value: string) => void;
  icon?: LucideIcon;
}

export function TextField({ label, onChange, icon: Icon, ...rest }: TextFieldProps): ReactElement {
  return (
    <label className="ui-input">
      {Icon && <Icon size={13} className="faint" aria-hidden />}
      <input
        aria-label={label}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </label>
  );
}
