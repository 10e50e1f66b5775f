import {
  CALL_TO_UNKNOWN_FUNCTION,
  ERROR_IN_FUNCTION_CALL,
  UNKNOWN_PROVIDER_FUNCTION,
} from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { quoteString } from "../../runtime/support/message-format.js";
import { formatSuggestion } from "../../runtime/support/suggest.js";
import type { Call } from "../syntax/ast.js";
import { ERROR_HANDLING_FORMS } from "../syntax/special-forms.js";
import { stripCoreNamespace } from "../syntax/traversal.js";
import { functionGroupNames } from "./names.js";

/** Functions that Terraform 0.12 removed, each with the syntax that replaces it. */
const REPLACEMENTS = new Map([
  ["list", "tolist([a, b])"],
  ["map", "tomap({ a = b })"],
]);

const OPENTOFU_FUNCTION_NAMES = ["base64gunzip", "cidrcontains", "urldecode"];

export function createUnknownFunctionFailure(node: Call): EvaluationFailure {
  const name = stripCoreNamespace(node.name);
  const replacement = REPLACEMENTS.get(name);
  if (replacement) {
    const detail = `The ${name} function has been removed from the language. Write ${replacement} instead.`;
    return new EvaluationFailure(ERROR_IN_FUNCTION_CALL, detail);
  }
  if (OPENTOFU_FUNCTION_NAMES.includes(name)) {
    const detail = `There is no function named ${quoteString(name)}. Only a module under --dialect opentofu has it.`;
    return new EvaluationFailure(CALL_TO_UNKNOWN_FUNCTION, detail);
  }
  return new EvaluationFailure(node.name.includes("::") ? UNKNOWN_PROVIDER_FUNCTION : CALL_TO_UNKNOWN_FUNCTION, () => {
    const advice = name.includes("::")
      ? " Declare it with the functions option."
      : formatSuggestion(name, [...functionGroupNames.keys(), ...ERROR_HANDLING_FORMS]);
    return `There is no function named ${quoteString(node.name)}.${advice}`;
  });
}
