// A form for any part of the lab format. It shows the keys that are set, and offers the rest in a menu.

import { type LucideIcon, Minus, Plus, Undo2, X } from 'lucide-react';
import { createContext, type ReactElement, type ReactNode, use, useState } from 'react';
import type { Values } from '../../../engine/editor/settings.ts';
import { blankOf, type Field, fits, type Group, type Shape } from '../../../engine/editor/shape.ts';
import type { Lab } from '../../../engine/lab/schema.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Menu } from '../../ui/Menu.tsx';
import { Select } from '../../ui/Select.tsx';
import { Switch } from '../../ui/Switch.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { FormRow } from './FormRow.tsx';
import { firstValue } from './first-values.ts';
import { LongText, NameInput, NumberInput, YamlInput } from './Inputs.tsx';
import { alternativeLabel, labelOf, namesFor, optionLabel, unitOf } from './wording.ts';

const LabContext = createContext<Lab | undefined>(undefined);

/** A longer table or list starts folded. */
const MOST_UNFOLDED = 12;

interface ValueProps<Kind extends Shape['kind'] = Shape['kind']> {
  shape: Extract<Shape, { kind: Kind }>;
  /** The key that holds it, which gives its unit. */
  of: string;
  /** Its accessible name. */
  label: string;
  names?: string[];
  value: unknown;
  onChange: (value: unknown) => void;
}

const omitting = (values: Values, key: string): Values =>
  Object.fromEntries(Object.entries(values).filter(([each]) => each !== key));

function Remove({
  label,
  icon = X,
  onClick,
}: {
  label: string;
  icon?: LucideIcon;
  onClick: () => void;
}): ReactElement {
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={icon}
      aria-label={`Remove ${label}`}
      data-square
      onClick={onClick}
    />
  );
}

function Many({ count, children }: { count: number; children: () => ReactNode }): ReactElement {
  const [open, setOpen] = useState(count <= MOST_UNFOLDED);
  if (open) return <div className="form-many">{children()}</div>;
  return <Button onClick={() => setOpen(true)}>Show all {count}</Button>;
}

function ListValue({ shape, label, value, onChange, ...rest }: ValueProps<'list'>): ReactElement {
  const items = value as unknown[];
  const blank = rest.names?.find((name) => !items.includes(name)) ?? blankOf(shape.item);
  return (
    <Many count={items.length}>
      {() => (
        <>
          {items.map((item, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: items have no identity but their place
            <div key={index} className="form-item">
              <Value
                {...rest}
                shape={shape.item}
                label={`${label} ${index + 1}`}
                value={item}
                onChange={(next) => onChange(items.with(index, next))}
              />
              <Remove
                icon={Minus}
                label={`${label} ${index + 1}`}
                onClick={() => onChange(items.toSpliced(index, 1))}
              />
            </div>
          ))}
          <Button
            size="sm"
            variant="ghost"
            icon={Plus}
            aria-label={`Add to ${label}`}
            onClick={() => onChange([...items, blank])}
          >
            Add
          </Button>
        </>
      )}
    </Many>
  );
}

function TableValue({ shape, of, label, value, onChange }: ValueProps<'table'>): ReactElement {
  const table = value as Values;
  const [name, setName] = useState('');
  const add = (entry: unknown): void => {
    onChange({ ...table, [name.trim()]: entry });
    setName('');
  };
  const isNew = name.trim() !== '' && !(name.trim() in table);
  return (
    <Many count={Object.keys(table).length}>
      {() => (
        <>
          {Object.entries(table).map(([key, entry]) => (
            <FormRow
              key={key}
              label={<span className="mono">{key}</span>}
              after={<Remove label={key} onClick={() => onChange(omitting(table, key))} />}
            >
              {entry === null ? (
                <span className="faint">Is deleted</span>
              ) : (
                <Value
                  shape={shape.value}
                  of={of}
                  label={key}
                  value={entry}
                  onChange={(next) => onChange({ ...table, [key]: next })}
                />
              )}
            </FormRow>
          ))}
          <div className="form-item">
            <TextField
              label={`Name to add to ${label}`}
              placeholder="Name"
              value={name}
              onChange={setName}
              onKeyDown={(event) => {
                if (event.key !== 'Enter') return;
                event.preventDefault();
                if (isNew) add(blankOf(shape.value));
              }}
            />
            <Button
              icon={Plus}
              aria-label={`Add to ${label}`}
              disabled={!isNew}
              onClick={() => add(blankOf(shape.value))}
            >
              Add
            </Button>
            {shape.nullable && (
              <Button disabled={!isNew} onClick={() => add(null)}>
                Delete it
              </Button>
            )}
          </div>
        </>
      )}
    </Many>
  );
}

