// Determines which subexpressions are fixed at compile time, and which file reads flow into their values.
import type { Value } from "../../../runtime/values/model.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { FunctionTraits } from "../../signatures/traits.js";
import type { Call, Expression, TemplateFor } from "../../syntax/ast.js";
import { findReferences, getChildNodes, listDescendants, type Reference } from "../../syntax/references.js";
import { getSpecialForm, hasTypeArgument } from "../../syntax/special-forms.js";
import { SPLAT_ITEM } from "../../syntax/traversal.js";

export type SyntaxTree = Expression | TemplateFor;

export interface FileFlow {
  /** Whether the value depends on the contents of a file. */
  readonly readsFile: boolean;
  /** The calls whose file contents the value may reveal. */
  readonly exposedReads: ReadonlySet<Call>;
  /** The subset of `exposedReads` that passed through `sensitive`. */
  readonly sensitiveReads: ReadonlySet<Call>;
}

/** A named value that is fixed at compile time. */
export interface Binding extends FileFlow {
  readonly value: Value;
  /** Set if the output contains the entire value regardless of its readers. */
  readonly isExported?: boolean;
}

/** Returns the binding of `reference`, if it has one, and the prefix of the reference that names it. */
export type BindingResolver = (reference: Reference) => { binding: Binding; node: Expression } | undefined;

export interface NodeInfo extends FileFlow {
  /** The loop variables that the node reads, and `RUN_TIME` if it depends on input. Empty if the node is static. */
  readonly dependencies: ReadonlySet<string>;
  /** Whether the node marks a loop variable as sensitive, and so the elements of the loop's collection. */
  readonly marksLoopVariable?: boolean;
  /** Set on the prefix of a reference that names a binding. */
  readonly binding?: Binding;
}

const RUN_TIME = "<run time>";
const EMPTY: ReadonlySet<never> = new Set();
const NO_FLOW: FileFlow = { readsFile: false, exposedReads: EMPTY, sensitiveReads: EMPTY };
const COMPARISON_OPERATOR = /[=<>]/;

export const createConstantBinding = (value: Value): Binding => ({ ...NO_FLOW, value });

/** Returns the traits of the built-in function that `node` calls, and none for any other node. */
export const getCallTraits = (builtIns: FunctionRegistry, node: SyntaxTree): FunctionTraits =>
  (node.kind === "call" && builtIns.get(node.name)?.rule) || {};

export const isFileRead = (builtIns: FunctionRegistry, node: SyntaxTree): boolean =>
  getCallTraits(builtIns, node).returnsFileContents === true;

/** Tests whether `node` calls an impure function or a host function. A template is tested when it is read. */
export function isImpureCall(builtIns: FunctionRegistry, node: SyntaxTree): boolean {
  if (node.kind !== "call" || getSpecialForm(node) || getCallTraits(builtIns, node).templateSource === "file")
    return false;
  const signature = builtIns.get(node.name)?.definition.signature;
  return !signature || signature.impure !== undefined;
}

/** The operands of `node`. The second argument of `convert` is a type. */
export const getOperands = (node: SyntaxTree): readonly SyntaxTree[] =>
  node.kind === "call" && hasTypeArgument(node) ? node.arguments.toSpliced(1, 1) : getChildNodes(node);

function unionSets<Element>(sets: readonly ReadonlySet<Element>[]): ReadonlySet<Element> {
  const nonEmptySets = sets.filter(({ size }) => size > 0);
  return nonEmptySets.length > 1 ? new Set(nonEmptySets.flatMap((set) => [...set])) : (nonEmptySets[0] ?? EMPTY);
}

function combineOperands(builtIns: FunctionRegistry, node: SyntaxTree, operands: readonly NodeInfo[]): NodeInfo {
  const info = {
    dependencies: unionSets(operands.map(({ dependencies }) => dependencies)),
    readsFile: operands.some(({ readsFile }) => readsFile),
    exposedReads: unionSets(operands.map(({ exposedReads }) => exposedReads)),
    sensitiveReads: unionSets(operands.map(({ sensitiveReads }) => sensitiveReads)),
    marksLoopVariable: operands.some(({ marksLoopVariable }) => marksLoopVariable),
  };
  const digest = { ...NO_FLOW, dependencies: info.dependencies, readsFile: info.readsFile };
  switch (node.kind) {
    case "variable":
      return { ...info, dependencies: new Set([node.name]) };
    case "splatItem":
      return { ...info, dependencies: new Set([SPLAT_ITEM]) };
    case "binary":
      return COMPARISON_OPERATOR.test(node.operator) ? digest : info;
    case "splat":
    case "for":
    case "templateFor": {
      const [collection, ...body] = operands;
      const boundNames = new Set(node.kind === "splat" ? [SPLAT_ITEM] : [node.keyName, node.valueName]);
      const bodyDependencies = unionSets(body.map(({ dependencies }) => dependencies)).difference(boundNames);
      const dependencies = unionSets([collection.dependencies, bodyDependencies]);
      const sensitiveReads = unionSets([info.sensitiveReads, info.marksLoopVariable ? collection.exposedReads : EMPTY]);
      const marksLoopVariable = info.marksLoopVariable && dependencies.size > 0;
      return { ...info, dependencies, sensitiveReads, marksLoopVariable };
    }
    case "call": {
      const { sensitiveMark, hidesArguments } = getCallTraits(builtIns, node);
      if (isImpureCall(builtIns, node)) return { ...info, dependencies: new Set([RUN_TIME]) };
      if (isFileRead(builtIns, node))
        return { ...info, readsFile: true, exposedReads: info.exposedReads.union(new Set([node])) };
      if (sensitiveMark === "remove") return { ...info, sensitiveReads: EMPTY, marksLoopVariable: false };
      if (sensitiveMark !== "add") return hidesArguments || getSpecialForm(node) === "can" ? digest : info;
      const marksLoopVariable = [...info.dependencies].some((dependency) => dependency !== RUN_TIME);
      return { ...info, sensitiveReads: info.exposedReads, marksLoopVariable };
    }
    default:
      return info;
  }
}

/** Returns the `NodeInfo` of every node in `expression`. */
export function analyzeExpression(
  builtIns: FunctionRegistry,
  expression: Expression,
  resolve: BindingResolver,
): Map<SyntaxTree, NodeInfo> {
  const infos = new Map<SyntaxTree, NodeInfo>();
  for (const reference of findReferences(expression)) {
    infos.set(reference.root, { ...NO_FLOW, dependencies: new Set([RUN_TIME]) });
    const { binding, node } = resolve(reference) ?? {};
    if (binding) infos.set(node!, { ...binding, binding, dependencies: EMPTY });
  }
  for (const node of listDescendants(expression).reverse()) {
    if (infos.has(node)) continue;
    const operands = getOperands(node).map((operand) => infos.get(operand)!);
    infos.set(node, combineOperands(builtIns, node, operands));
  }
  return infos;
}
