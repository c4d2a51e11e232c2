// What each protocol's messages weigh, apart from their data, and how it moves write data.
import { Traffic } from '../fc/frame';
import { Io, Status } from './io';

const FCP_COMMAND_BYTES = 32;
const FCP_RESPONSE_BYTES = 24;
const SENSE_BYTES = 18;
const XFER_RDY_BYTES = 12;

const NVME_COMMAND_BYTES = 96;
const NVME_RESPONSE_BYTES = 12;
const NVME_EXTENDED_RESPONSE_BYTES = 32;
/** Linux asks for an extended response once in each fifth of a 128-entry queue. */
const EXTENDED_RESPONSE_RATIO: u32 = 25;

const ISCSI_HEADER_BYTES = 48;
const ISCSI_SEGMENT_BYTES = 64 << 10;
const ISCSI_FIRST_BURST_BYTES = 64 << 10;
const ISCSI_BURST_BYTES = 256 << 10;

// A larger I/O pays for a call and a reply in each piece of this size, though it stays one exchange.
const NFS_PIECE_BYTES = 64 << 10;
const NFS_CALL_BYTES = 160;
const NFS_READ_REPLY_BYTES = 132;
const NFS_WRITE_REPLY_BYTES = 164;
const SMB_PIECE_BYTES = 1 << 20;
const SMB_REQUEST_BYTES = 116;
const SMB_REPLY_BYTES = 84;

function pieces(bytes: i32, pieceBytes: i32): i32 {
  return (bytes + pieceBytes - 1) / pieceBytes;
}

export function commandBytes(io: Io): i32 {
  const traffic = io.disk!.traffic;
  if (traffic === Traffic.Fcp) return FCP_COMMAND_BYTES;
  if (traffic === Traffic.Nvme) return NVME_COMMAND_BYTES;
  if (traffic === Traffic.Iscsi) return ISCSI_HEADER_BYTES;
  if (traffic === Traffic.Nfs) return NFS_CALL_BYTES * pieces(io.bytes, NFS_PIECE_BYTES);
  return SMB_REQUEST_BYTES * pieces(io.bytes, SMB_PIECE_BYTES);
}

/** Write data that goes with the command, unasked. */
export function unsolicitedBytes(io: Io): i32 {
  const traffic = io.disk!.traffic;
  if (!io.write || traffic < Traffic.Iscsi) return 0;
  return traffic === Traffic.Iscsi ? min(io.bytes, ISCSI_FIRST_BURST_BYTES) : io.bytes;
}

/** The most that one XFER_RDY or R2T asks for; 0 is all of it. */
export function largestBurstBytes(io: Io): i32 {
  return io.disk!.traffic === Traffic.Iscsi ? ISCSI_BURST_BYTES : io.disk!.volume.array.burstBytes;
}

/** An XFER_RDY or R2T; the answer to an abort is the same size. */
export function readyBytes(io: Io): i32 {
  return io.disk!.traffic < Traffic.Iscsi ? XFER_RDY_BYTES : ISCSI_HEADER_BYTES;
}

export function abortBytes(io: Io): i32 {
  return io.disk!.traffic < Traffic.Iscsi ? 0 : ISCSI_HEADER_BYTES;
}

export function dataHeaderBytes(io: Io, dataBytes: i32): i32 {
  return io.disk!.traffic === Traffic.Iscsi ? ISCSI_HEADER_BYTES * pieces(dataBytes, ISCSI_SEGMENT_BYTES) : 0;
}

export function responseBytes(io: Io, dataBytes: i32): i32 {
  const traffic = io.disk!.traffic;
  const good = io.status === Status.Good;
  if (traffic === Traffic.Fcp)
    return FCP_RESPONSE_BYTES + (good || io.status === Status.QueueFull ? 0 : SENSE_BYTES);
  if (traffic === Traffic.Nvme) {
    const extended = !good || ++io.path!.responses % EXTENDED_RESPONSE_RATIO === 0;
    return extended ? NVME_EXTENDED_RESPONSE_BYTES : NVME_RESPONSE_BYTES;
  }
  if (traffic === Traffic.Iscsi) return ISCSI_HEADER_BYTES + dataHeaderBytes(io, dataBytes);
  if (traffic === Traffic.Smb) return SMB_REPLY_BYTES * pieces(io.bytes, SMB_PIECE_BYTES);
  return (io.write ? NFS_WRITE_REPLY_BYTES : NFS_READ_REPLY_BYTES) * pieces(io.bytes, NFS_PIECE_BYTES);
}