function EitherValue({ shape, ...rest }: ValueProps<'either'>): ReactElement {
  const { of, label, value, onChange } = rest;
  const index = Math.max(
    0,
    shape.options.findIndex((option) => fits(option, value)),
  );
  const chosen = shape.options[index] as Shape;
  const choose = (next: Shape): void =>
    onChange(of === 'blockBytes' && next.kind === 'list' ? [{ bytes: value, percent: 100 }] : blankOf(next));
  return (
    <div className="form-either">
      <Select
        label={`Kind of ${label}`}
        value={String(index)}
        options={shape.options.map((option, each) => ({
          value: String(each),
          label: alternativeLabel(of, option),
        }))}
        onChange={(next) => choose(shape.options[Number(next)] as Shape)}
      />
      {chosen.kind !== 'choice' && <Value {...rest} shape={chosen} />}
    </div>
  );
}

function Value(props: ValueProps): ReactElement {
  const { shape, of, label, names, value, onChange } = props;
  const input = { label, onChange };
  switch (shape.kind) {
    case 'number':
      return <NumberInput {...input} value={value} unit={unitOf(of)} />;
    case 'flag':
      return <Switch {...input} checked={value === true} />;
    case 'text':
      if (names) return <NameInput {...input} value={String(value)} names={names} />;
      return shape.long ? (
        <LongText {...input} value={String(value)} />
      ) : (
        <TextField {...input} value={String(value)} />
      );
    case 'choice': {
      const options = shape.options.map((option) => ({
        value: String(option),
        label: optionLabel(of, option),
      }));
      const pick = (text: string): void => onChange(shape.options.find((option) => String(option) === text));
      return <Select label={label} value={String(value)} options={options} onChange={pick} />;
    }
    case 'tuple':
      return (
        <div className="form-item">
          {(value as unknown[]).map((item, index, items) => (
            <Value
              // biome-ignore lint/suspicious/noArrayIndexKey: a tuple's items are its places
              key={index}
              {...props}
              shape={shape.items[index] as Shape}
              label={`${label} ${index + 1}`}
              value={item}
              onChange={(next) => onChange(items.with(index, next))}
            />
          ))}
        </div>
      );
    case 'list':
      return <ListValue {...props} shape={shape} />;
    case 'table':
      return <TableValue {...props} shape={shape} />;
    case 'either':
      return <EitherValue {...props} shape={shape} />;
    case 'group':
      return <Fields shape={shape} within={label} values={value as Values} onChange={onChange} />;
    case 'free':
      return <YamlInput {...input} value={value} />;
  }
}

interface FieldsProps {
  shape: Group;
  values: Values;
  onChange: (values: Values) => void;
  /** The name of the field that holds these. */
  within?: string;
}

function Fields({ shape, values, onChange, within }: FieldsProps): ReactElement {
  const lab = use(LabContext);
  const names = (key: string): string[] | undefined => lab && namesFor(lab, key, values);
  const set = (key: string, value: unknown): void => onChange({ ...values, [key]: value });
  const blank = (field: Field): unknown => firstValue(field, values, lab);
  const absent = shape.fields.filter(({ key }) => values[key] === undefined);
  const row = (field: Field): ReactElement => {
    const { key, required, nullable } = field;
    const label = within ? `${labelOf(key)} of ${within}` : labelOf(key);
    const remove = !required && <Remove label={label} onClick={() => onChange(omitting(values, key))} />;
    const isNull = values[key] === null;
    return (
      <FormRow key={key} label={<span title={key}>{labelOf(key)}</span>} after={remove}>
        {isNull ? (
          <span className="faint spacer">{required ? 'Is deleted' : 'Returns to its default'}</span>
        ) : (
          <Value
            shape={field.shape}
            of={key}
            label={label}
            names={names(key)}
            value={values[key]}
            onChange={(next) => set(key, next)}
          />
        )}
        {nullable && (
          <IconButton
            size="sm"
            icon={Undo2}
            aria-pressed={isNull}
            label={`${label}: return to the default`}
            onClick={() => set(key, isNull ? blank(field) : null)}
          />
        )}
      </FormRow>
    );
  };
  return (
    <div className="form-fields" data-nested={within !== undefined}>
      {shape.fields.filter((field) => !absent.includes(field)).map(row)}
      {absent.length > 0 && (
        <Menu
          entries={() =>
            absent.map((field) => ({ label: labelOf(field.key), run: () => set(field.key, blank(field)) }))
          }
        >
          <Button size="sm" variant="ghost" icon={Plus} aria-label={within && `Add a setting to ${within}`}>
            Add a setting
          </Button>
        </Menu>
      )}
    </div>
  );
}

export function SchemaForm({ lab, ...fields }: FieldsProps & { lab: Lab }): ReactElement {
  return (
    <LabContext value={lab}>
      <Fields {...fields} />
    </LabContext>
  );
}
