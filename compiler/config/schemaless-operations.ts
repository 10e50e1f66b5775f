// An argument of a resource with no schema reads back as it was written, although the provider may convert it. This
// rewrites the operations that would observe the conversion, so that they are unknown where it matters:
//
//   acme_rule.a.port == "443"    →    compareArgument(acme_rule.a.port, "443")
//   join(",", acme_rule.a.zones) →    join(",", requireStableOrder(acme_rule.a.zones))
import { compareArgument, requireStableOrder } from "../../runtime/module/schemaless-functions.js";
import type { Binary, Call, Expression, TemplateFor } from "../syntax/ast.js";
import { findReferences, getChildNodes, listDescendants } from "../syntax/references.js";
import { createSyntheticNode } from "../syntax/synthetic-nodes.js";
import { stripCoreNamespace } from "../syntax/traversal.js";
import { listModuleExpressions, resolveResourcePath, splitNames } from "./attribute-reads.js";
import type { Local, Module, Resource } from "./model.js";
import { isTerraformData } from "./terraform-data.js";

/** The functions that accept a set and expose its order. */
const ORDER_OBSERVERS = new Set(
  "chunklist compact distinct flatten formatlist join jsonencode reverse tolist yamlencode zipmap".split(" "),
);
/** The functions that return one of their arguments, or a child of one, unconverted. */
const SELECTORS = new Set("coalesce element lookup nonsensitive one sensitive try".split(" "));
/** Bounds the recursion through a chain of locals, which may still be cyclic here. */
const MAX_DEPTH = 64;

const isSchemaless = (resource: Resource): boolean => !resource.provider.schema && !isTerraformData(resource);

/** What an expression may evaluate to: instances, a sequence or mapping of arguments, or an argument or its child. */
type Origin = "instances" | "arguments" | "argument" | undefined;

const ORIGIN_PRECEDENCE: readonly Origin[] = ["argument", "arguments", "instances"];

class OriginAnalyzer {
  readonly #localOrigins = new Map<Local, Origin>();
  /** By the root node of each reference to a `for` variable, the collection that the variable iterates. */
  readonly #collections = new Map<Expression, Expression>();

  constructor(private readonly module: Module) {}

  /** Call it for outer loops first. */
  addLoop(loop: Extract<Expression | TemplateFor, { collection: Expression }>): void {
    for (const child of getChildNodes(loop).slice(1)) {
      for (const { root } of findReferences(child as Expression))
        if (root.name === loop.valueName) this.#collections.set(root, loop.collection);
    }
  }

  getOrigin(node: Expression, self: Resource | undefined, depth = 0): Origin {
    if (depth > MAX_DEPTH) return undefined;
    const getAnyOrigin = (nodes: readonly Expression[]): Origin => {
      const origins = nodes.map((child) => this.getOrigin(child, self, depth + 1));
      return ORIGIN_PRECEDENCE.find((origin) => origins.includes(origin));
    };
    if (node.kind === "parentheses") return getAnyOrigin([node.expression]);
    if (node.kind === "conditional") return getAnyOrigin([node.whenTrue, node.whenFalse]);
    if (node.kind === "call")
      return SELECTORS.has(stripCoreNamespace(node.name)) ? getAnyOrigin(node.arguments) : undefined;
    if (node.kind !== "variable" && node.kind !== "attribute" && node.kind !== "index" && node.kind !== "splat")
      return undefined;

    const { root, names } = splitNames(node);
    const collection = this.#collections.get(root);
    const local = root.kind === "variable" && root.name === "local" ? this.module.locals.get(names[0]!) : undefined;
    const path = root.kind === "variable" ? resolveResourcePath(this.module, root.name, names, self) : undefined;
    let origin: Origin;
    let steps = names;
    if (collection) [origin, steps] = [getAnyOrigin([collection]), [undefined, ...names]];
    else if (local) [origin, steps] = [this.#getLocalOrigin(local, depth), names.slice(1)];
    else if (path) [origin, steps] = [isSchemaless(path.resource) ? "instances" : undefined, path.names];
    else if (root.kind !== "variable") origin = getAnyOrigin([root]);
    if (!origin || steps.length === 0) return origin;
    if (origin !== "instances") return "argument";
    if (steps.every((name) => name === undefined)) return "instances";
    return node.kind === "splat" && steps[0] === undefined ? "arguments" : "argument";
  }

  #getLocalOrigin(local: Local, depth: number): Origin {
    if (!this.#localOrigins.has(local)) {
      this.#localOrigins.set(local, undefined);
      this.#localOrigins.set(local, this.getOrigin(local.value, undefined, depth + 1));
    }
    return this.#localOrigins.get(local);
  }
}

function createCall(span: Expression, { signature }: { signature: { name: string } }, ...args: Expression[]): Call {
  return createSyntheticNode(span, { kind: "call", name: signature.name, arguments: args, expandsLast: false });
}

function createComparison(node: Binary, argument: Expression, other: Expression): Partial<Expression> {
  const call = createCall(node, compareArgument, argument, other);
  return node.operator === "=="
    ? { kind: "parentheses", expression: call }
    : { kind: "unary", operator: "!", operand: call };
}

/** Rewrites the expressions of `module` in place. It follows values through locals and loops, but not out of the module. */
export function guardSchemalessOperations(module: Module): void {
  if (!module.resources.values().some(isSchemaless)) return;
  const analyzer = new OriginAnalyzer(module);
  const rewrites: [node: object, fields: object][] = [];
  for (const { expression, self } of listModuleExpressions(module)) {
    const isArgument = (node: Expression): boolean => analyzer.getOrigin(node, self) === "argument";
    const guardOrder = (node: Expression): Expression =>
      isArgument(node) ? createCall(node, requireStableOrder, node) : node;
    for (const node of listDescendants(expression)) {
      if (node.kind === "for" || node.kind === "templateFor") {
        analyzer.addLoop(node);
        if (node.kind === "templateFor" || !node.key)
          rewrites.push([node, { collection: guardOrder(node.collection) }]);
      } else if (node.kind === "call" && ORDER_OBSERVERS.has(stripCoreNamespace(node.name))) {
        rewrites.push([node, { arguments: node.arguments.map(guardOrder) }]);
      } else if (node.kind === "binary" && (node.operator === "==" || node.operator === "!=")) {
        if (isArgument(node.left)) rewrites.push([node, createComparison(node, node.left, node.right)]);
        else if (isArgument(node.right)) rewrites.push([node, createComparison(node, node.right, node.left)]);
      }
    }
  }
  for (const [node, fields] of rewrites) Object.assign(node, fields);
}
