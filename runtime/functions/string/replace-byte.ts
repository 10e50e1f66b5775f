// Fast path of `replace` for one frequent ASCII character in a long string. It works on chunks of UTF-8 bytes.
import { checkLengthLimit, consumeStringBudget } from "../../support/budget.js";
import { normalizeString } from "../../support/strings.js";
import { utf8Decoder, utf8Encoder } from "../core/bytes.js";

export const MAX_REPLACEMENT_LENGTH = 16;
const CHUNK_SIZE = 8192;
/** The source buffer holds a chunk of the input, 4 bytes of padding, and the replacement at this offset. */
const REPLACEMENT_OFFSET = CHUNK_SIZE + 4;

/** Reused between calls, because allocation costs more than filling them. No call reads stale contents. */
let buffers: readonly [source: DataView, target: DataView] | undefined;

const createDataView = (length: number): DataView => new DataView(new ArrayBuffer(length));

/**
 * Copies `count` bytes from `source` to `target`, replacing `searchByte`, and returns the output length. Copying 32-bit
 * words is three times as fast as copying bytes.
 */
function copyWithReplacement(
  source: DataView,
  count: number,
  target: DataView,
  searchByte: number,
  replacementLength: number,
): number {
  const pattern = Math.imul(searchByte, 0x01010101);
  // The padding is not ASCII, so it cannot match.
  source.setInt32(count, -1);
  let offset = 0;
  let length = 0;
  while (offset < count) {
    const word = source.getInt32(offset, true);
    target.setInt32(length, word, true);
    // SWAR zero-byte test: the lowest set bit is in the first byte that equals `searchByte`.
    const matches = ((word ^ pattern) - 0x01010101) & ~(word ^ pattern) & 0x80808080;
    const copiedCount = matches === 0 ? 4 : (31 - Math.clz32(matches & -matches)) >> 3;
    offset += copiedCount;
    length += copiedCount;
    if (matches === 0) continue;
    for (let replacementIndex = 0; replacementIndex < replacementLength; replacementIndex += 4)
      target.setInt32(length + replacementIndex, source.getInt32(REPLACEMENT_OFFSET + replacementIndex));
    length += replacementLength;
    offset++;
  }
  return length - (offset - count);
}

/** Replaces the ASCII `searchByte`, which cannot occur in a multibyte UTF-8 sequence, with a short ASCII string. */
export function replaceByte(string: string, searchByte: number, replacement: string): string {
  const [source, target] = (buffers ??= [
    createDataView(REPLACEMENT_OFFSET + MAX_REPLACEMENT_LENGTH),
    createDataView((CHUNK_SIZE + 1) * MAX_REPLACEMENT_LENGTH),
  ]);
  const chunk = new Uint8Array(source.buffer, 0, CHUNK_SIZE);
  for (let offset = 0; offset < replacement.length; offset++)
    source.setUint8(REPLACEMENT_OFFSET + offset, replacement.charCodeAt(offset));
  let result = "";
  let isAscii = true;
  for (let start = 0; start < string.length;) {
    // A surrogate pair that the slice splits is never encoded: the lone surrogate's 3 bytes do not fit in `chunk`.
    const { read, written } = utf8Encoder.encodeInto(string.slice(start, start + CHUNK_SIZE), chunk);
    const length = copyWithReplacement(source, written, target, searchByte, replacement.length);
    consumeStringBudget(written + length);
    result += utf8Decoder.decode(new Uint8Array(target.buffer, 0, length));
    checkLengthLimit(result.length);
    isAscii &&= read === written;
    start += read;
  }
  return isAscii ? result : normalizeString(result);
}
