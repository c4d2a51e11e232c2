// All state lives in linear memory and none in WASM globals, so a copy of the memory is a checkpoint.

const SIZE_CLASSES = 32;
const SMALLEST_BYTES: usize = 16;
const topAddress = memory.data(sizeof<usize>(), 8);
const freeBlocks = memory.data(SIZE_CLASSES * sizeof<usize>(), 8);

function claim(bytes: usize): usize {
  const start = (max(load<usize>(topAddress), __heap_base) + 15) & ~15;
  const end = <u64>start + <u64>bytes;
  const missingPages = <i32>((end + 0xffff) >> 16) - memory.size();
  // Trapping here, before anything is written, leaves the state whole.
  if (missingPages > 0 && memory.grow(max(missingPages, memory.size() >> 3)) < 0) unreachable();
  store<usize>(topAddress, <usize>end);
  return start;
}

/** A zeroed object that lives as long as the simulation. */
export function create<T>(): T {
  return changetype<T>(claim(offsetof<T>()));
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
