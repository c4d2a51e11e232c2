import { LIMITS } from './fields.ts';
import { InputError } from './problems.ts';

/** What Windows-1252 has at 0x80 to 0x9f. Some Node releases decode it as Latin-1, which has controls there. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const SNIFFED_BYTES = 512;

export function checkFileSize(bytes: number, file: string): void {
  if (bytes <= LIMITS.fileBytes) return;
  const message = 'the file is too large; the limit is 50 MB a file';
  throw new InputError([{ file, path: [], message }]);
}

/** Without a byte order mark, UTF-16 shows as ASCII with a zero in every other byte. */
function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const even = head.filter((byte, index) => byte === 0 && index % 2 === 0).length;
  const odd = head.filter((byte, index) => byte === 0 && index % 2 === 1).length;
  if (Math.max(even, odd) <= head.length / 4 || Math.min(even, odd) > head.length / 16) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function decodeAny(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('latin1')
      .decode(bytes)
      .replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
  }
}

/** The text of a file saved as UTF-8, UTF-16 or Windows-1252, without its byte order mark. */
export function decodeText(bytes: Uint8Array, file: string): string {
  checkFileSize(bytes.length, file);
  const text = decodeAny(bytes);
  if (text.includes('\0')) {
    const message = 'this is a binary file, not text; a lab is YAML, saved as UTF-8';
    throw new InputError([{ file, path: [], message }]);
  }
  return text;
}
