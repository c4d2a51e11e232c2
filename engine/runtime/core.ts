// The one bridge to WASM. `at(Port, ref).txFrames` reads a field in place; `call.run(…)` calls an export.
import type { Exports, Histogram, List } from './generated/bindings.ts';
import { wasmBase64 as checkedBase64 } from './generated/checked.ts';
import { wasmBase64 as releaseBase64 } from './generated/release.ts';
import { Heap, type Ref, type Struct } from './heap.ts';

type StructClass<T extends Struct> = new (heap: Heap, ref: number) => T;

const PAGE_BYTES = 65_536;
const modules = new Map<string, WebAssembly.Module>();

function compiled(base64: string): WebAssembly.Module {
  const module =
    modules.get(base64) ??
    new WebAssembly.Module(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)));
  modules.set(base64, module);
  return module;
}

export class Core {
  readonly call: Exports;
  private readonly heap: Heap;

  constructor(readonly assertions: boolean) {
    const abort = (message: number, file: number, line: number): never => {
      throw new WebAssembly.RuntimeError(
        `${this.text(message) || 'assertion failed'}, at ${this.text(file)}:${line}`,
      );
    };
    const module = compiled(assertions ? checkedBase64 : releaseBase64);
    this.call = new WebAssembly.Instance(module, { env: { abort } }).exports as unknown as Exports;
    this.heap = new Heap(this.call.memory);
  }

  private text(address: number): string {
    if (address === 0) return '';
    const length = this.heap.getU32(address - 4) / 2;
    return String.fromCharCode(...new Uint16Array(this.call.memory.buffer, address, length));
  }

  at<T extends Struct>(type: StructClass<T>, ref: Ref<T>): T {
    return new type(this.heap, ref);
  }

  set<T extends Struct>(type: StructClass<T>, ref: Ref<T>, fields: Partial<NoInfer<T>>): void {
    const struct: Partial<T> = this.at(type, ref);
    for (const key in fields) struct[key as keyof T] = fields[key as keyof T];
  }

  readList<Item extends number = number>(list: Ref<List>): Item[] {
    const items: Item[] = [];
    const length = this.call.listLength(list);
    for (let index = 0; index < length; index++) items.push((this.call.listAt(list, index) >>> 0) as Item);
    return items;
  }

  writeList(list: Ref<List>, items: readonly number[]): void {
    this.call.listClear(list);
    for (let index = 0; index < items.length; index++) this.call.listPut(list, index, items[index] as number);
  }

  /** The buckets in use, from the histogram's `first`. Valid until the next call. */
  buckets({ counts, base, first, end }: Histogram): Uint32Array {
    if (end === 0) return new Uint32Array();
    return new Uint32Array(this.call.memory.buffer, counts + (first - base) * 4, end - first);
  }

  save(): Uint8Array {
    return new Uint8Array(this.call.memory.buffer, 0, this.call.usedBytes() >>> 0).slice();
  }

  /** Only into a new instance, whose memory beyond the copy is still zero. */
  load(image: Uint8Array): void {
    const { memory } = this.call;
    memory.grow(Math.max(0, Math.ceil((image.length - memory.buffer.byteLength) / PAGE_BYTES)));
    new Uint8Array(memory.buffer).set(image);
  }
}
