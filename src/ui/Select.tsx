import { Check, ChevronDown } from 'lucide-react';
import { Select as Radix } from 'radix-ui';
import { type ReactElement, type ReactNode, useLayoutEffect, useState } from 'react';
import { SearchSelect } from './SearchSelect.tsx';
import { KEYBOARD_SCROLL } from './scrolling.ts';

const MOST_UNSEARCHED = 100;

export interface SelectOption<Value extends string> {
  /** Never empty. */
  value: Value;
  label: ReactNode;
  disabled?: boolean;
}

export interface SelectProps<Value extends string> {
  /** Its accessible name. */
  label: string;
  value: Value | undefined;
  options: readonly SelectOption<Value>[];
  onChange: (value: Value) => void;
  placeholder?: string;
  disabled?: boolean;
  size?: 'md' | 'sm';
}

/** Radix hides the page behind an open list from screen readers. What is hidden must not take the focus either. */
function freezePage(): () => void {
  const behind = document.querySelectorAll<HTMLElement>('#root, .ui-dialog');
  for (const element of behind) element.inert = true;
  return () => {
    for (const element of behind) element.inert = false;
  };
}

function PlainSelect<Value extends string>({
  label,
  value,
  options,
  onChange,
  placeholder,
  disabled,
  size = 'md',
}: SelectProps<Value>): ReactElement {
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => (open ? freezePage() : undefined), [open]);
  return (
    <Radix.Root
      open={open}
      onOpenChange={setOpen}
      value={value ?? ''}
      onValueChange={(next) => onChange(next as Value)}
      disabled={disabled}
    >
      <Radix.Trigger
        className="ui-button ui-select"
        data-variant="default"
        data-size={size}
        aria-label={label}
      >
        <span className="truncate">
          <Radix.Value placeholder={placeholder} />
        </span>
        <ChevronDown size={13} className="faint" aria-hidden />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="ui-menu" position="popper" sideOffset={4} collisionPadding={8}>
          <Radix.Viewport role="group" {...KEYBOARD_SCROLL}>
            {options.map((option) => (
              <Radix.Item
                key={option.value}
                className="ui-menu-item"
                value={option.value}
                disabled={option.disabled}
              >
                <Radix.ItemText>{option.label}</Radix.ItemText>
                <span className="spacer" />
                <Radix.ItemIndicator asChild>
                  <Check size={13} />
                </Radix.ItemIndicator>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function Select<Value extends string>(props: SelectProps<Value>): ReactElement {
  return props.options.length > MOST_UNSEARCHED ? <SearchSelect {...props} /> : <PlainSelect {...props} />;
}
