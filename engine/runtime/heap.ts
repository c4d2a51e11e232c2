/** The address of an object in WASM memory. Being a number, it survives a checkpoint. */
export type Ref<T> = number & { readonly target: T };

/** Typed reads and writes of WASM memory, which may grow at any call. */
export class Heap {
  /** Empty once the memory has grown. A typed array's length is far quicker to read than a buffer's. */
  private probe: Uint8Array;
  private cached: DataView;

  constructor(private readonly memory: WebAssembly.Memory) {
    this.probe = new Uint8Array(memory.buffer, 0, 1);
    this.cached = new DataView(memory.buffer);
  }

  private get data(): DataView {
    if (this.probe.length === 0) {
      this.probe = new Uint8Array(this.memory.buffer, 0, 1);
      this.cached = new DataView(this.memory.buffer);
    }
    return this.cached;
  }

  getBool(address: number): boolean {
    return this.data.getUint8(address) !== 0;
  }
  setBool(address: number, value: boolean): void {
    this.data.setUint8(address, value ? 1 : 0);
  }
  getI32(address: number): number {
    return this.data.getInt32(address, true);
  }
  setI32(address: number, value: number): void {
    this.data.setInt32(address, value, true);
  }
  getU32(address: number): number {
    return this.data.getUint32(address, true);
  }
  setU32(address: number, value: number): void {
    this.data.setUint32(address, value, true);
  }
  getF64(address: number): number {
    return this.data.getFloat64(address, true);
  }
  setF64(address: number, value: number): void {
    this.data.setFloat64(address, value, true);
  }
  /** For counters and spans. The clock itself passes 2^53 after 2.5 hours, so it crosses as a BigInt. */
  getI64(address: number): number {
    return this.getI32(address + 4) * 2 ** 32 + this.getU32(address);
  }
  setI64(address: number, value: number): void {
    const whole = Math.round(value);
    const high = Math.floor(whole / 2 ** 32);
    this.setU32(address, whole - high * 2 ** 32);
    this.setI32(address + 4, high);
  }
}

/** The base of the generated classes, whose properties are the fields of one WASM object. */
export class Struct {
  // Assigned, not defined: defining fields on the instances of so many classes takes the runtime's slow path.
  declare protected readonly heap: Heap;
  declare protected readonly ref: number;

  constructor(heap: Heap, ref: number) {
    this.heap = heap;
    this.ref = ref;
  }
}
