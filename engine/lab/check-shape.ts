import { z } from 'zod';
import { name } from './fields.ts';
import type { Findings, Path } from './findings.ts';
import {
  expectation,
  isMap,
  likelyWord,
  mismatchMessage,
  pathLabel,
  refusalMessage,
  unknownChoiceMessage,
  unknownKeyMessage,
} from './shape-wording.ts';
import { shown } from './wording.ts';

type Schema = z.core.$ZodType;

/** Data in which every value that was refused is undefined, with its key kept. */
export type Draft<T> = T extends object ? { [Key in keyof T]?: Draft<T[Key]> | undefined } : T;

const isList = (schema: Schema): boolean => schema instanceof z.ZodArray || schema instanceof z.ZodTuple;
const isKeyed = (schema: Schema): boolean => schema instanceof z.ZodObject || schema instanceof z.ZodRecord;

type Wrapper = z.ZodOptional | z.ZodDefault | z.ZodNullable;
const WRAPPERS = new Set(['optional', 'default', 'nullable']);
const isWrapper = (schema: Schema): schema is Wrapper => WRAPPERS.has(schema._zod.def.type);

/**
 * Walks data beside its Zod schema. Zod judges each value; the walk words the problems, and keeps
 * what is sound so that its meaning can be checked in the same pass.
 */
export class ShapeCheck {
  constructor(
    private readonly findings: Findings,
    /** How a value was typed, where there is a file: it lets 007 or 1e3 be a name. */
    private readonly spellingOf: (path: Path) => string | undefined = () => undefined,
  ) {}

  draft<T>(schema: z.ZodType<T>, data: unknown): Draft<T> | undefined {
    return this.visit(schema, data, []) as Draft<T> | undefined;
  }

  private refuse(path: Path, message: string): undefined {
    this.findings.add(path, message);
    return undefined;
  }

  private visit(schema: Schema, value: unknown, path: Path): unknown {
    if (isWrapper(schema)) {
      return value === null && schema instanceof z.ZodNullable
        ? null
        : this.visit(schema.unwrap(), value, path);
    }
    if (isMap(value)) {
      if (schema instanceof z.ZodObject) return this.visitObject(schema, value, path);
      if (schema instanceof z.ZodRecord) return this.visitRecord(schema, value, path);
      if (schema instanceof z.ZodDiscriminatedUnion) return this.visitTagged(schema, value, path);
    }
    if (Array.isArray(value) && isList(schema)) return this.visitList(schema, value, path);
    if (schema._zod.def.type === 'union' && !(schema instanceof z.ZodDiscriminatedUnion))
      return this.visitUnion(schema as z.ZodUnion, value, path);
    return this.visitScalar(schema, value, path);
  }

  private visitScalar(schema: Schema, given: unknown, path: Path): unknown {
    const looksTyped = typeof given === 'number' || typeof given === 'boolean';
    const value = looksTyped && schema._zod.def.type === 'string' ? (this.spellingOf(path) ?? given) : given;
    if (z.safeParse(schema, value).success) return value;
    if (schema instanceof z.ZodEnum && typeof value === 'string')
      return this.refuse(path, unknownChoiceMessage(path, value, schema.options.map(String)));
    return this.refuse(path, refusalMessage(pathLabel(path) || 'this', schema, value));
  }

  private visitUnion(schema: z.ZodUnion, value: unknown, path: Path): unknown {
    const fits = (option: Schema): boolean => {
      if (Array.isArray(value)) return isList(option);
      if (isMap(value)) return isKeyed(option);
      if (option instanceof z.ZodNumber) return typeof value === 'number';
      return option instanceof z.ZodString || z.safeParse(option, value).success;
    };
    const option = schema.options.find(fits);
    if (option) return this.visit(option, value, path);
    return this.refuse(path, mismatchMessage(pathLabel(path), schema, value));
  }

  private visitTagged(schema: z.ZodDiscriminatedUnion, value: Record<string, unknown>, path: Path): unknown {
    const key = schema.def.discriminator;
    const options = schema.options as z.ZodObject[];
    const tags = options.map((option) => String((option.shape[key] as z.ZodLiteral).value));
    const tag = value[key];
    if (typeof tag !== 'string')
      return this.refuse(path, `${pathLabel(path) || 'an action'} needs ${key}, such as ${key}: ${tags[0]}`);
    const option = options[tags.indexOf(tag)];
    if (option) return this.visitObject(option, value, path);
    return this.refuse([...path, key], unknownChoiceMessage([...path, key], tag, tags));
  }

  private visitList(schema: Schema, value: unknown[], path: Path): unknown {
    const slots = schema instanceof z.ZodTuple ? schema.def.items : undefined;
    if (slots && slots.length !== value.length)
      return this.refuse(path, mismatchMessage(pathLabel(path), schema, value));
    const before = this.findings.count;
    const items = Array.from(value, (item, index) =>
      this.visit(slots?.[index] ?? (schema as z.ZodArray).element, item, [...path, index]),
    );
    const hasLengthRule = (schema._zod.def.checks?.length ?? 0) > 0;
    if (hasLengthRule && this.findings.count === before && !z.safeParse(schema, items).success)
      return this.refuse(path, refusalMessage(pathLabel(path), schema, items));
    return items;
  }

  private visitRecord(schema: z.ZodRecord, value: Record<string, unknown>, path: Path): unknown {
    const entries: [string, unknown][] = [];
    for (const [key, item] of Object.entries(value)) {
      const at = [...path, key];
      // Zod would drop __proto__ without a word, whatever its rule for keys.
      const keyType = key === '__proto__' ? name : schema.keyType;
      const isNamed = z.safeParse(keyType, key).success;
      if (!isNamed) this.refuse(at, refusalMessage(`a name in ${pathLabel(path)}`, keyType, key));
      const draft = this.visit(schema.valueType, item, at);
      entries.push([key, isNamed ? draft : undefined]);
    }
    return Object.fromEntries(entries);
  }

  private visitObject(schema: z.ZodObject, value: Record<string, unknown>, path: Path): unknown {
    const shape: Record<string, Schema> = schema.shape;
    const draft: Record<string, unknown> = {};
    for (const [key, item] of Object.entries(value)) {
      const field = Object.hasOwn(shape, key) ? shape[key] : undefined;
      if (field) {
        if (!isLeftOut(field, item)) draft[key] = this.visit(field, item, [...path, key]);
        continue;
      }
      const keys = Object.keys(shape);
      this.refuse([...path, key], unknownKeyMessage(path, key, item, keys));
      // The key that was meant counts as given, or one slip would be reported twice.
      const meant = likelyWord(key, keys);
      if (meant !== undefined && !Object.hasOwn(value, meant)) draft[meant] = undefined;
    }
    for (const key in shape) {
      const field = shape[key];
      if (!field || key in draft) continue;
      if (field._zod.def.type === 'default') draft[key] = z.parse(field, undefined);
      else if (field._zod.def.type !== 'optional') this.refuse(path, missingMessage(path, key, field));
    }
    return draft;
  }
}

/** A heading with nothing under it, such as `zones:`, is an empty section. */
function isLeftOut(field: Schema, value: unknown): boolean {
  if (value === undefined) return true;
  if (field instanceof z.ZodNullable) return false;
  return value === null && isWrapper(field) && (isList(field.unwrap()) || isKeyed(field.unwrap()));
}

function missingMessage(path: Path, key: string, field: Schema): string {
  const expected = expectation(field);
  const owner = pathLabel(path) || 'this';
  return `${owner} needs ${shown(key)}${expected === 'text' ? '' : ` (${expected})`}; add it`;
}
