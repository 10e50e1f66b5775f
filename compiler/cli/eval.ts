import { resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import { convert } from "../../runtime/values/convert.js";
import { formatValue } from "../../runtime/values/display.js";
import { Marked, Unknown, type Value } from "../../runtime/values/model.js";
import { stringType } from "../../runtime/values/types.js";
import { unmarkDeep } from "../../runtime/values/walk.js";
import { createRawOutputError } from "../diagnostics/messages/raw-output.js";
import { SourceFile } from "../diagnostics/source-file.js";
import { DiskFileSystem } from "../node/disk.js";
import { formatJson } from "../plan-json/values.js";
import type { Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/index.js";
import { stripCoreNamespace, stripParentheses } from "../syntax/traversal.js";
import { UsageError, type Arguments } from "./arguments.js";
import { redactMarkedValues } from "./json.js";
import { getRootOption, parseLimitOptions } from "./settings.js";
import { createStandaloneEvaluator } from "./standalone.js";
import { escapeForTerminal, writeOutput } from "./terminal.js";

/** Formats `value` as `terraform console` does. The result of an outermost `type` call is not quoted. */
export function formatConsoleValue(node: Expression, value: Value): string {
  const outermost = stripParentheses(node);
  const isType =
    outermost.kind === "call" && stripCoreNamespace(outermost.name) === "type" && typeof value === "string";
  return `${escapeForTerminal(isType ? value : formatValue(value))}\n`;
}

/** Formats `value` as `terraform output -raw` does. A placeholder could be mistaken for the value, so none is printed. */
function formatRawValue(value: Value): string {
  if (value instanceof Marked) throw createRawOutputError("The result is sensitive, and --show-sensitive is not set");
  if (value instanceof Unknown) throw createRawOutputError("The result is unknown");
  const text = convert(value, stringType);
  if (typeof text === "string") return escapeForTerminal(text);
  throw createRawOutputError("--raw supports only a string, number or bool that is not null; --json prints any value");
}

export async function run(args: Arguments): Promise<number> {
  if (args.has("raw") && args.has("json")) throw new UsageError("Write either --raw or --json.");
  const limits = parseLimitOptions(args);
  const evaluate = await createStandaloneEvaluator(
    args,
    new DiskFileSystem(".", { root: getRootOption(args) }),
    limits,
  );
  const node = parseExpression(new SourceFile("<expression>", args.operand!), limits);
  const result = evaluate(node);
  resetEvaluationState(limits);
  const value = args.has("show-sensitive") ? unmarkDeep(result) : result;
  if (args.has("json")) writeOutput("stdout", `${formatJson(redactMarkedValues(value))}\n`);
  else writeOutput("stdout", args.has("raw") ? formatRawValue(value) : formatConsoleValue(node, value));
  return 0;
}
