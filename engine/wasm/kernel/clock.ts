// The event queue: a timing wheel for the near future, and a heap for what lies beyond it. Each slot of the wheel is a
// sorted list of instants, so events run in the order of their times, and then of their scheduling, whatever its size.
import { Appointment, Event, EventKind } from './event';
import { EventHeap } from './event-heap';
import { allocate, create, release } from './memory';

/** The wheel spans 134 µs, which covers frame times and most service times. */
const SPAN_BITS: u32 = 27;
/** Slots are from 33 ns wide down to half of one. */
const FEWEST_SLOTS: u32 = 1 << 12;
const MOST_SLOTS: u32 = 1 << 18;
/** With fewer, a busy lab's slots hold long lists. With more, the wheel itself falls out of the cache. */
const SLOTS_PER_PORT: u32 = 32;
/** Short of the span by the widest slot, so that no event laps the present one. */
const REACH_PS: i64 = (1 << SPAN_BITS) - (1 << SPAN_BITS) / FEWEST_SLOTS;

@unmanaged
class Clock {
  nowPs: i64;
  /** From this time on, the heap's first event is within the wheel's reach. */
  refillPs: i64;
  /** What is left of the present instant's chain. */
  due: Event | null;
  spare: Appointment | null;
  slots: u32;
  slotShift: u32;
  wheel: usize;
  /** A bit for each slot that holds an event. */
  occupied: usize;
  /** A bit for each word of `occupied` that may not be zero. */
  summary: usize;
}

export const clock = changetype<Clock>(memory.data(offsetof<Clock>(), 64));
const distant = changetype<EventHeap>(memory.data(offsetof<EventHeap>(), 8));

function slotOf(atPs: i64): u32 {
  return (<u32>atPs & ((1 << SPAN_BITS) - 1)) >> clock.slotShift;
}

function wordAt(bits: usize, index: u32): usize {
  return bits + ((index >> 6) << 3);
}

function setBit(bits: usize, index: u32): void {
  const word = wordAt(bits, index);
  store<u64>(word, load<u64>(word) | ((<u64>1) << (<u64>index)));
}

function clearBit(bits: usize, index: u32): void {
  const word = wordAt(bits, index);
  store<u64>(word, load<u64>(word) & rotl(~(<u64>1), <u64>index));
}

function addToWheel(event: Event, atPs: i64): void {
  const slot = slotOf(atPs);
  let link = clock.wheel + (slot << 2);
  let first = load<Event | null>(link);
  event.nextTie = null;
  if (first) {
    do {
      const firstPs = first.atPs;
      if (firstPs === atPs) {
        first.lastTie.nextTie = event;
        first.lastTie = event;
        return;
      }
      if (firstPs > atPs) break;
      link = changetype<usize>(first) + offsetof<Event>('later');
      first = load<Event | null>(link);
    } while (first);
  } else {
    setBit(clock.occupied, slot);
    setBit(clock.summary, slot >> 6);
  }
  event.later = first;
  event.lastTie = event;
  store<Event>(link, event);
}

function addToHeap(event: Event): void {
  distant.push(event);
  clock.refillPs = distant.firstPs() - REACH_PS;
}

/** Queues an event that is not waiting already. */
export function post(event: Event, atPs: i64): void {
  assert(atPs >= clock.nowPs);
  event.atPs = atPs;
  if (atPs - clock.nowPs <= REACH_PS) addToWheel(event, atPs);
  else addToHeap(event);
}

function growAppointments(): Appointment {
  return create<Appointment>();
}

export function schedule(atPs: i64, kind: EventKind, target: usize, stamp: u32): void {
  const spare = clock.spare;
  const appointment = spare ? spare : growAppointments();
  clock.spare = changetype<Appointment | null>(appointment.nextTie);
  appointment.happening = kind;
  appointment.target = target;
  appointment.stamp = stamp;
  post(appointment, atPs);
}

export function recycle(appointment: Appointment): void {
  appointment.nextTie = clock.spare;
  clock.spare = appointment;
}

/** Done as soon as events come within reach, and so before any tie of theirs can go straight to the wheel. */
function refillWheel(): void {
  while (distant.firstPs() - REACH_PS <= clock.nowPs) {
    const event = distant.pop();
    addToWheel(event, event.atPs);
  }
  clock.refillPs = distant.firstPs() - REACH_PS;
}

function setNow(nowPs: i64): void {
  clock.nowPs = nowPs;
  if (nowPs >= clock.refillPs) refillWheel();
}

/** The first occupied slot in the words after this slot's, round the wheel and back to its own; or -1. */
function seekSlot(from: u32): i32 {
  const words = clock.slots >> 6;
  const end = (from >> 6) + words;
  for (let at = (from >> 6) + 1; at <= end; ) {
    const word = at & (words - 1);
    const marks = load<u64>(wordAt(clock.summary, word)) >> <u64>word;
    if (marks === 0) {
      at = (at | 63) + 1;
      continue;
    }
    const marked = word + <u32>ctz(marks);
    const bits = load<u64>(clock.occupied + (marked << 3));
    if (bits !== 0) return (marked << 6) + <u32>ctz(bits);
    clearBit(clock.summary, marked);
  }
  return -1;
}

function nextSlot(): i32 {
  const slot = slotOf(clock.nowPs);
  const bits = load<u64>(wordAt(clock.occupied, slot)) >> <u64>slot;
  return bits !== 0 ? slot + <u32>ctz(bits) : seekSlot(slot);
}

/** Moves the clock to the next instant and gives its chain of events; or to `untilPs`, and gives null. */
export function nextInstant(untilPs: i64): Event | null {
  let slot = nextSlot();
  if (slot < 0) {
    setNow(min(untilPs, distant.firstPs()));
    slot = nextSlot();
    if (slot < 0) return null;
  }
  const link = clock.wheel + (slot << 2);
  const first = load<Event>(link);
  const atPs = first.atPs;
  if (atPs > untilPs) {
    setNow(untilPs);
    return null;
  }
  const later = first.later;
  store<Event | null>(link, later);
  const word = wordAt(clock.occupied, slot);
  store<u64>(word, load<u64>(word) ^ ((<u64>(later === null)) << (<u64>slot)));
  setNow(atPs);
  return first;
}

function resizeWheel(slots: u32): void {
  const oldSlots = clock.slots;
  const oldWheel = clock.wheel;
  release(clock.occupied, oldSlots >> 3);
  release(clock.summary, oldSlots >> 9);
  clock.slots = slots;
  clock.slotShift = SPAN_BITS - ctz(slots);
  clock.wheel = allocate(slots << 2);
  clock.occupied = allocate(slots >> 3);
  clock.summary = allocate(slots >> 9);
  for (let slot: u32 = 0; slot < oldSlots; slot++) {
    let first = load<Event | null>(oldWheel + (slot << 2));
    while (first) {
      let event: Event | null = first;
      first = first.later;
      while (event) {
        const next: Event | null = event.nextTie;
        addToWheel(event, event.atPs);
        event = next;
      }
    }
  }
  release(oldWheel, oldSlots << 2);
}

/** Call before anything is scheduled, and as ports are added. */
export function fitClock(ports: u32): void {
  const slots = min(MOST_SLOTS, max(FEWEST_SLOTS, (<u32>1) << (32 - clz(ports * SLOTS_PER_PORT))));
  if (slots > clock.slots) resizeWheel(slots);
}
