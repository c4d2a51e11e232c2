import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { Tooltip } from './Tooltip.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'ghost' | 'danger';
  size?: 'md' | 'sm';
  icon?: LucideIcon;
}

export function Button({
  variant = 'default',
  size = 'md',
  icon: Icon,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`ui-button ${className}`}
      data-variant={variant}
      data-size={size}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  label: string;
  shortcut?: string;
}

export function IconButton({ label, shortcut, variant = 'ghost', ...rest }: IconButtonProps): ReactElement {
  return (
    <Tooltip
      content={
        <>
          {label} {shortcut && <kbd>{shortcut}</kbd>}
        </>
      }
    >
      <Button aria-label={label} variant={variant} data-square {...rest} />
    </Tooltip>
  );
}
