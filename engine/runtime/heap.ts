/** The address of an object in WASM memory. Being a number, it survives a checkpoint. */
export type Ref<T> = number & { readonly target: T };

/** Typed reads and writes of WASM memory, which may grow at any call. */
export class Heap {
  private buffer: ArrayBuffer;
  private cached: DataView;

  constructor(private readonly memory: WebAssembly.Memory) {
    this.buffer = memory.buffer;
    this.cached = new DataView(this.buffer);
  }

  private get data(): DataView {
    if (this.buffer.byteLength === 0) {
      this.buffer = this.memory.buffer;
      this.cached = new DataView(this.buffer);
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
    this.data.setBigInt64(address, BigInt(Math.round(value)), true);
  }
}

/** The base of the generated classes, whose properties are the fields of one WASM object. */
export class Struct {
  constructor(
    protected readonly heap: Heap,
    protected readonly ref: number,
  ) {}
}
