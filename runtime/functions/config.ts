// The operations of configuration files. The compiler translates blocks to calls of the functions that these factories
// create, so their names and parameter names are what error messages quote.
import { INVALID_DYNAMIC_FOR_EACH_VALUE, UNKNOWN_VARIABLE } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { consumeBudget, createLimitError } from "../support/budget.js";
import { HclError, type DiagnosticKind } from "../support/error.js";
import { evaluationState } from "../support/evaluation-state.js";
import { quoteString } from "../support/message-format.js";
import { getOwnProperty, setOwnProperty } from "../support/records.js";
import { ConversionFailure, convert } from "../values/convert.js";
import { applyDefaults } from "../values/defaults.js";
import { describeValue } from "../values/describe.js";
import type { Type, Value } from "../values/model.js";
import { anyType, isMappingKind, isSequenceKind, stringType } from "../values/types.js";
import { getKind, getMarks, isNull, withMarks } from "../values/values.js";
import { withBody, type HclFunction, type Parameter } from "./core/define.js";
import { createTemplateFailure } from "./file/template.js";

const INCORRECT_ATTRIBUTE_VALUE_TYPE: DiagnosticKind = {
  code: "incorrect-attribute-value-type",
  summary: "Incorrect attribute value type",
};
const INVALID_DYNAMIC_BLOCK_LABEL: DiagnosticKind = {
  code: "invalid-dynamic-block-label",
  summary: "Invalid dynamic block label",
};

const createUncheckedParameter = (name: string): Parameter => ({
  name,
  type: anyType,
  nullable: true,
  unknown: "all",
  marks: "own",
});

/** Converts the argument `name` of `owner` to `type`. An optional argument that is null becomes `fallback`. */
export function createArgumentConverter(owner: string, name: string, type: Type, isRequired: boolean): HclFunction {
  const parameters = [name, "fallback"].map(createUncheckedParameter);
  return withBody({ name: owner, parameters, returns: anyType, nullable: true }, (value: Value, fallback: Value) => {
    if (isNull(value)) {
      if (!isRequired) return withMarks(fallback, getMarks(value));
      return new EvaluationFailure(INCORRECT_ATTRIBUTE_VALUE_TYPE, "a value is required; received null", 0);
    }
    const result = convert(applyDefaults(value, type), type);
    if (!(result instanceof ConversionFailure)) return result;
    return new EvaluationFailure(INCORRECT_ATTRIBUTE_VALUE_TYPE, result.reason, 0);
  });
}

/** Returns the `for_each` argument of the dynamic block `owner`, if it is a collection. */
export function createCollectionCheck(owner: string): HclFunction {
  const parameters = [createUncheckedParameter("for_each")];
  return withBody({ name: owner, parameters, returns: anyType }, (value: Value) => {
    const kind = getKind(value);
    if (!isNull(value) && (kind === "any" || isSequenceKind(kind) || isMappingKind(kind))) return value;
    const reason = `a collection is required; received ${describeValue(value)}`;
    return new EvaluationFailure(INVALID_DYNAMIC_FOR_EACH_VALUE, reason, 0);
  });
}

/** Converts a label of the dynamic block `owner` to a string. */
export function createLabelConverter(owner: string): HclFunction {
  const parameters = [createUncheckedParameter("labels")];
  return withBody({ name: owner, parameters, returns: stringType }, (value: Value) => {
    const label = convert(value, stringType);
    if (!(label instanceof ConversionFailure) && !isNull(label) && !getMarks(label)) return label;
    const reason = `a string that is not sensitive is required; received ${describeValue(value)}`;
    return new EvaluationFailure(INVALID_DYNAMIC_BLOCK_LABEL, reason, 0);
  });
}

/** Returns the failure for `count` blocks of `type`, if the bounds exclude it. A `maxItems` of 0 is no bound. */
export function checkBlockCount(
  type: string,
  count: number,
  minItems: number,
  maxItems: number,
): EvaluationFailure | undefined {
  if (count >= minItems && (count <= maxItems || maxItems === 0)) return undefined;
  const [kind, bound] =
    count < minItems
      ? [{ code: "insufficient-blocks", summary: `Insufficient ${type} blocks` }, `at least ${minItems}`]
      : [{ code: "too-many-blocks", summary: `Too many ${type} blocks` }, `at most ${maxItems}`];
  return new EvaluationFailure(kind, `The number of ${type} blocks must be ${bound}; received ${count}.`);
}

