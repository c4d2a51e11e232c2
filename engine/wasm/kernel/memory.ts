// All state lives in linear memory and none in WASM globals, so a copy of the memory is a checkpoint.

const SIZE_CLASSES = 32;
const SMALLEST_BYTES: usize = 16;
const LINE_BYTES: usize = 64;
const topAddress = memory.data(sizeof<usize>(), 8);
const freeBlocks = memory.data(SIZE_CLASSES * sizeof<usize>(), 8);

function claim(bytes: usize): usize {
  // Large objects start on a cache line, and keep what they use most in their first lines.
  const slack: usize = bytes >= LINE_BYTES ? LINE_BYTES - 1 : 7;
  const start = (max(load<usize>(topAddress), __heap_base) + slack) & ~slack;
  const end = <u64>start + <u64>bytes;
  const missingPages = <i32>((end + 0xffff) >> 16) - memory.size();
  // Stopping here, before anything is written, leaves the state whole.
  if (missingPages > 0 && memory.grow(max(missingPages, memory.size() >> 3)) < 0)
    throw new Error('the simulation is out of memory');
  store<usize>(topAddress, <usize>end);
  return start;
}

/** A zeroed object that lives as long as the simulation. */
export function create<T>(): T {
  return createSized<T>(offsetof<T>());
}

/** The same, with room behind it for parts that it finds by arithmetic and not by a pointer. */
export function createSized<T>(bytes: usize): T {
  return changetype<T>(claim(bytes));
}

export function inWholeLines(bytes: usize): usize {
  return (bytes + LINE_BYTES - 1) & ~(LINE_BYTES - 1);
}

function sizeClass(bytes: usize): usize {
  return 32 - clz(max(bytes, SMALLEST_BYTES) - 1);
}

/** A zeroed block that `release` can take back. */
export function allocate(bytes: usize): usize {
  const power = sizeClass(bytes);
  const list = freeBlocks + power * sizeof<usize>();
  const block = load<usize>(list);
  if (block === 0) return claim(1 << power);
  store<usize>(list, load<usize>(block));
  memory.fill(block, 0, 1 << power);
  return block;
}

export function release(block: usize, bytes: usize): void {
  if (block === 0) return;
  const list = freeBlocks + sizeClass(bytes) * sizeof<usize>();
  store<usize>(block, load<usize>(list));
  store<usize>(list, block);
}

export function reallocate(block: usize, oldBytes: usize, newBytes: usize): usize {
  const larger = allocate(newBytes);
  memory.copy(larger, block, oldBytes);
  release(block, oldBytes);
  return larger;
}

export function usedBytes(): usize {
  return max(load<usize>(topAddress), __heap_base);
}
