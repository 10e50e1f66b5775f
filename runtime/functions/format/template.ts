import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { mayCompose } from "../../support/strings.js";

export interface Verb {
  /** The verb's source text, for error messages. */
  readonly source: string;
  readonly letter: string;
  readonly flags: string;
  /** The minimum field width, or 0 if absent. */
  readonly width: number;
  /** The precision, or -1 if absent. */
  readonly precision: number;
  /** The 0-based index of the value to format. */
  readonly index: number;
  /** The verb prints a string unchanged. */
  readonly copiesString: boolean;
  /** The verb prints an integer as unpadded decimal digits. */
  readonly copiesInteger: boolean;
  /** The literal text between this verb and the next. */
  trailingText: string;
}

/** A parsed format string. */
export interface FormatTemplate {
  readonly source: string;
  /** The literal text before the first verb. */
  readonly head: string;
  readonly verbs: readonly Verb[];
  /** The number of values that the verbs require. */
  readonly arity: number;
  /** A literal may compose under NFC with the output of the preceding verb. */
  readonly mayCompose: boolean;
  /** The syntax error, if any. It is reported only on rendering, which an unknown value or an empty list skips. */
  readonly errorMessage: string | undefined;
}

export function parseFormatTemplate(source: string): FormatTemplate {
  const verbPattern = /%([-+# 0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?(.?)/suy;
  const verbs: Verb[] = [];
  const head = { trailingText: "" };
  let last = head;
  let arity = 0;
  let index = -1;
  let offset = 0;
  let errorMessage: string | undefined;
  for (let start; (start = source.indexOf("%", offset)) >= 0;) {
    consumeBudget(8);
    last.trailingText += source.slice(offset, start);
    verbPattern.lastIndex = start;
    const [verbSource, flags, width, precision, position, letter] = verbPattern.exec(source)!;
    offset = start + verbSource.length;
    if (verbSource === "%%") {
      last.trailingText += "%";
      continue;
    }
    if (letter === "" || !"vtbdoxXeEfgGsq".includes(letter)) {
      errorMessage = `the "format" argument has the invalid verb ${quoteString(verbSource)}; use "%%" for a literal percent sign`;
      break;
    }
    index = position ? Number(position) - 1 : index + 1;
    arity = Math.max(arity, index + 1);
    const hasNoModifiers = flags === "" && width === undefined && precision === undefined;
    const verb: Verb = {
      source: verbSource,
      letter,
      flags: flags.length > 1 ? [...new Set(flags)].join("") : flags,
      width: Number(width ?? 0),
      precision: Number(precision ?? -1),
      index,
      copiesString: hasNoModifiers && (letter === "s" || letter === "v"),
      copiesInteger: hasNoModifiers && letter === "d",
      trailingText: "",
    };
    verbs.push((last = verb));
  }
  last.trailingText += source.slice(offset);
  return {
    source,
    head: head.trailingText,
    verbs,
    arity,
    mayCompose: verbs.some(({ trailingText }) => mayCompose(trailingText)),
    errorMessage,
  };
}
