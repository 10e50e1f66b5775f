// Assembles the entry points of a compiled Terraform module around its node table.
import * as moduleRuntime from "../../../runtime/module/index.js";
import { getSourceFiles } from "../../config/graph.js";
import type { GraphNode, ModuleConfigNode } from "../../config/index.js";
import { SourceFile, type Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import type { Context } from "../core/context.js";
import { createEntryBody, recordSourceLength } from "../core/entry-point.js";
import { emitHostConversion } from "../core/host-conversion.js";
import { GraphEmitter, type GraphOptions } from "./graph-emitter.js";
import type { ModuleProgram } from "./model.js";
import { readSlot } from "./symbols.js";

/** Returns the `outputs` and `locals` properties of the result. */
function emitResultProperties(
  emitter: GraphEmitter,
  context: Context,
  rootInstance: b.Identifier,
): [string, b.JsExpression][] {
  const { moduleInterface, root } = emitter;
  const emitObject = (prefix: string, names: Iterable<string>): b.JsExpression =>
    b.object(
      Array.from(names, (name) => [
        name,
        emitHostConversion(context, readSlot(context.unit, rootInstance, root.slots.get(prefix + name)!)).expression,
      ]),
    );
  const outputs = moduleInterface.outputs.map(({ declaration }) => declaration.name);
  return [
    ["outputs", emitObject("output.", outputs)],
    ["locals", emitObject("local.", moduleInterface.locals.keys())],
  ];
}

/** Registers the module runtime here, so that a bundle of the expression compiler can omit it. */
function createGraphEmitter(unit: CompilationUnit, root: ModuleConfigNode, options: GraphOptions): GraphEmitter {
  unit.addRuntimeModule("module", moduleRuntime);
  for (const { filename, text } of getSourceFiles(root)) recordSourceLength(unit, filename, text.length);
  return new GraphEmitter(unit, root, options);
}

/** Lowers a root module to the default export `(variables, context) => { outputs, locals, resources, data }`. */
export function lowerModule(
  unit: CompilationUnit,
  root: ModuleConfigNode,
  order: readonly GraphNode[],
  options: GraphOptions,
): ModuleProgram {
  const emitter = createGraphEmitter(unit, root, options);
  const nodeTable = emitter.emitGraph(order);
  const [variables, contextParameter, rootInstance] = ["variables", "context", "rootInstance"].map(b.variable);
  const { context } = emitter.createNodeContext(emitter.root, rootInstance);
  // Each node attaches its own error locations, and an error in `variables` or `context` has no location.
  const callStatement = b.declare(
    rootInstance,
    unit.callRuntime(moduleRuntime.callModule, nodeTable, variables, contextParameter),
  );
  const results = emitResultProperties(emitter, context, rootInstance);
  results.push(["resources", unit.callRuntime(moduleRuntime.getHostResources, rootInstance)]);
  const hasData = order.some(({ kind, declaration }) => kind === "resource" && declaration.mode === "data");
  results.push(["data", hasData ? unit.callRuntime(moduleRuntime.getHostData, rootInstance) : b.object([])]);
  if (emitter.moduleInterface.hasWarnings)
    results.push(["warnings", b.member(b.member(rootInstance, "evaluation"), "warnings")]);
  context.emit(b.returnStatement(b.object(results)));

  const startSpan: Span = order[0]?.declaration.span ?? { file: new SourceFile("<module>", ""), start: 0, end: 0 };
  const body = createEntryBody(unit, startSpan, b.array([variables, contextParameter]), context.statements, [
    callStatement,
  ]);
  const name = unit.defineTopLevel(root, "evaluateModule", (functionName) =>
    b.functionDeclaration(functionName, [variables, contextParameter], body),
  );
  return { unit, exports: new Map([["default", name]]), files: [], ...emitter.moduleInterface };
}