/** How the blocks of one type become a value. With "tree", they nest by label, and each leaf is a tuple of bodies. */
export type BlockLayout = "single" | "list" | "map" | "tree";

/** Nests `entries`, each of which is a block's labels followed by its body. */
function nestByLabels(type: string, entries: readonly Value[][], hasTupleLeaves: boolean): Value | EvaluationFailure {
  const root: Record<string, Value> = {};
  for (const entry of entries) {
    const labels = entry.slice(0, -1) as string[];
    let parent = root;
    for (const label of labels.slice(0, -1)) {
      if (!Object.hasOwn(parent, label)) setOwnProperty(parent, label, {});
      parent = parent[label] as Record<string, Value>;
    }
    const [label, body] = entry.slice(-2) as [string, Value];
    const leaf = getOwnProperty(parent, label) as Value[] | undefined;
    if (!leaf) setOwnProperty(parent, label, hasTupleLeaves ? [body] : body);
    else if (hasTupleLeaves) leaf.push(body);
    else {
      const kind = { code: "duplicate-block", summary: `Duplicate ${type} block` };
      return new EvaluationFailure(kind, `two blocks have the labels ${labels.map(quoteString).join(" ")}`);
    }
  }
  return root;
}

/**
 * Combines the blocks of `type`, some of which are dynamic. Each argument is a tuple of blocks: their bodies, or for
 * the "map" and "tree" layouts, tuples of the labels and the body.
 */
export function createBlockCollector(
  type: string,
  layout: BlockLayout,
  minItems: number,
  maxItems: number,
): HclFunction {
  const rest: Parameter = { name: "blocks", type: anyType, marks: "outer" };
  const name = `dynamic ${quoteString(type)}`;
  const signature = { name, parameters: [], rest, returns: anyType, nullable: layout === "single" };
  return withBody(signature, (groups: Value[][]) => {
    const blocks = groups.flat();
    consumeBudget(blocks.length);
    const failure = checkBlockCount(type, blocks.length, minItems, maxItems);
    if (failure) return new EvaluationFailure(failure.errorKind, failure.detail.replace(/^The/, "the"));
    if (layout === "single") return blocks[0] ?? null;
    return layout === "list" ? blocks : nestByLabels(type, blocks as Value[][], layout === "tree");
  });
}

/**
 * Defines the function of a `function` block. `evaluate` returns its result, or the error in it. Each call consumes
 * `cost`, and the `dataDepth` limit bounds its recursion. As in hashicorp/hcl, no argument may be null.
 */
export function defineUserFunction(
  name: string,
  parameterNames: readonly string[],
  restName: string | null,
  cost: number,
  evaluate: (...args: Value[]) => Value | HclError,
): HclFunction {
  const [rest, ...parameters] = [restName ?? "", ...parameterNames].map((name) => ({ name, type: anyType }));
  const signature = { name, parameters, rest: restName ? rest : undefined, returns: anyType, nullable: true };
  let depth = 0;
  let lastFailure: EvaluationFailure | undefined;
  return withBody(signature, (...args: Value[]) => {
    consumeBudget(cost);
    if (depth >= evaluationState.limits.dataDepth) throw createLimitError("dataDepth");
    depth++;
    try {
      const result = evaluate(...args);
      if (!(result instanceof HclError)) return result;
      // A recursion reports its innermost error once, instead of once per level.
      if (lastFailure && result.detail.endsWith(lastFailure.detail)) return lastFailure;
      return (lastFailure = createTemplateFailure(result));
    } finally {
      depth--;
    }
  });
}

/** The failure of a reference to `name`, which the scope lacks and which is an argument of the same file. */
export function createArgumentReferenceFailure(name: string): EvaluationFailure {
  const detail =
    `${quoteString(name)} is read from the scope, which does not have it: an argument cannot refer to another. ` +
    `To share the value, define it in a locals block and write local.${name}.`;
  return new EvaluationFailure(UNKNOWN_VARIABLE, detail);
}

/** Returns the scope of a file that refers to its variables without `var.`, whose values are properties of `scope`. */
export function withTopLevelVariables(scope: object): object {
  return { ...scope, var: scope };
}
