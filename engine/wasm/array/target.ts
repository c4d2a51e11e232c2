// The array's side of an exchange.

import { send } from '../fc/device-port';
import { Frame, FrameKind, Traffic } from '../fc/frame';
import { largestBurstBytes, readyBytes, responseBytes } from '../host/framing';
import { Io, Status } from '../host/io';
import { serve } from './array';

export function releaseSlot(io: Io): void {
  const port = io.slotAt;
  if (port) port.commands--;
  io.slotAt = null;
}

function respond(io: Io, status: Status, dataBytes: i32): void {
  const path = io.path!;
  io.status = status;
  const response = io.frame(FrameKind.Response, path.toHost, responseBytes(io, dataBytes));
  response.unsentBytes = dataBytes;
  send(response);
}

export function respondServed(io: Io): void {
  respond(io, Status.Good, io.write ? 0 : io.bytes);
}

function askForData(io: Io): void {
  const path = io.path!;
  const burstBytes = largestBurstBytes(io);
  io.askedBytes = burstBytes > 0 ? min(io.bytes, io.movedBytes + burstBytes) : io.bytes;
  io.burstBytes = io.askedBytes - io.movedBytes;
  send(io.frame(FrameKind.TransferReady, path.toHost, readyBytes(io)));
}

function onCommand(io: Io): void {
  const path = io.path!;
  const disk = io.disk!;
  const port = path.arrayPort;
  const limit = disk.volume.array.portCommands;
  // NVMe queues are sized at connection, and file protocols have slots or credits: none can overflow.
  const scsi = disk.traffic === Traffic.Fcp || disk.traffic === Traffic.Iscsi;
  if (path.refusal !== Status.Good) {
    respond(io, path.refusal, 0);
  } else if (io.write && disk.volume.full) {
    respond(io, Status.NoSpace, 0);
  } else if (scsi && limit > 0 && port.commands >= limit) {
    respond(io, Status.QueueFull, 0);
  } else {
    if (scsi) {
      port.commands++;
      io.slotAt = port;
    }
    if (io.write && io.movedBytes < io.bytes) askForData(io);
    else serve(io);
  }
}

function onWriteData(io: Io, frame: Frame): void {
  if (!frame.endsSequence) return;
  io.crossedFabric(frame, io.burstBytes);
  if (io.movedBytes < io.askedBytes) respond(io, Status.TransportError, 0);
  else if (io.movedBytes < io.bytes) askForData(io);
  else serve(io);
}

export function onFrameAtArray(io: Io, frame: Frame): void {
  if (frame.kind === FrameKind.Data) {
    onWriteData(io, frame);
  } else if (frame.kind === FrameKind.Command) {
    io.crossedFabric(frame, io.movedBytes);
    onCommand(io);
  } else {
    const path = io.path!;
    releaseSlot(io);
    send(io.frame(FrameKind.AbortAccept, path.toHost, readyBytes(io)));
  }
}
