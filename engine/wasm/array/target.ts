// The array's side of an exchange.
import { sendFromDevice } from '../fc/device-port';
import { Frame, FrameKind } from '../fc/frame';
import { Io, Status } from '../host/io';
import { serve } from './array';

const XFER_RDY_BYTES = 12;
const FCP_RESPONSE_BYTES = 24;
const SENSE_BYTES = 18;
const NVME_RESPONSE_BYTES = 12;
const NVME_EXTENDED_RESPONSE_BYTES = 32;
/** Linux asks for an extended response once in each fifth of a 128-entry queue. */
const EXTENDED_RESPONSE_RATIO: u32 = 25;
const ABORT_ACCEPT_BYTES = 12;

export function releaseSlot(io: Io): void {
  const port = io.slotAt;
  if (port) port.commands--;
  io.slotAt = null;
}

function responseBytes(io: Io): i32 {
  const good = io.status === Status.Good;
  if (!io.disk!.nvme)
    return good || io.status === Status.QueueFull ? FCP_RESPONSE_BYTES : FCP_RESPONSE_BYTES + SENSE_BYTES;
  const extended = !good || ++io.path!.responses % EXTENDED_RESPONSE_RATIO === 0;
  return extended ? NVME_EXTENDED_RESPONSE_BYTES : NVME_RESPONSE_BYTES;
}

function respond(io: Io, status: Status, dataBytes: i32): void {
  const path = io.path!;
  io.status = status;
  const response = io.frame(FrameKind.Response, path.toHost, responseBytes(io));
  response.unsentBytes = dataBytes;
  sendFromDevice(path.arrayPort, response);
}

export function respondServed(io: Io): void {
  respond(io, Status.Good, io.write ? 0 : io.bytes);
}

function askForData(io: Io): void {
  const path = io.path!;
  const burstBytes = io.disk!.volume.array.burstBytes;
  io.askedBytes = burstBytes > 0 ? min(io.bytes, io.movedBytes + burstBytes) : io.bytes;
  io.burstBytes = io.askedBytes - io.movedBytes;
  sendFromDevice(path.arrayPort, io.frame(FrameKind.TransferReady, path.toHost, XFER_RDY_BYTES));
}

function onCommand(io: Io): void {
  const path = io.path!;
  const disk = io.disk!;
  const port = path.arrayPort;
  const limit = disk.volume.array.portCommands;
  if (path.refusal !== Status.Good) {
    respond(io, path.refusal, 0);
  } else if (io.write && disk.volume.full) {
    respond(io, Status.NoSpace, 0);
  } else if (!disk.nvme && limit > 0 && port.commands >= limit) {
    respond(io, Status.QueueFull, 0);
  } else {
    // NVMe queues are sized at connection, so they cannot overflow.
    if (!disk.nvme) {
      port.commands++;
      io.slotAt = port;
    }
    if (io.write) askForData(io);
    else serve(io);
  }
}

function onWriteData(io: Io, frame: Frame): void {
  io.movedBytes += frame.payloadBytes;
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
    io.crossedFabric(frame, 0);
    onCommand(io);
  } else {
    const path = io.path!;
    releaseSlot(io);
    sendFromDevice(path.arrayPort, io.frame(FrameKind.AbortAccept, path.toHost, ABORT_ACCEPT_BYTES));
  }
}
