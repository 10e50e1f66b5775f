import { checkObject } from "../options/options.js";
import { parse, type ParseOptions } from "../syntax/index.js";
import { describeReference, findReferences, type ReferenceDescription } from "../syntax/references.js";

/** Returns the references of an expression or template in source order, excluding the names that its loops bind. */
export function references(
  text: string,
  options: ParseOptions & { as?: "expression" | "template" } = {},
): ReferenceDescription[] {
  checkObject("The options argument", options);
  const { as = "expression" } = options;
  return findReferences(parse(text, { ...options, as })).map(describeReference);
}
