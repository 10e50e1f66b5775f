import type { FunctionRegistry } from "../signatures/registry.js";
import type { Expression, TemplateFor, Variable } from "../syntax/ast.js";
import { getSpecialForm } from "../syntax/special-forms.js";
import { SPLAT_ITEM, splitBinaryChain, splitTraversal, type TraversalStep } from "../syntax/traversal.js";
import { getCost } from "./cost.js";

/** The properties of an expression that follow from its syntax. */
export interface ExpressionInfo {
  /** Maps each free variable to whether a reference rooted at it may be unknown or marked. */
  readonly freeVariables: Map<string, boolean>;
  /** Whether it calls a function that is impure or not built in. */
  isImpure: boolean;
  /** Whether it calls a function that may return an unknown or marked value for known, unmarked arguments. */
  createsUnknownOrMarked: boolean;
  hasOr: boolean;
  /** The maximum nesting depth of its conditionals. */
  conditionalDepth: number;
  /** The cost units of one evaluation, excluding the iterations of its loops. */
  readonly cost: number;
}

export interface AnalysisEnvironment {
  /** Whether a reference may be unknown or marked. Also called for variables that a `for` binds. */
  mayBeUnknownOrMarked?(root: Variable, steps: readonly TraversalStep[]): boolean;
  /** Whether functions such as `timestamp` return unknown values, as they do in a plan. */
  readonly isPlan?: boolean;
}

type ChildNode = Expression | TemplateFor | undefined;

export class ExpressionAnalyzer {
  readonly #cache = new WeakMap<object, ExpressionInfo>();

  constructor(
    private readonly environment: AnalysisEnvironment,
    private readonly builtIns: FunctionRegistry,
  ) {}

  analyze(node: Expression | TemplateFor): ExpressionInfo {
    let info = this.#cache.get(node);
    if (!info) {
      info = {
        freeVariables: new Map(),
        isImpure: false,
        createsUnknownOrMarked: false,
        hasOr: false,
        conditionalDepth: 0,
        cost: getCost(node),
      };
      this.#collectInfo(node, info);
      this.#cache.set(node, info);
    }
    return info;
  }

  #mergeChildren(
    info: ExpressionInfo,
    children: readonly ChildNode[],
    boundNames: readonly (string | undefined)[] = [],
  ): void {
    for (const child of children) {
      if (!child || child.kind === "literal" || child.kind === "number") continue;
      const childInfo = this.analyze(child);
      for (const [name, mayBeUnknownOrMarked] of childInfo.freeVariables) {
        if (!boundNames.includes(name))
          info.freeVariables.set(name, mayBeUnknownOrMarked || info.freeVariables.get(name) === true);
      }
      info.isImpure ||= childInfo.isImpure;
      info.createsUnknownOrMarked ||= childInfo.createsUnknownOrMarked;
      info.hasOr ||= childInfo.hasOr;
      info.conditionalDepth = Math.max(info.conditionalDepth, childInfo.conditionalDepth);
    }
  }

  #collectInfo(node: Expression | TemplateFor, info: ExpressionInfo): void {
    switch (node.kind) {
      case "splatItem":
        return void info.freeVariables.set(SPLAT_ITEM, false);
      case "variable":
      case "attribute":
      case "index": {
        const { base, steps } = splitTraversal(node);
        if (base.kind === "variable")
          info.freeVariables.set(base.name, this.environment.mayBeUnknownOrMarked?.(base, steps) ?? false);
        else this.#mergeChildren(info, [base]);
        return this.#mergeChildren(
          info,
          steps.map((step) => (step.kind === "index" ? step.key : undefined)),
        );
      }
      case "binary": {
        const { first, links } = splitBinaryChain(node, () => true);
        info.hasOr = links.some(({ operator }) => operator === "||");
        return this.#mergeChildren(info, [first, ...links.map(({ right }) => right)]);
      }
      case "call": {
        const signature = this.builtIns.get(node.name)?.definition.signature;
        info.isImpure = signature ? signature.impure !== undefined : !getSpecialForm(node);
        info.createsUnknownOrMarked =
          signature?.addsMarks === true || (signature?.impure === "unknown" && this.environment.isPlan === true);
        return this.#mergeChildren(info, node.arguments);
      }
      case "conditional":
        this.#mergeChildren(info, [node.condition, node.whenTrue, node.whenFalse]);
        info.conditionalDepth++;
        return;
      case "for":
      case "templateFor": {
        const body = node.kind === "for" ? [node.key, node.value, node.condition] : [node.body];
        this.#mergeChildren(info, [node.collection]);
        return this.#mergeChildren(info, body, [node.keyName, node.valueName]);
      }
      case "splat":
        this.#mergeChildren(info, [node.target]);
        return this.#mergeChildren(info, [node.each], [SPLAT_ITEM]);
      case "template":
        return this.#mergeChildren(info, node.parts);
      case "tuple":
        return this.#mergeChildren(info, node.items);
      case "object":
        return this.#mergeChildren(
          info,
          node.items.flatMap(({ key, value }) => [key, value]),
        );
      case "unary":
        return this.#mergeChildren(info, [node.operand]);
      case "parentheses":
        return this.#mergeChildren(info, [node.expression]);
    }
  }
}
