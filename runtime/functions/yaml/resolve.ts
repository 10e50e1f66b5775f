import { fromInteger } from "../../numbers/convert.js";
import type { HclNumber } from "../../numbers/hcl-number.js";
import { parseNumber } from "../../numbers/parse.js";
import { replaceEach } from "../../support/strings.js";

export type Primitive = string | HclNumber | boolean | null;

const TRUE = /^(?:y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NULL = /^(?:|~|null|Null|NULL)$/;
const INFINITY = /^[+-]?\.(?:inf|Inf|INF)$/;
const NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)?)?$/;
/** Only a scalar that matches can be implicitly resolved to a type other than string. */
const MAY_BE_TYPED = /^(?:[-+.\dyYnNtTfFoO~]|$)/;

function padTwoDigits(count: number): string {
  return `${count}`.padStart(2, "0");
}

function readZone(zone: string): string | undefined {
  if (zone === "Z") return zone;
  const [hours, minutes] = zone.slice(1).split(":").map(Number);
  if (hours > 24 || minutes > 60) return undefined;
  return hours + minutes
    ? `${zone[0]}${padTwoDigits(hours + Math.floor(minutes / 60))}:${padTwoDigits(minutes % 60)}`
    : "Z";
}

/** A date or time in RFC 3339's form, without fractions of a second. */
function readTimestamp(text: string): string | undefined {
  const match = TIMESTAMP.exec(text);
  if (!match) return undefined;
  const [, year, month, day, separator = " ", hour = "0", minute = "0", second = "0", sourceZone] = match;
  if (separator.startsWith(" ") !== (sourceZone === undefined)) return undefined;
  const date = `${year}-${padTwoDigits(+month)}-${padTwoDigits(+day)}`;
  const zone = readZone(sourceZone ?? "Z");
  if (!zone || new Date(date).getUTCDate() !== +day || +hour > 23 || +minute > 59 || +second > 59) return undefined;
  return `${date}T${padTwoDigits(+hour)}:${padTwoDigits(+minute)}:${padTwoDigits(+second)}${zone}`;
}

/** A decimal number of any size, or one in another base that fits in 64 bits. */
function readNumber(text: string): HclNumber | undefined {
  const decimal = parseNumber(text);
  if (decimal !== undefined) return decimal;
  const [, sign, digits] = /^([+-]?)(0x[\da-f]+|0o[0-7]+|0b[01]+)$/i.exec(text) ?? [];
  if (!digits) return undefined;
  const integer = sign === "-" ? -BigInt(digits) : BigInt(digits);
  return (sign ? BigInt.asIntN(64, integer) : BigInt.asUintN(64, integer)) === integer
    ? fromInteger(integer)
    : undefined;
}

function isBase64(text: string): boolean {
  const joined = replaceEach(text, /[\r\n]+/g, () => "");
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined);
}

/**
 * Resolves the scalar `text`, or returns `undefined` if it is invalid. `tag` is "" or the name of a core tag. In
 * Terraform, implicit resolution overrides most tags: `!!int "1"` is a string and `!!null 1` a number.
 */
export function resolveScalar(text: string, tag: string, isQuoted: boolean): Primitive | undefined {
  if (tag === "str") return text;
  if (tag === "binary") return isBase64(text) ? text : undefined;
  if (MAY_BE_TYPED.test(text)) {
    if (isQuoted) return text;
    if (TRUE.test(text)) return true;
    if (FALSE.test(text)) return false;
    if (NULL.test(text)) return null;
    if (INFINITY.test(text)) return text[0] === "-" ? -Infinity : Infinity;
    if (text[0] === ".") {
      if (!tag && /^\.(?:nan|NaN|NAN)$/.test(text)) return undefined;
      const number = parseNumber(text);
      if (number !== undefined) return number;
    } else if (NUMBER.test(text)) return readNumber(text);
    if (!tag) return readTimestamp(text) ?? text;
  }
  if (tag === "timestamp") return readTimestamp(text);
  if (tag === "int" || tag === "float") return readNumber(replaceEach(text, /_+/g, () => ""));
  return tag === "null" ? null : tag ? undefined : text;
}
