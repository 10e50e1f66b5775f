import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget, consumeStringBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { setOwnProperty } from "../../support/records.js";
import { replaceEach } from "../../support/strings.js";
import { BoxedValue, type Type } from "../../values/model.js";
import { anyType, listOf, objectOf, stringType } from "../../values/types.js";
import { catchFailure, createCallFailure, defineFunction } from "../core/define.js";
import { getLineNumber } from "../core/line-number.js";

const LINE_FEED = 0x0a;
const QUOTE = 0x22;
const COMMA = 0x2c;

/** Parses RFC 4180 as Go does: empty lines are skipped, and CRLF becomes LF even in a quoted field. */
class FieldReader {
  private readonly text: string;
  private offset = 0;
  /** Whether the field just read was the last of its row. */
  rowEnded = true;

  constructor(source: string) {
    this.text = source.includes("\r") ? replaceEach(source, /\r(?=\n|$)/g, () => "") : source;
  }

  hasRow(): boolean {
    while (this.offset < this.text.length && this.text.charCodeAt(this.offset) === LINE_FEED) this.offset++;
    return this.offset < this.text.length;
  }

  readField(): string {
    const { text, offset: start } = this;
    for (let end = start; end < text.length; end++) {
      const unit = text.charCodeAt(end);
      if (unit > COMMA) continue;
      if (unit === COMMA || unit === LINE_FEED) return this.finishField(text.slice(start, end), end);
      if (unit !== QUOTE) continue;
      if (end === start) return this.readQuotedField();
      throw this.createFailure("an unquoted field contains a quote", end);
    }
    return this.finishField(text.slice(start), text.length);
  }

  private readQuotedField(): string {
    const { text, offset: start } = this;
    const first = text.indexOf('"', start + 1);
    let end = first;
    while (end >= 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
    if (end < 0) throw this.createFailure("a quoted field is unterminated", start);
    if (end + 1 < text.length && text[end + 1] !== "," && text[end + 1] !== "\n") {
      throw this.createFailure("a quote inside a field must be doubled", end);
    }
    const inner = text.slice(start + 1, end);
    return this.finishField(end === first ? inner : replaceEach(inner, /""/g, () => '"'), end + 1);
  }

  private finishField(field: string, end: number): string {
    this.rowEnded = end >= this.text.length || this.text.charCodeAt(end) === LINE_FEED;
    this.offset = end + 1;
    return field;
  }

  /** Creates a failure at `offset`, which defaults to the end of the last field read. */
  createFailure(reason: string, offset = this.offset - 1): EvaluationFailure {
    return createCallFailure(() => `in the "str" argument on line ${getLineNumber(this.text, offset)}, ${reason}`);
  }
}

function readTable(reader: FieldReader): BoxedValue {
  if (!reader.hasRow()) throw createCallFailure('the "str" argument has no header line');
  const names: string[] = [];
  const attributes: Record<string, Type> = {};
  do {
    consumeBudget(8);
    const name = reader.readField();
    if (Object.hasOwn(attributes, name))
      throw createCallFailure(`the header of the "str" argument repeats the column ${quoteString(name)}`);
    setOwnProperty(attributes, name, stringType);
    names.push(name);
  } while (!reader.rowEnded);

  const rows: Record<string, string>[] = [];
  while (reader.hasRow()) {
    consumeBudget(names.length * 3);
    const row: Record<string, string> = {};
    for (let column = 0; column < names.length; column++) {
      setOwnProperty(row, names[column], reader.readField());
      if (reader.rowEnded !== (column === names.length - 1)) {
        throw reader.createFailure(
          `the row has ${reader.rowEnded ? "fewer" : "more"} fields than the header's ${names.length}`,
        );
      }
    }
    rows.push(row);
  }
  return new BoxedValue(listOf(objectOf(attributes)), rows);
}

/** Parses CSV into a list of objects. The header line supplies the attribute names. */
export const csvdecode = /* @__PURE__ */ defineFunction(
  {
    name: "csvdecode",
    parameters: [{ name: "str", type: stringType }],
    returns: anyType,
  },
  (text) => {
    consumeStringBudget(text.length);
    return catchFailure(() => readTable(new FieldReader(text)));
  },
);
