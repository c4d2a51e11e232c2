// Between a snapshot's JSON and its bytes.

import { Gunzip, gzipSync, strToU8 } from 'fflate';
import { checkFileSize, decodeText } from '../lab/decode.ts';
import { LIMITS } from '../lab/fields.ts';
import { InputError } from '../lab/problems.ts';

import { refuseFile } from './damage.ts';
import { JsonTally } from './json-tally.ts';

/** Deflate expands by at most 1,032, so a chunk overshoots the limit by no more than 17 MB. */
const CHUNK_BYTES = 2 ** 14;
/** No real archive is this much longer than its contents. One that is would only waste time. */
const MOST_SLACK_BYTES = 2 ** 18;
/** A flipped bit can unbalance brackets, so a small file gets as far as its checksum. */
const ALWAYS_INFLATED_BYTES = 2 ** 22;
const TRAILER_BYTES = 8;
const TOO_LARGE = 'too large; the limit is 50 MB a file, also once unpacked';
const BROKEN = 'the snapshot is cut short or corrupt; get another copy of it';

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** fflate does not check gzip's CRC, and a flipped bit can leave valid JSON with a wrong figure in it. */
function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++)
    crc = (CRC_TABLE[(crc ^ (bytes[at] as number)) & 0xff] as number) ^ (crc >>> 8);
  return ~crc >>> 0;
}

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

function inflated(
  bytes: Uint8Array,
  statedBytes: number,
  file: string,
): { whole: Uint8Array; excess?: string } {
  const chunks: Uint8Array[] = [];
  const tally = new JsonTally();
  let total = 0;
  let excess: string | undefined;
  const stream = new Gunzip((chunk) => {
    total += chunk.length;
    excess ??= total > LIMITS.fileBytes ? TOO_LARGE : tally.add(chunk);
    // The stated size alone proves nothing: in a file that is cut short, it is noise.
    if (excess && total > ALWAYS_INFLATED_BYTES)
      refuseFile(file, `the snapshot is ${statedBytes > LIMITS.fileBytes ? TOO_LARGE : excess}`);
    chunks.push(chunk);
  });
  try {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      if (at > total + MOST_SLACK_BYTES) refuseFile(file, BROKEN);
      stream.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    refuseFile(file, BROKEN);
  }
  const whole = new Uint8Array(total);
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return { whole, excess };
}

function gunzipped(bytes: Uint8Array, file: string): Uint8Array {
  if (bytes.length < TRAILER_BYTES) refuseFile(file, BROKEN);

  const trailer = new DataView(bytes.buffer, bytes.byteOffset + bytes.length - TRAILER_BYTES);
  const { whole, excess } = inflated(bytes, trailer.getUint32(4, true), file);
  if (trailer.getUint32(4, true) !== whole.length || trailer.getUint32(0, true) !== crc32(whole))
    refuseFile(file, BROKEN);
  if (excess) refuseFile(file, `the snapshot is ${excess}`);
  return whole;
}

export function textOrNothing(bytes: Uint8Array): string {
  try {
    return decodeText(bytes, '');
  } catch (error) {
    if (error instanceof InputError) return '';
    throw error;
  }
}

/** The JSON in a file, gzipped or plain. Undefined if it holds something else. */
export function unpack(bytes: Uint8Array, file: string): unknown {
  checkFileSize(bytes.length, file);
  if (bytes.length === 0) refuseFile(file, 'the snapshot is empty; get another copy of it');
  const text = textOrNothing(isGzip(bytes) ? gunzipped(bytes, file) : bytes);
  if (!/^\s*\{/.test(text)) return undefined;
  const excess = !isGzip(bytes) && new JsonTally().add(strToU8(text));
  if (excess) refuseFile(file, `the snapshot is ${excess}`);
  try {
    return JSON.parse(text);
  } catch {
    return refuseFile(file, BROKEN);
  }
}

/** With no date in it, so that the same run gives the same bytes. */
export function pack(json: Uint8Array): Uint8Array {
  return gzipSync(json, { level: 4, mtime: 0 });
}
