// The event queue: a timing wheel for the near future, with one heap to order the present slot and
// another for what lies beyond the wheel.
import { Event, EventHeap, EventKind, NEVER_PS } from './event';
import { create } from './memory';

/** Slots of 33 ns; the wheel spans 134 µs, which covers frame times and most service times. */
const SLOT_SHIFT: i64 = 15;
const SLOTS = 4096;

@unmanaged
class Clock {
  nowPs: i64;
  scheduled: u64;
  /** The slot, counted from time 0, whose events `present` holds. */
  slot: i64;
  /** A bit for each word of `occupied` that is not zero. */
  occupiedWords: u64;
  spare: Event | null;
}

export const clock = changetype<Clock>(memory.data(offsetof<Clock>(), 8));
const present = changetype<EventHeap>(memory.data(offsetof<EventHeap>(), 8));
const distant = changetype<EventHeap>(memory.data(offsetof<EventHeap>(), 8));
const wheel = memory.data(SLOTS * 4, 8);
const occupied = memory.data(SLOTS / 8, 8);

export function schedule(atPs: i64, kind: EventKind, target: usize, stamp: u32): void {
  assert(atPs >= clock.nowPs);
  const spare = clock.spare;
  const event = spare ? spare : create<Event>();
  clock.spare = event.next;
  event.atPs = atPs;
  event.order = clock.scheduled++;
  event.kind = kind;
  event.target = target;
  event.stamp = stamp;

  const slot = atPs >> SLOT_SHIFT;
  const ahead = slot - clock.slot;
  if (<u64>(ahead - 1) >= <u64>(SLOTS - 1)) {
    (ahead <= 0 ? present : distant).push(event);
    return;
  }
  const index = <usize>slot & (SLOTS - 1);
  event.next = load<Event | null>(wheel + (index << 2));
  store<Event>(wheel + (index << 2), event);
  const word = occupied + ((index >> 6) << 3);
  store<u64>(word, load<u64>(word) | ((<u64>1) << (<u64>index)));
  clock.occupiedWords |= (<u64>1) << (<u64>(index >> 6));
}

function nextWheelSlot(): i64 {
  const index = <u64>clock.slot & (SLOTS - 1);
  const word = index >> 6;
  const rest = load<u64>(occupied + ((<usize>word) << 3)) >> index;
  if (rest !== 0) return clock.slot + <i64>ctz(rest);
  if (clock.occupiedWords === 0) return NEVER_PS;
  const wordsAhead = ctz(rotr(clock.occupiedWords, word + 1)) + 1;
  const bits = load<u64>(occupied + ((<usize>((word + wordsAhead) & 63)) << 3));
  return (clock.slot & ~63) + <i64>((wordsAhead << 6) + ctz(bits));
}

function takeSlot(slot: i64): Event | null {
  const index = <usize>slot & (SLOTS - 1);
  const events = load<Event | null>(wheel + (index << 2));
  store<usize>(wheel + (index << 2), 0);
  const word = occupied + ((index >> 6) << 3);
  const bits = load<u64>(word) & ~((<u64>1) << (<u64>index));
  store<u64>(word, bits);
  clock.occupiedWords &= ~((<u64>(bits === 0)) << (<u64>(index >> 6)));
  return events;
}

/** The earliest event due by `untilPs`, or null. Hand it to `recycle` afterwards. */
export function nextEvent(untilPs: i64): Event | null {
  if (present.size === 0) {
    const distantSlot = distant.size > 0 ? distant.at(0).atPs >> SLOT_SHIFT : NEVER_PS;
    const slot = min(nextWheelSlot(), distantSlot);
    if (slot > untilPs >> SLOT_SHIFT) return null;
    clock.slot = slot;
    let event = takeSlot(slot);
    if (slot === distantSlot) {
      while (distant.size > 0 && distant.at(0).atPs >> SLOT_SHIFT === slot) present.push(distant.pop());
    } else if (event && !event.next && event.atPs <= untilPs) {
      return event;
    }
    while (event) {
      present.push(event);
      event = event.next;
    }
  }
  return present.at(0).atPs <= untilPs ? present.pop() : null;
}

export function recycle(event: Event): void {
  event.next = clock.spare;
  clock.spare = event;
}
