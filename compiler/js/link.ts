// Links a compilation unit: drops unreachable definitions, names variables, and simplifies the statements that remain.
import type { RuntimeExport } from "../signatures/runtime-exports.js";
import type * as ES from "estree";
import { walk } from "estree-walker";
import * as b from "./builders.js";
import type { CompilationUnit, Definition, LocationReference } from "./unit.js";

export interface LinkResult {
  readonly imports: readonly (RuntimeExport & { readonly local: string })[];
  /** In dependency order. */
  readonly definitions: readonly Definition[];
  readonly locations: readonly ES.VariableDeclaration[];
}

interface Usage {
  useCount: number;
  isAssigned: boolean;
  /** The number of loops and functions that enclose the declaration. */
  readonly repeatDepth: number;
  /** Replaces the latest use with an expression. Undefined if that use may run more often than the declaration. */
  replaceUse?: (expression: ES.Expression) => void;
}

const SCOPE_NODE_TYPES = new Set([
  "BlockStatement",
  "ForStatement",
  "ForInStatement",
  "FunctionDeclaration",
  "FunctionExpression",
  "ArrowFunctionExpression",
  "CatchClause",
  "LabeledStatement",
]);

const REPEATING_NODE_TYPES = new Set([
  "ForStatement",
  "ForInStatement",
  "FunctionExpression",
  "ArrowFunctionExpression",
]);

function replaceChild(parent: ES.Node, key: PropertyKey, index: number | null | undefined, child: ES.Node): void {
  if (typeof index === "number") (Reflect.get(parent, key) as ES.Node[])[index] = child;
  else Reflect.set(parent, key, child);
  if (parent.type === "Property") parent.shorthand = false;
}

/** Rewrites `const x = value; return x;` to `return value;`, and likewise a final `variable.property = x;`. */
function inlineLastUse(body: ES.Statement[], usage: ReadonlyMap<ES.Node, Usage>): void {
  const [declaration, last] = body.slice(-2);
  if (declaration?.type !== "VariableDeclaration" || !last) return;
  const [{ id, init }] = declaration.declarations;
  if (!init || usage.get(id)?.useCount !== 2) return;
  if (last.type === "ReturnStatement" && last.argument === id) body.splice(-2, 2, { ...last, argument: init });
  if (last.type !== "ExpressionStatement" || last.expression.type !== "AssignmentExpression") return;
  const { left, operator, right } = last.expression;
  const isProperty = left.type === "MemberExpression" && !left.computed && left.object.type === "Identifier";
  if (isProperty && operator === "=" && right === id)
    body.splice(-2, 2, { ...last, expression: { ...last.expression, right: init } });
}

/** Removes the extra block left by an error handler whose statements were inserted after lowering. */
function unwrapNestedBlock(statement: ES.Statement): ES.Statement {
  const isNested =
    statement.type === "BlockStatement" && statement.body.length === 1 && statement.body[0].type === "BlockStatement";
  return isNested ? statement.body[0] : statement;
}

/** Names the variables in `roots`, assigns location indexes, and collects the reachable imports and definitions. */
export function linkDefinitions(unit: CompilationUnit, roots: readonly Definition[]): LinkResult {
  const imports: (RuntimeExport & { local: string })[] = [];
  const usage = new Map<ES.Node, Usage>();
  const reachable = new Set(roots);
  const imported = new Set<ES.Node>();
  const { names } = unit;
  let repeatDepth = 0;

  const declareLocal = (name: ES.Node): void => {
    (name as b.Identifier).name = names.allocate((name as b.Identifier).name);
    usage.set(name, { useCount: 0, isAssigned: false, repeatDepth });
  };

  // `reachable` is also the work list: it grows during the iteration.
  for (const root of reachable) {
    if (root.type === "VariableDeclaration") root.kind = "const";
    walk(root, {
      enter(node, parent, key, index) {
        if (REPEATING_NODE_TYPES.has(node.type)) repeatDepth++;
        if (SCOPE_NODE_TYPES.has(node.type)) names.enterScope();
        switch (node.type) {
          case "Identifier": {
            const variableUsage = usage.get(node);
            if (variableUsage) {
              variableUsage.replaceUse =
                variableUsage.repeatDepth === repeatDepth
                  ? (child) => replaceChild(parent!, key!, index, child)
                  : undefined;
              return void variableUsage.useCount++;
            }
            const definition = unit.definitions.get(node as b.Identifier);
            const source = unit.imports.get(node as b.Identifier);
            if (source && imported.size < imported.add(node).size) imports.push({ ...source, local: node.name });
            if (definition) reachable.add(definition);
            return;
          }
          case "MemberExpression":
            if (!("request" in node)) return;
            node.property = b.literal(unit.locations.getRowIndex((node as LocationReference).request));
            return this.skip();
          case "VariableDeclaration":
            return node === root ? undefined : declareLocal(node.declarations[0].id);
          case "FunctionDeclaration":
          case "FunctionExpression":
          case "ArrowFunctionExpression":
            return node.params.forEach((param) => declareLocal(param));
          case "CatchClause":
            return declareLocal(node.param!);
          case "LabeledStatement":
            return declareLocal(node.label);
          case "AssignmentExpression":
          case "UpdateExpression": {
            const variableUsage = usage.get(node.type === "UpdateExpression" ? node.argument : node.left);
            if (variableUsage) variableUsage.isAssigned = true;
          }
        }
      },
      leave(node) {
        if (node.type === "Property") {
          const { key, value } = node;
          node.shorthand = key.type === "Identifier" && value.type === "Identifier" && key.name === value.name;
        } else if (node.type === "ForInStatement") {
          const declaration = node.left as ES.VariableDeclaration;
          if (!usage.get(declaration.declarations[0].id)!.isAssigned) declaration.kind = "const";
        } else if (node.type === "IfStatement") {
          node.consequent = unwrapNestedBlock(node.consequent);
        } else if (node.type === "BlockStatement") {
          node.body = node.body.filter((statement) => {
            if (statement.type !== "VariableDeclaration") return true;
            const [{ id, init }] = statement.declarations;
            const { useCount, isAssigned, replaceUse } = usage.get(id)!;
            if (useCount === 2 && !isAssigned && replaceUse && init && "isInvariant" in init) {
              replaceUse(init);
              return false;
            }
            if (init && !isAssigned) statement.kind = "const";
            // Retain an unused variable if its initializer may throw, as a validating call does.
            return useCount > 1 || (init !== null && init?.type !== "MemberExpression" && !b.isTrivial(init!));
          });
          inlineLastUse(node.body, usage);
        }
        if (REPEATING_NODE_TYPES.has(node.type)) repeatDepth--;
        if (SCOPE_NODE_TYPES.has(node.type)) names.leaveScope();
      },
    });
  }

  const definitions = [...unit.definitions.values()].filter(
    (definition) => reachable.has(definition) && !roots.includes(definition),
  );
  const locations = unit.locations.createDeclarations((runtimeFunction) => {
    const name = unit.importRuntime(runtimeFunction);
    imports.push({ ...unit.imports.get(name)!, local: name.name });
    return name;
  });
  return { imports, definitions, locations: locations.map((declaration) => ({ ...declaration, kind: "const" })) };
}
