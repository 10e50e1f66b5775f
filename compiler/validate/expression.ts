// Terraform evaluates everything twice, first with each variable unknown but of its declared type, and an error in
// either pass counts. This validation pass needs no input, so the evaluator runs it at compile time.
import type { EvaluationFailure } from "../../runtime/errors/failure.js";
import {
  defineFunction,
  withBody,
  type HclFunction,
  type Parameter,
  type Signature,
} from "../../runtime/functions/core/define.js";
import { invokeFunction } from "../../runtime/functions/core/invoke.js";
import { HclError } from "../../runtime/support/error.js";
import { evaluationState } from "../../runtime/support/evaluation-state.js";
import { resolveConstraint } from "../../runtime/values/convert.js";
import { Unknown, type Type, type Value } from "../../runtime/values/model.js";
import { anyType, schemaAttributeType } from "../../runtime/values/types.js";
import { DYNAMIC, NOT_NULL, SENSITIVE, unmark, withMarks } from "../../runtime/values/values.js";
import { runWithBudget, type CompileBudget } from "../evaluate/budget.js";
import {
  evaluateExpression,
  unwrapResult,
  type EvaluationEnvironment,
  type EvaluationResult,
} from "../evaluate/index.js";
import type { TypedVariable } from "../evaluate/typed-variable.js";
import { createUnknownFunctionFailure } from "../signatures/lookup.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import type { FunctionTraits } from "../signatures/traits.js";
import type { Call, Expression } from "../syntax/ast.js";
import { isBareTraversal } from "../syntax/traversal.js";
import { ExpressionAnalyzer } from "../types/expression-info.js";

/** Returns the value of a reference such as `local.x` in this pass, or undefined if it is opaque. */
export type Lookup = (root: string, name: string) => Value | undefined;

/** Throws all the errors of `node`. Returns its value, or undefined if evaluating it exceeds a limit. */
export type Validator = (node: Expression, lookup?: Lookup) => Value | undefined;

/** Returns the failure of the function `functionName` for the file at `path`, if it cannot read that file. */
type FileCheck = (functionName: string, path: string) => EvaluationFailure | undefined;

/** A value whose type Terraform knows and the compiler does not. No use of it is an error. */
const OPAQUE = new Unknown(schemaAttributeType);

const UNCHECKED_PARAMETER = { name: "value", type: anyType, nullable: true, unknown: "all", marks: "own" } as const;
const OPAQUE_FUNCTION = defineFunction(
  { name: "", parameters: [], rest: UNCHECKED_PARAMETER, returns: anyType },
  () => OPAQUE,
);

/** The share of the `work` limit that the pass may use. A step is slower in the evaluator than in generated code. */
const BUDGET_FRACTION = 1 / 20;

/** The budget that an expression still gets after earlier ones have used up that of the pass. */
const MIN_WORK_PER_CHARACTER = 100;

/** The work used by the pass per compilation. All of its expressions share one allowance. */
const usedWork = new WeakMap<CompileBudget, number>();

/**
 * Returns the marked unknown that stands for a sensitive variable in this pass, or undefined for any other variable.
 */
export function createMarkedVariable({ declaration, type }: TypedVariable): Value | undefined {
  return declaration.sensitive ? withMarks(new Unknown(resolveConstraint(undefined, type)), SENSITIVE) : undefined;
}

/** Returns a function that checks its arguments against `signature`, and returns an unknown of its result type. */
function createUnknownStub(signature: Signature): HclFunction {
  return withBody(signature, () => new Unknown(signature.returns as Type, NOT_NULL));
}

/** Stands in for a function that reads files or renders a template. It has a type only while its source is unknown. */
function createExternalStub(
  call: Call,
  signature: Signature,
  rule: FunctionTraits,
  checkFile?: FileCheck,
): HclFunction {
  const parameters = signature.parameters.map(({ name }): Parameter => ({ ...UNCHECKED_PARAMETER, name }));
  return withBody({ name: signature.name, parameters, returns: anyType }, (...args: Value[]) => {
    if (typeof args[0] === "string") return checkFile?.(signature.name, args[0]) ?? OPAQUE;
    const source = unmark(args[0]);
    if (!(source instanceof Unknown) || source.type === schemaAttributeType) return OPAQUE;
    if (rule.templateSource === "string" && !isBareTraversal(call.arguments[0])) return OPAQUE;
    return invokeFunction(createUnknownStub(signature), args);
  });
}

/** Returns undefined if a limit is exceeded: generated code reports that if evaluation reaches `node`. */
function evaluateWithinBudget(
  node: Expression,
  environment: EvaluationEnvironment,
  budget: CompileBudget,
): EvaluationResult | undefined {
  const previousWork = usedWork.get(budget) ?? 0;
  const maxWork = Math.max(
    Math.floor(budget.limits.work * BUDGET_FRACTION) - previousWork,
    MIN_WORK_PER_CHARACTER * (node.end - node.start),
  );
  return runWithBudget(budget, maxWork, () => {
    const { remainingBudget } = evaluationState;
    try {
      return evaluateExpression(node, environment);
    } catch (error) {
      if (error instanceof HclError) return undefined;
      throw error;
    } finally {
      usedWork.set(budget, previousWork + remainingBudget - Math.max(0, evaluationState.remainingBudget));
    }
  });
}

/**
 * Each root in `types` is an unknown of its type, and any other root is opaque. A call of a function that is not built
 * in is an error unless `isExternalFunction` accepts its name.
 */
export function createValidator(
  types: ReadonlyMap<string, Type>,
  budget: CompileBudget & { readonly builtIns: FunctionRegistry },
  isExternalFunction: (name: string) => boolean = () => true,
  checkFile?: FileCheck,
): Validator {
  const roots = new Map<string, Value>([["var", DYNAMIC]]);
  for (const [name, type] of types) roots.set(name, new Unknown(resolveConstraint(undefined, type)));
  const getFunction = (call: Call): HclFunction | EvaluationFailure => {
    const builtIn = budget.builtIns.get(call.name);
    if (!builtIn) return isExternalFunction(call.name) ? OPAQUE_FUNCTION : createUnknownFunctionFailure(call);
    const { definition, rule } = builtIn;
    if (rule.usesExternalResources) return createExternalStub(call, definition.signature, rule, checkFile);
    return definition.signature.impure ? createUnknownStub(definition.signature) : definition;
  };
  return (node, lookup) => {
    const resolve: EvaluationEnvironment["resolve"] = ({ name }, [step]) => {
      const value = step?.kind === "attribute" ? lookup?.(name, step.name) : undefined;
      return value === undefined
        ? { value: roots.get(name) ?? OPAQUE, consumedStepCount: 0 }
        : { value, consumedStepCount: 1 };
    };
    const result = evaluateWithinBudget(node, { resolve, getFunction }, budget);
    return result && unwrapResult(result);
  };
}

/** Runs the validation pass on `node`, and throws all of its errors. `types` has the type of `var`. */
export function validateExpression(
  node: Expression,
  types: ReadonlyMap<string, Type>,
  budget: CompileBudget & { readonly builtIns: FunctionRegistry },
  lookup?: Lookup,
): void {
  // An expression with no references and no impure calls has the same result in both passes.
  const { freeVariables, isImpure } = new ExpressionAnalyzer({}, budget.builtIns).analyze(node);
  if (freeVariables.size === 0 && !isImpure) return;
  // Terraform has no typed roots but `var`, so the others must not make this pass stricter.
  createValidator(new Map([["var", types.get("var") ?? anyType]]), budget)(node, lookup);
}
