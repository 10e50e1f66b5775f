// The prologue and epilogue of the functions that the host calls, and the driver that lowers a unit.
import { attachLocation } from "../../../runtime/errors/attach-location.js";
import { enterCall, exitCall, resetEvaluationState } from "../../../runtime/support/evaluation-state.js";
import { defaultLimits, type Limits } from "../../../runtime/support/limit-options.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import { CompilationUnit } from "../../js/unit.js";
import { resolveBooleanOption } from "../../options/options.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import { emitLiteral } from "./operand.js";
import { enableInputTrust } from "./trusted-input.js";

const sourceLengths = new WeakMap<CompilationUnit, Map<string, number>>();

/** Records a source or data file, whose `length` adds to the budget of each call. Each `key` counts once. */
export function recordSourceLength(unit: CompilationUnit, key: string, length: number): void {
  const lengths = sourceLengths.get(unit) ?? new Map<string, number>();
  sourceLengths.set(unit, lengths.set(key, Math.max(length, lengths.get(key) ?? 0)));
}

/** Lengths are rounded down to a multiple of this, so that a small edit does not change the generated code. */
const SOURCE_LENGTH_UNIT = 10_000;

/** The total length of the files recorded for `unit`. */
export function getSourceLength(unit: CompilationUnit): number {
  const total = [...(sourceLengths.get(unit)?.values() ?? [])].reduce((sum, length) => sum + length, 0);
  return total - (total % SOURCE_LENGTH_UNIT);
}

/**
 * Returns the body of a function that the host calls. Each call has its own budget, which grows with the size of
 * `input`, and throws only `HclError`. An error with no location is reported at `span`, unless `prologue`, which runs
 * first, throws it.
 */
export function createEntryBody(
  unit: CompilationUnit,
  span: Span,
  input: b.JsExpression,
  statements: b.Statement[],
  prologue: b.Statement[] = [],
): b.Statement[] {
  recordSourceLength(unit, span.file.filename, span.file.text.length);
  const sourceLength = getSourceLength(unit);
  const isDefault = Object.entries(defaultLimits).every(([name, value]) => unit.limits[name as keyof Limits] === value);
  const args = [input];
  if (sourceLength > 0 || !isDefault) args.push(b.literal(sourceLength));
  if (!isDefault) args.push(unit.defineTopLevel("limits", "limits", () => emitLiteral(unit, { ...unit.limits })));

  const [outerState, error] = ["outerState", "error"].map(b.variable);
  const rethrow = b.withLocation(
    span,
    b.throwStatement(unit.callRuntime(attachLocation, error, unit.referenceLocation({ span }))),
  );
  const finalizer = b.block([b.expressionStatement(unit.callRuntime(exitCall, outerState))]);
  const main = b.tryStatement(statements, error, [rethrow]);
  const guarded = prologue.length > 0 ? { type: "TryStatement" as const, block: b.block([...prologue, main]) } : main;
  return [b.declare(outerState, unit.callRuntime(enterCall, ...args)), Object.assign(guarded, { finalizer })];
}

/**
 * Calls `lowerInto` with a new unit. If that unit observes the precision of counts, repeats it with one that tracks it.
 */
export function lowerUnit<Result>(
  { limits, builtIns, trustInput }: { limits: Limits; builtIns: FunctionRegistry; trustInput?: boolean },
  lowerInto: (unit: CompilationUnit) => Result,
): Result {
  resetEvaluationState(limits);
  const createUnit = (tracksCountPrecision: boolean): CompilationUnit => {
    const unit = new CompilationUnit(limits, tracksCountPrecision, builtIns);
    if (resolveBooleanOption("trustInput", trustInput)) enableInputTrust(unit);
    return unit;
  };
  const unit = createUnit(false);
  const result = lowerInto(unit);
  return unit.observesCountPrecision ? lowerInto(createUnit(true)) : result;
}
