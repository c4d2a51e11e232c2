// Writes TypeScript that mirrors the compiled engine, so that a renamed field is a type error and not a bad read.
import * as compiler from 'assemblyscript';

const ACCESSORS: Record<string, [type: string, name: string]> = {
  bool: ['boolean', 'Bool'],
  i32: ['number', 'I32'],
  u32: ['number', 'U32'],
  usize: ['number', 'U32'],
  i64: ['number', 'I64'],
  f64: ['number', 'F64'],
};

const isOurs = (element: compiler.Element): boolean => element.internalName.startsWith('engine/wasm/');

function referenceType(type: compiler.Type): string | undefined {
  const name = type.getClass()?.name;
  return name && (type.isNullableReference ? `Ref<${name}> | 0` : `Ref<${name}>`);
}

function fieldAccessors(field: compiler.Property): string[] {
  const reference = referenceType(field.type);
  const [type, access] = reference ? [reference, 'U32'] : (ACCESSORS[field.type.toString()] ?? []);
  if (!type) return [];
  const address = `this.ref + ${field.memoryOffset}`;
  return [
    `  get ${field.name}(): ${type} { return this.heap.get${access}(${address}) as ${type}; }`,
    `  set ${field.name}(value: ${type}) { this.heap.set${access}(${address}, value); }`,
  ];
}

function describeClass(instance: compiler.Class): string {
  const lines = [...(instance.members?.values() ?? [])].flatMap((member) => {
    const field = member instanceof compiler.PropertyPrototype ? member.instance : null;
    return field?.isField && !field.is(compiler.CommonFlags.Private) ? fieldAccessors(field) : [];
  });
  const brand = `  declare readonly brand: '${instance.name}';`;
  return [`export class ${instance.name} extends Struct {`, brand, ...lines, '}'].join('\n');
}

function describeEnum(element: compiler.Enum): string {
  const members = [...(element.members?.values() ?? [])] as compiler.EnumValue[];
  const entries = members.map((member, index) => `${member.name}: ${index}`);
  return `export const ${element.name} = { ${entries.join(', ')} } as const;`;
}

/** Across a call, 64-bit integers are BigInts and a boolean comes back as 0 or 1. */
function callType(type: compiler.Type, returned: boolean): string {
  const name = type.toString();
  if (name === 'void') return name;
  if (name === 'bool' && !returned) return 'boolean';
  return referenceType(type) ?? (name === 'i64' || name === 'u64' ? 'bigint' : 'number');
}

function describeFunction(name: string, prototype: compiler.FunctionPrototype): string[] {
  return [...(prototype.instances?.values() ?? [])].map((instance) => {
    const { parameterTypes, returnType } = instance.signature;
    const parameters = parameterTypes.map(
      (type, at) => `${instance.getParameterName(at)}: ${callType(type, false)}`,
    );
    return `  ${name}(${parameters.join(', ')}): ${callType(returnType, true)};`;
  });
}

export function describeBindings(program: compiler.Program): string {
  const entry = program.filesByName.get('engine/wasm/index');
  const exported = [...(entry?.exports ?? [])];
  const classes = [...program.instancesByName.values()].filter(
    (element) => element instanceof compiler.Class,
  );
  const enums = [...program.elementsByName.values()].filter((element) => element instanceof compiler.Enum);
  const functions = exported.flatMap(([name, element]) =>
    element instanceof compiler.FunctionPrototype ? describeFunction(name, element) : [],
  );
  return [
    "// Generated from engine/wasm by `npm run build:engine`.\nimport { type Ref, Struct } from '../heap.ts';",
    ...enums.filter(isOurs).map(describeEnum),
    ...classes.filter(isOurs).map(describeClass),
    ['export interface Exports {', '  memory: WebAssembly.Memory;', ...functions, '}\n'].join('\n'),
  ].join('\n\n');
}

/** Exported constants, whose values only an instance can tell. */
export function describeConstants(wasm: Uint8Array): string {
  const module = new WebAssembly.Module(new Uint8Array(wasm));
  const { exports } = new WebAssembly.Instance(module, { env: { abort: (): void => {} } });
  const lines = Object.entries(exports).flatMap(([name, value]) =>
    value instanceof WebAssembly.Global ? [`export const ${name} = ${value.value};\n`] : [],
  );
  return lines.join('');
}
