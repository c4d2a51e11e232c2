// Writes a frame's bytes and its tree of fields in one pass, so that the two cannot disagree.
import type { TrafficClass } from '../../lab/fields.ts';
import type { Field } from '../types.ts';

export const BLOCK_BYTES = 512;

/** The 802.1p priority of each class. FCoE's 3 and iSCSI's 4 are customary; the rest are this program's choice. */
export const PRIORITIES: Record<TrafficClass, number> = {
  other: 0,
  fcoe: 3,
  iscsi: 4,
  nfs: 2,
  smb: 1,
  lan: 5,
};

export function hex(value: number, digits: number): string {
  return `0x${value.toString(16).padStart(digits, '0')}`;
}

export function fcidText(fcid: number): string {
  return fcid.toString(16).padStart(6, '0');
}

export class Layout {
  readonly bytes: Uint8Array;
  readonly fields: Field[] = [];
  at = 0;
  private siblings = this.fields;
  /** What falls outside these bounds is another frame's part of the same message. */
  private low = 0;
  private high: number;

  /** Without `describing` it writes only the bytes. */
  constructor(
    length: number,
    private readonly describing = true,
  ) {
    this.bytes = new Uint8Array(length);
    this.high = length;
  }

  private note(name: string, from: number, value: string, explanation: string, children: Field[] = []): void {
    const [start, end] = [Math.max(from, this.low), Math.min(this.at, this.high)];
    if (this.describing && start < end)
      this.siblings.push({ name, value, explanation, start, end, children });
  }

  private put(byte: number): void {
    if (this.at >= this.low && this.at < this.high) this.bytes[this.at] = byte;
    this.at++;
  }

  group(name: string, explanation: string, write: () => void): void {
    const { at, siblings } = this;
    const children: Field[] = [];
    this.siblings = children;
    write();
    this.siblings = siblings;
    this.note(name, at, '', explanation, children);
  }

  /** Shows `length` bytes of something longer, which began `skippedBytes` before this point. */
  window(skippedBytes: number, length: number, write: () => void): void {
    const { at, low, high } = this;
    [this.low, this.high] = [Math.max(low, at), Math.min(high, at + length)];
    this.at -= skippedBytes;
    write();
    [this.low, this.high, this.at] = [low, high, at + length];
  }

  /** A big-endian number. */
  uint(name: string, size: number, value: number, explanation: string, shown = String(value)): void {
    const { at } = this;
    for (let place = size - 1; place >= 0; place--) this.put(Math.floor(value / 256 ** place) % 256);
    this.note(name, at, shown, explanation);
  }

  little(name: string, size: number, value: number, explanation: string, shown = String(value)): void {
    const { at } = this;
    for (let place = 0; place < size; place++) this.put(Math.floor(value / 256 ** place) % 256);
    this.note(name, at, shown, explanation);
  }

  /** A number shown in hex, with what it stands for. */
  code(name: string, size: number, value: number, meaning: string, explanation: string): void {
    this.uint(name, size, value, explanation, hex(value, size * 2) + (meaning && ` (${meaning})`));
  }

  /** A WWN or a MAC address. */
  address(name: string, text: string, explanation: string): void {
    const { at } = this;
    for (const pair of text.split(':')) this.put(Number.parseInt(pair, 16));
    this.note(name, at, text, explanation);
  }

  /** ASCII, cut or filled with zeros to the size. */
  text(name: string, size: number, text: string, explanation: string): void {
    const { at } = this;
    const ascii = text.slice(0, size).replace(/[\u0080-\uffff]/g, '?');
    for (let index = 0; index < size; index++) this.put(ascii.charCodeAt(index) || 0);
    this.note(name, at, ascii.replaceAll('\0', ' ').trim(), explanation);
  }

  zeros(size: number, name = 'Reserved', explanation = 'Not used here, and so zero.'): void {
    const { at } = this;
    this.at += Math.max(0, size);
    this.note(name, at, size <= 4 ? '0' : `${size} bytes`, explanation);
  }

  /** Zeros up to `size` bytes from `start`. */
  fill(start: number, size: number, name?: string, explanation?: string): void {
    this.zeros(start + size - this.at, name, explanation);
  }

  data(size: number): void {
    this.zeros(
      size,
      'Data',
      'The data itself, whose size is simulated but whose content is not, so it shows as zeros.',
    );
  }
}

/** A tag, a length and a value, as link services and NVMe both list theirs. */
export function descriptor(
  out: Layout,
  name: string,
  tag: number,
  bytes: number,
  help: string,
  write: () => void,
): void {
  out.group(name, help, () => {
    const start = out.at;
    out.code('Tag', 4, tag, '', 'The kind of descriptor.');
    out.uint('Length', 4, bytes - 8, 'The bytes that follow in it.');
    write();
    out.fill(start, bytes);
  });
}
