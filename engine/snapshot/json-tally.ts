import { grouped } from '../lab/wording.ts';
import { SNAPSHOT_LIMITS } from './format.ts';

const [QUOTE, BACKSLASH, COMMA, COLON] = [0x22, 0x5c, 0x2c, 0x3a];
const [OPEN_LIST, CLOSE_LIST, OPEN_TABLE, CLOSE_TABLE] = [0x5b, 0x5d, 0x7b, 0x7d];

/** Finds JSON that is too much to parse, copy or merge. It takes UTF-8 in pieces, so unpacking can stop early. */
export class JsonTally {
  private counts = { depth: 0, values: 0, parts: 0, quoted: false, skipped: 0 };

  /** The limit that has now been passed, if one has. */
  add(bytes: Uint8Array): string | undefined {
    const { depth: deepest, values: mostValues, parts: mostParts } = SNAPSHOT_LIMITS;
    let { depth, values, parts, quoted, skipped: at } = this.counts;
    for (; at < bytes.length; at++) {
      const code = bytes[at];
      if (code === QUOTE) quoted = !quoted;
      else if (quoted) at += code === BACKSLASH ? 1 : 0;
      else if (code === CLOSE_LIST || code === CLOSE_TABLE) depth--;
      else if (code === COMMA) {
        if (++values > mostValues) return `too large; the limit is ${grouped(mostValues)} values`;
      } else if (code === COLON || code === OPEN_LIST || code === OPEN_TABLE) {
        if (code !== COLON && ++depth > deepest) return `nested too deeply; the limit is ${deepest} levels`;
        if (++parts > mostParts)
          return `too large; the limit is ${grouped(mostParts)} keys, lists and tables`;
      }
    }
    this.counts = { depth, values, parts, quoted, skipped: at - bytes.length };
    return undefined;
  }
}
