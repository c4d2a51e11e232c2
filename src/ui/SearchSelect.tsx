import { Check, ChevronDown, Search } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type KeyboardEvent, type ReactElement, useId, useState } from 'react';
import type { SelectOption, SelectProps } from './Select.tsx';
import { TextField } from './TextField.tsx';
import './search-select.css';

const MOST_SHOWN = 10;

const textOf = ({ label, value }: SelectOption<string>): string =>
  (typeof label === 'string' ? label : value).toLowerCase();

function Matches<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SelectProps<Value>): ReactElement {
  const id = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const words = query.toLowerCase().split(/\s+/);
  const found = options.filter(
    (option) => !option.disabled && words.every((word) => textOf(option).includes(word)),
  );
  const shown = found.slice(0, MOST_SHOWN);
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move && event.key !== 'Enter') return;
    event.preventDefault();
    if (move) setActive((active + move + shown.length) % (shown.length || 1));
    else if (shown[active]) onChange(shown[active].value);
  };
  return (
    <>
      <TextField
        role="combobox"
        label={`Search: ${label}`}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={shown[active] && `${id}-${active}`}
        icon={Search}
        value={query}
        onKeyDown={onKeyDown}
        onChange={(next) => {
          setQuery(next);
          setActive(0);
        }}
      />
      <div id={id} role="listbox" aria-label={label}>
        {shown.map((option, index) => (
          <button
            type="button"
            key={option.value}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            className="ui-menu-item"
            aria-selected={option.value === value}
            data-highlighted={index === active || undefined}
            onPointerMove={() => setActive(index)}
            onClick={() => onChange(option.value)}
          >
            <span className="truncate spacer">{option.label}</span>
            {option.value === value && <Check size={13} aria-hidden />}
          </button>
        ))}
      </div>
      {found.length !== shown.length && (
        <p className="faint">{found.length - shown.length} more: type to find them.</p>
      )}
      {found.length === 0 && <p className="faint">Nothing matches.</p>}
    </>
  );
}

/** What a `Select` becomes when its list is too long to draw or to scroll through. */
export function SearchSelect<Value extends string>(props: SelectProps<Value>): ReactElement {
  const { label, value, options, onChange, placeholder, disabled, size = 'md' } = props;
  const [open, setOpen] = useState(false);
  const choose = (next: Value): void => {
    setOpen(false);
    if (next !== value) onChange(next);
  };
  return (
    <Popover.Root modal open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        role="combobox"
        className="ui-button ui-select"
        data-variant="default"
        data-size={size}
        aria-label={label}
        disabled={disabled}
      >
        <span className="truncate">
          {options.find((option) => option.value === value)?.label ?? placeholder}
        </span>
        <ChevronDown size={13} className="faint" aria-hidden />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="ui-menu ui-search-select"
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          <Matches {...props} onChange={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
