import type { EvaluationFailure } from "../../errors/failure.js";
import { createArgumentFailure } from "../core/define.js";

export const INTEGER = 0x02;
export const OCTET_STRING = 0x04;
export const OBJECT_IDENTIFIER = 0x06;
export const SEQUENCE = 0x30;

/** `reason` must not quote the key. */
export function createInvalidKeyFailure(reason = "the key's data is malformed"): EvaluationFailure {
  return createArgumentFailure(1, reason);
}

export function bytesToBigInt(bytes: Uint8Array): bigint {
  return BigInt(`0x0${bytes.toHex()}`);
}

/** Reads DER and the SSH wire format. Throws an `EvaluationFailure` for malformed data. */
export class KeyReader {
  private position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.position === this.bytes.length;
  }

  readBytes(count: number): Uint8Array {
    if (count > this.bytes.length - this.position) throw createInvalidKeyFailure();
    return this.bytes.subarray(this.position, (this.position += count));
  }

  readUnsigned(size: number): number {
    return this.readBytes(size).reduce((value, byte) => value * 256 + byte, 0);
  }

  readSshString(): Uint8Array {
    return this.readBytes(this.readUnsigned(4));
  }

  readSshInteger(): bigint {
    return decodeNonNegativeInteger(this.readSshString());
  }

  /** The contents of the next DER element, which must have this tag and a length in its shortest form. */
  readElement(tag: number): Uint8Array {
    if (this.readUnsigned(1) !== tag) throw createInvalidKeyFailure();
    const first = this.readUnsigned(1);
    if (first < 0x80) return this.readBytes(first);
    const length = this.readUnsigned(first - 0x80);
    if (length < Math.max(0x80, 256 ** (first - 0x81))) throw createInvalidKeyFailure();
    return this.readBytes(length);
  }

  readNested(tag: number): KeyReader {
    return new KeyReader(this.readElement(tag));
  }

  readInteger(): bigint {
    const bytes = this.readElement(INTEGER);
    if (bytes.length === 0 || (bytes[0] === 0 && bytes[1] < 0x80)) throw createInvalidKeyFailure();
    return decodeNonNegativeInteger(bytes);
  }
}

function decodeNonNegativeInteger(twosComplement: Uint8Array): bigint {
  if (twosComplement[0] >= 0x80) throw createInvalidKeyFailure();
  return bytesToBigInt(twosComplement);
}
