// Replaces each maximal static subexpression that reads a file with its value, so that build output contains the
// parts of a file that are used and not the file. Lowering folds only small values, and neither loops nor marks.
import type { Limits } from "../../../runtime/support/limit-options.js";
import { isRecord } from "../../../runtime/support/records.js";
import type { Value } from "../../../runtime/values/model.js";
import { getMarks } from "../../../runtime/values/values.js";
import { getContentFlags, MARKS } from "../../../runtime/values/walk.js";
import type { ExternalResources } from "../../codegen/core/external-resources.js";
import { estimateLiteralSize, isSmallConstant } from "../../codegen/core/operation.js";
import { callsWithFoldedReference } from "../../codegen/external/templates/folded-references.js";
import { createSensitiveFileError } from "../../diagnostics/messages/sources.js";
import { isPathCovered } from "../../files/include.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { Call, Expression } from "../../syntax/ast.js";
import { listDescendants } from "../../syntax/references.js";
import { getSpecialForm } from "../../syntax/special-forms.js";
import { createSyntheticNode } from "../../syntax/synthetic-nodes.js";
import { isBareTraversal, splitTraversal } from "../../syntax/traversal.js";
import {
  analyzeExpression,
  getCallTraits,
  getOperands,
  isFileRead,
  type BindingResolver,
  type NodeInfo,
  type SyntaxTree,
} from "./analysis.js";
import { StaticEvaluator } from "./evaluator.js";

const createCall = (argument: Expression, name: string): Expression =>
  createSyntheticNode(argument, { kind: "call", name, arguments: [argument], expandsLast: false });

/**
 * Turns `node` into an expression for `value`. A parsed literal is a string, bool or null without marks, and analyses
 * rely on that, so the literal is wrapped in calls that are the identity on `value` and show whether it has marks.
 */
export function replaceWithValue(node: Expression, value: Value): void {
  let expression: Expression = createSyntheticNode(node, { kind: "literal", value: value as string });
  const isMarked = getContentFlags(value) & MARKS;
  expression = createCall(expression, isMarked ? "sensitive" : "try");
  if (isMarked && !getMarks(value)) expression = createCall(expression, "nonsensitive");
  Object.assign(node, { kind: "parentheses", expression });
}

/** Returns the operands of `node` whose syntax is significant, and which therefore cannot be replaced. */
function getFixedOperands(node: SyntaxTree): readonly SyntaxTree[] {
  if (node.kind === "object")
    return node.items.map(({ key }) => key).filter((key) => splitTraversal(key).steps.length > 0);
  return node.kind === "templateFor" ? [node.body] : [];
}

export class FileReadFolder {
  readonly evaluator: StaticEvaluator;
  readonly #globs: readonly string[];

  constructor(
    private readonly builtIns: FunctionRegistry,
    externalResources: ExternalResources,
    limits: Limits,
  ) {
    this.evaluator = new StaticEvaluator(builtIns, externalResources, limits);
    this.#globs = externalResources.files!.embedding.globs;
  }

  /** Returns a path that one of `reads` has read and that no `include` glob covers. */
  findExcludedPath(reads: Iterable<Call>): string | undefined {
    const paths = [...reads].flatMap((call) => [...(this.evaluator.pathsByCall.get(call) ?? [])]);
    return paths.find((path) => !isPathCovered(this.#globs, path));
  }

  #requireIncluded(node: Expression, reads: Iterable<Call>): void {
    const path = this.findExcludedPath(reads);
    if (path !== undefined) throw createSensitiveFileError(node, path);
  }

  /** Removes the static arguments of a `try` call that fail, and those after one that succeeds. */
  #pruneAttempts(node: Call, infos: ReadonlyMap<SyntaxTree, NodeInfo>, resolve: BindingResolver): void {
    const attempts: Expression[] = [];
    for (const argument of node.arguments) {
      const isDecidable = argument !== node.arguments.at(-1) && infos.get(argument)!.dependencies.size === 0;
      const succeeds = isDecidable ? this.evaluator.evaluate(createCall(argument, "can"), resolve) : undefined;
      if (succeeds !== false) attempts.push(argument);
      if (succeeds === true) break;
    }
    Object.assign(node, { arguments: attempts });
  }

