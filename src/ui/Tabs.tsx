import type { LucideIcon } from 'lucide-react';
import { Tabs as Radix, ToggleGroup } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface Choice<Value extends string> {
  /** Its accessible name. */
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode; icon?: LucideIcon }[];
  onChange: (value: Value) => void;
}

interface TabsProps<Value extends string> extends Choice<Value> {
  /** Controls at the end of the strip. */
  actions?: ReactNode;
  /** The chosen tab's content. */
  children: ReactNode;
}

/** A tab strip above its content; fills its parent. */
export function Tabs<Value extends string>({
  label,
  value,
  options,
  onChange,
  actions,
  children,
}: TabsProps<Value>): ReactElement {
  return (
    <Radix.Root className="ui-tabs" value={value} onValueChange={(next) => onChange(next as Value)}>
      <div className="ui-tabs-strip">
        <Radix.List className="ui-tabs-list" aria-label={label}>
          {options.map(({ value: id, label: text, icon: Icon }) => (
            <Radix.Trigger key={id} className="ui-tab" value={id}>
              {Icon && <Icon size={14} aria-hidden />}
              {text}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {actions}
      </div>
      <Radix.Content className="ui-tabs-content" value={value} tabIndex={-1}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}

/** A compact choice of one among a few. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: Choice<Value>): ReactElement {
  return (
    <ToggleGroup.Root
      className="ui-segmented"
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as Value)}
    >
      {options.map(({ value: id, label: text, icon: Icon }) => (
        <ToggleGroup.Item key={id} value={id}>
          {Icon && <Icon size={13} aria-hidden />}
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
