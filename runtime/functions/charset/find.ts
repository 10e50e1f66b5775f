import { ERROR_IN_FUNCTION_CALL } from "../../errors/catalogue.js";
import type { EvaluationFailure } from "../../errors/failure.js";
import { HclError } from "../../support/error.js";
import { quoteString } from "../../support/message-format.js";
import { checkStringLength } from "../../support/strings.js";
import { createArgumentFailure } from "../core/define.js";
import { trimSpace } from "../string/trim.js";
import { getCodePage } from "./code-pages.js";
import {
  createBig5Table,
  createEucJpTable,
  createEucKrTable,
  createGbkTable,
  createShiftJisTable,
  Gb18030,
} from "./east-asian.js";
import { ALIASES } from "./names.js";
import { createHzCodec, createIso2022JpCodec } from "./seven-bit.js";
import { createSingleByteTable, type Codec } from "./table.js";
import { utf16be, utf16le, utf16WithMark, utf8 } from "./unicode.js";

export interface Charset {
  readonly name: string;
  /** Created on first use. */
  codec?: Codec;
}

const CODEC_FACTORIES: Readonly<Record<string, (() => Codec) | undefined>> = {
  "utf-8": () => utf8,
  "utf-16": () => utf16WithMark,
  "utf-16be": () => utf16be,
  "utf-16le": () => utf16le,
  shift_jis: createShiftJisTable,
  "euc-jp": createEucJpTable,
  "iso-2022-jp": () => createIso2022JpCodec(createEucJpTable()),
  "euc-kr": createEucKrTable,
  big5: createBig5Table,
  gbk: createGbkTable,
  gb18030: () => new Gb18030(),
  "hz-gb-2312": () => createHzCodec(new Gb18030()),
};

let charsets: Map<string, Charset> | undefined;

function indexCharsetsByName(): Map<string, Charset> {
  const byName = new Map<string, Charset>();
  for (const [name, aliases] of Object.entries(ALIASES)) {
    const charset = { name };
    for (const alias of `${name} ${aliases}`.trim().split(" ")) byName.set(alias, charset);
  }
  return byName;
}

export function findCharset(name: string): Required<Charset> | EvaluationFailure {
  const charset = (charsets ??= indexCharsetsByName()).get(trimSpace(checkStringLength(name)).toLowerCase());
  if (!charset) {
    return createArgumentFailure(
      1,
      () => `expected the IANA name of a supported encoding, such as "UTF-16LE"; received ${quoteString(name)}`,
    );
  }
  try {
    charset.codec ??= CODEC_FACTORIES[charset.name]?.() ?? createSingleByteTable(getCodePage(charset.name));
  } catch (error) {
    // Thrown, not returned: Terraform has this encoding, so `try` must not fall back.
    if (!(error instanceof RangeError)) throw error;
    throw new HclError(
      ERROR_IN_FUNCTION_CALL,
      `The TextDecoder of this JavaScript runtime does not support ${charset.name}.`,
    );
  }
  return charset as Required<Charset>;
}