  /** Reduces the static object of a `lookup` call to the attribute that its static key names. */
  #pruneLookupObject(node: Call, infos: Map<SyntaxTree, NodeInfo>, resolve: BindingResolver): void {
    const [object, key] = node.arguments;
    if (!key || [object, key].some((operand) => infos.get(operand)!.dependencies.size > 0)) return;
    const [attributes, name] = [object, key].map((operand) => this.evaluator.evaluate(operand, resolve));
    if (!isRecord<Value>(attributes) || typeof name !== "string" || getContentFlags(attributes) & MARKS) return;
    replaceWithValue(object, Object.hasOwn(attributes, name) ? { [name]: attributes[name] } : {});
    infos.set(object, { ...infos.get(object)!, readsFile: false });
  }

  /** Folds `expression` in place. Throws if sensitive data remains from a file that is not included. */
  fold(expression: Expression, resolve: BindingResolver): void {
    const infos = analyzeExpression(this.builtIns, expression, resolve);
    const pending = [
      { node: expression as SyntaxTree, isReplaceable: true, isSensitive: false, isInStaticAccess: false },
    ];
    for (const { node, isReplaceable, isSensitive, isInStaticAccess } of pending) {
      const info = infos.get(node)!;
      if (!info.readsFile) continue;
      if (isReplaceable && node.kind !== "templateFor" && info.dependencies.size === 0) {
        const value = info.binding ? info.binding.value : this.evaluator.evaluate(node, resolve);
        // A value that is far larger than its files, such as their cross product, is computed at run time.
        if (
          value !== undefined &&
          (isSmallConstant(value) || estimateLiteralSize(value) <= this.evaluator.readLength)
        ) {
          if (isSensitive) this.#requireIncluded(node, info.exposedReads);
          else if (getContentFlags(value) & MARKS) this.#requireIncluded(node, info.sensitiveReads);
          const isShared = splitTraversal(node).steps.some((step) => infos.get(step)!.binding?.isExported);
          // A name is inlined only into a static access that failed, which lowering then reduces to its error.
          if ((!info.binding || isInStaticAccess) && !isShared) replaceWithValue(node, value);
          continue;
        }
      }
      const traits = getCallTraits(this.builtIns, node);
      if (node.kind === "call" && getSpecialForm(node) === "try" && !node.expandsLast)
        this.#pruneAttempts(node, infos, resolve);
      if (
        node.kind === "call" &&
        traits.templateSource === "string" &&
        node.arguments.slice(0, 1).some(isBareTraversal)
      )
        callsWithFoldedReference.add(node);
      if (node.kind === "call" && traits.readsEntryByKey && !node.expandsLast && !isSensitive)
        this.#pruneLookupObject(node, infos, resolve);
      const fixedOperands = new Set(getFixedOperands(node));
      const marksOperands = isSensitive || traits.sensitiveMark === "add";
      for (const operand of getOperands(node)) {
        const isMarkedCollection =
          "collection" in node && operand === node.collection && this.#marksElements(node, infos);
        pending.push({
          node: operand,
          isReplaceable: !fixedOperands.has(operand),
          isSensitive: marksOperands || isMarkedCollection,
          isInStaticAccess: info.dependencies.size === 0 && (node.kind === "attribute" || node.kind === "index"),
        });
      }
    }
  }

  #marksElements(loop: SyntaxTree, infos: ReadonlyMap<SyntaxTree, NodeInfo>): boolean {
    return getOperands(loop).some((operand) => infos.get(operand)!.marksLoopVariable);
  }
}

/**
 * Folds the file reads in `expression`, in place, unless the program runs in this process and is never printed.
 * Returns the length of the contents that were read, which adds to the budget of each call.
 */
export function foldFileReads(
  builtIns: FunctionRegistry,
  expression: Expression,
  externalResources: ExternalResources,
  limits: Limits,
  resolve: BindingResolver = () => undefined,
): number {
  if (
    externalResources.inProcess ||
    !externalResources.files ||
    !listDescendants(expression).some((node) => isFileRead(builtIns, node))
  )
    return 0;
  const folder = new FileReadFolder(builtIns, externalResources, limits);
  folder.fold(expression, resolve);
  return folder.evaluator.readLength;
}
