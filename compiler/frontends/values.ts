// Compiles a `.tfvars` or `.tfvars.json` file to a constant.
import { toHostValue } from "../../runtime/host/output.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { isRecord, mapRecord } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import { emitLiteral } from "../codegen/core/operand.js";
import type { ValuesProgram } from "../codegen/programs.js";
import { requireConstantExpression } from "../config/settings.js";
import { DiagnosticList } from "../diagnostics/diagnostic-list.js";
import { createVariablesFileBlockError } from "../diagnostics/messages/sources.js";
import type { SourceFile } from "../diagnostics/source-file.js";
import { createCompileBudget } from "../evaluate/budget.js";
import { foldConstant } from "../evaluate/fold-constant.js";
import * as b from "../js/builders.js";
import { CompilationUnit } from "../js/unit.js";
import type { Argument, Expression } from "../syntax/ast.js";
import { parseBody } from "../syntax/index.js";
import { parseJsonArguments } from "../syntax/json/expressions.js";
import { MAX_STATIC_TYPE_SIZE } from "../syntax/large-literal.js";
import { createSyntheticNode, getHeaderSpan } from "../syntax/synthetic-nodes.js";
import {
  createAnyType,
  createObjectType,
  createTupleType,
  inferValueType,
  type StaticType,
} from "../types/static-type.js";
import { runWithErrorChecks } from "./independent-errors.js";
import { getUncommentedSpans } from "./retained-spans.js";

/** Returns the object constructor that has an attribute for each of `definitions`. */
function createObjectNode(file: SourceFile, definitions: readonly Argument[]): Expression {
  const items = definitions.map((argument) => ({
    key: createSyntheticNode(argument, { kind: "literal", value: argument.name }),
    value: argument.value,
  }));
  return createSyntheticNode({ file, start: 0, end: file.text.length }, { kind: "object", items });
}

/** Returns the arguments of a variables file. Throws if it has a block, a reference or a function call. */
export function parseVariablesFile(file: SourceFile, limits: Limits): readonly Argument[] {
  if (file.filename.endsWith(".json")) return parseJsonArguments(file, limits);
  const body = parseBody(file, limits);
  const checkSyntax = (): void => {
    const errors = new DiagnosticList();
    for (const block of body.blocks) errors.add(createVariablesFileBlockError(getHeaderSpan(block), block.type));
    for (const { value } of body.arguments) errors.recover(() => requireConstantExpression(value));
    errors.throwIfErrors();
  };
  runWithErrorChecks(checkSyntax, [
    () => foldConstant(createObjectNode(file, body.arguments), createCompileBudget(limits)),
  ]);
  return body.arguments;
}

/**
 * Returns the static type of `value`. An element larger than `MAX_STATIC_TYPE_SIZE` is untyped, to keep the `.d.ts`
 * small.
 */
function inferBoundedType(value: Value): StaticType {
  if (!Array.isArray(value) && !isRecord<Value>(value)) return inferValueType(value);
  const staticType = Array.isArray(value)
    ? createTupleType(value.map(inferBoundedType))
    : createObjectType(mapRecord(value, inferBoundedType));
  return staticType.size <= MAX_STATIC_TYPE_SIZE ? staticType : createAnyType(staticType.valueFlags, undefined, false);
}

export function createValuesProgram(file: SourceFile, limits: Limits): ValuesProgram {
  const definitions = parseVariablesFile(file, limits);
  const node = createObjectNode(file, definitions);
  // A value may contain a `for`. It is evaluated now, so that the generated module is only data.
  const unit = new CompilationUnit(limits);
  const constants = foldConstant(node, unit);
  const values = toHostValue(constants) as Value;
  const name = unit.defineTopLevel(file, "values", () => b.withLocation(node, emitLiteral(unit, values)));
  return {
    kind: "values",
    unit,
    exports: new Map([["default", name]]),
    files: [file],
    getRetainedSpans: () => [{ file, start: 0, end: 0 }, ...definitions.flatMap(getUncommentedSpans)],
    result: inferBoundedType(constants),
  };
}
