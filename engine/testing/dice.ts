/** Mulberry32: small, and the same everywhere. */
export function dice(seed) {
  let state = seed * 0x9e3779b1;
  const unit = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const int = (low, high) => low + Math.floor(unit() * (high - low + 1));
  return { int, pick: (items) => items[int(0, items.length - 1)], chance: (share) => unit() < share };
}
