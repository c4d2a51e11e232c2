// The main loop: takes each event in turn, and hands it to its part of the model.
import { onArrayComputed, onArrayServed, onVolumeAdmits } from './array/array';
import { onPauseArrives, onPauseRefresh } from './ethernet/pfc';
import { onFrameAtDevice, onFrameDrained } from './fc/device-port';
import { Egress, onHoldExpires } from './fc/egress';
import { Frame } from './fc/frame';
import { onPortWakes, Port } from './fc/port';
import { onFrameAtSwitch, onFrameReady } from './fc/switch-port';
import { onUserReady } from './host/database';
import { Path } from './host/disk';
import { onIoReaped, onIoSubmitted } from './host/host';
import { onAborted, onCommandsExpire, onIoRetries } from './host/initiator';
import { Io } from './host/io';
import { onStunEnds } from './host/migration';
import { onPacerDue, Pacer } from './host/pacer';
import { Vm } from './host/vm';
import { pumpWorkload, Workload } from './host/workload';
import { clock, nextInstant, recycle } from './kernel/clock';
import { Appointment, Event, EventKind } from './kernel/event';
import { NoticeKind, notices, notify } from './kernel/notices';
import { LanSource, pumpLan } from './tcp/lan';
import { onTcpTimer } from './tcp/sender';
import { Stream } from './tcp/stream';

function onIoEvent(kind: EventKind, io: Io): void {
  if (kind === EventKind.ArrayServed) onArrayServed(io);
  else if (kind === EventKind.IoSubmitted) onIoSubmitted(io);
  else if (kind === EventKind.IoReaped) onIoReaped(io);
  else if (kind === EventKind.ArrayComputed) onArrayComputed(io);
  else if (kind === EventKind.VolumeAdmits) onVolumeAdmits(io);
  else if (kind === EventKind.IoRetries) onIoRetries(io);
  else onAborted(io);
}

function keepAppointment(appointment: Appointment): void {
  const kind = appointment.happening;
  const target = appointment.target;
  const stamp = appointment.stamp;
  recycle(appointment);
  if (kind <= EventKind.AbortExpires) {
    if (changetype<Io>(target).stamp === stamp) onIoEvent(kind, changetype<Io>(target));
    return;
  }
  switch (kind) {
    case EventKind.PortWakesAgain:
      onPortWakes(changetype<Port>(target));
      break;
    case EventKind.HoldExpires:
      onHoldExpires(changetype<Egress>(target));
      break;
    case EventKind.FrameDrained:
      onFrameDrained(changetype<Port>(target), stamp);
      break;
    case EventKind.WorkloadDue:
      pumpWorkload(changetype<Workload>(target));
      break;
    case EventKind.UserReady:
      onUserReady(changetype<Workload>(target), stamp);
      break;
    case EventKind.PacerDue:
      onPacerDue(changetype<Pacer>(target), stamp);
      break;
    case EventKind.CommandsExpire:
      onCommandsExpire(changetype<Path>(target));
      break;
    case EventKind.StunEnds:
      onStunEnds(changetype<Vm>(target), stamp);
      break;
    case EventKind.PauseArrives:
      onPauseArrives(changetype<Port>(target), stamp);
      break;
    case EventKind.PauseRefresh:
      onPauseRefresh(changetype<Port>(target), stamp);
      break;
    case EventKind.TcpTimer:
      onTcpTimer(changetype<Stream>(target));
      break;
    case EventKind.LanDue:
      pumpLan(changetype<LanSource>(target));
      break;
    default:
      notify(NoticeKind.Timer, target, 0);
  }
}

function dispatch(event: Event): void {
  const kind = event.happening;
  if (kind === EventKind.FrameAtSwitch) {
    onFrameAtSwitch(changetype<Frame>(event));
  } else if (kind === EventKind.FrameAtDevice) {
    onFrameAtDevice(changetype<Frame>(event));
  } else if (kind === EventKind.PortWakes) {
    changetype<Port>(event).posted = false;
    onPortWakes(changetype<Port>(event));
  } else if (kind === EventKind.FrameReady) {
    onFrameReady(changetype<Frame>(event));
  } else {
    keepAppointment(changetype<Appointment>(event));
  }
}

/** Runs every event up to and at `untilPs`, and gives true; or stops at a notice, and gives false. */
export function run(untilPs: i64): bool {
  while (notices.length === 0) {
    let event = clock.due;
    if (!event) {
      event = nextInstant(untilPs);
      if (!event) return true;
    }
    clock.due = event.nextTie;
    dispatch(event);
  }
  return false;
}
