export const NEVER_PS: i64 = i64.MAX_VALUE;

export const enum EventKind {
  // A frame is its own event, and so is a port. These three kinds are most of all events.
  FrameAtSwitch,
  FrameAtDevice,
  PortWakes,
  FrameReady,
  // The rest are appointments.
  ArrayServed,
  IoSubmitted,
  IoReaped,
  ArrayComputed,
  VolumeAdmits,
  IoRetries,
  AbortExpires,
  /** For a port whose own event is still waiting. */
  PortWakesAgain,
  HoldExpires,
  FrameDrained,
  WorkloadDue,
  UserReady,
  PacerDue,
  CommandsExpire,
  StunEnds,
  PauseArrives,
  PauseRefresh,
  TcpTimer,
  LanDue,
  Timer,
}

/** Events of one instant form a chain, in the order that they were scheduled. The first stands for them all. */
@unmanaged
export class Event {
  atPs: i64;
  nextTie: Event | null;
  /** Of the first in a chain: the last, and the first of the next instant in its slot of the wheel. */
  lastTie: Event;
  later: Event | null;
  happening: EventKind;
}

/** An event from the pool. It is never cancelled: one whose `stamp` no longer matches its target's is ignored. */
@unmanaged
export class Appointment extends Event {
  target: usize;
  stamp: u32;
}
