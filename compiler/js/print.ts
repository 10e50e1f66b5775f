// Prints ESTree with astring, extended with compact literals and source mappings.
import { generate, GENERATOR, type Generator } from "astring";
import type * as ES from "estree";
import { withMappings, type NodePrinter, type PrinterState } from "./print-mappings.js";
import type { SourceMapper } from "./source-mapper.js";

const MAX_INLINE_PROPERTY_COUNT = 4;
const defaultPrinters = GENERATOR as unknown as Record<string, NodePrinter>;
const printNode = (node: ES.Node, state: PrinterState): void => state.generator[node.type](node, state);

/** Prints each element on its own line, followed by the commas of the holes after it. */
function printSparseArray(elements: readonly (ES.Expression | null)[], state: PrinterState): void {
  const indent = state.indent.repeat(state.indentLevel);
  state.write("[");
  for (const element of elements) {
    if (element) {
      state.write("\n");
      state.write(indent + state.indent);
      printNode(element, state);
    }
    state.write(",");
  }
  state.write("\n");
  state.write(`${indent}]`);
}

const overrides: Record<string, NodePrinter> = {
  LogicalExpression(node, state) {
    const { left, operator, right } = node as ES.LogicalExpression;
    // astring would put an object in parentheses here.
    if (right.type !== "ObjectExpression" || left.type !== "MemberExpression")
      return defaultPrinters.LogicalExpression.call(this, node, state);
    printNode(left, state);
    state.write(` ${operator} `);
    printNode(right, state);
  },
  FunctionExpression(node, state) {
    const isEager = "isEager" in node && node.isEager;
    state.write(isEager ? "(function " : "function ");
    const { params, body } = node as ES.FunctionExpression;
    state.write(`(${params.map((param) => (param as ES.Identifier).name).join(", ")}) `);
    printNode(body, state);
    if (isEager) state.write(")");
  },
  ObjectExpression(node, state) {
    const properties = (node as ES.ObjectExpression).properties as ES.Property[];
    const isShort = ({ value }: ES.Property): boolean =>
      value.type === "Identifier" ||
      value.type === "MemberExpression" ||
      (value.type === "Literal" && `${value.value}`.length < 20);
    if (properties.length === 0 || properties.length > MAX_INLINE_PROPERTY_COUNT || !properties.every(isShort)) {
      return defaultPrinters.ObjectExpression.call(this, node, state);
    }
    properties.forEach((property, index) => {
      state.write(index === 0 ? "{ " : ", ");
      printNode(property, state);
    });
    state.write(" }");
  },
  ArrayExpression(node, state) {
    const elements = (node as ES.ArrayExpression).elements as ES.Expression[];
    if (elements.includes(null as never)) return printSparseArray(elements, state);
    if (
      elements.length < 3 ||
      !elements.every(({ type }) => type === "ArrayExpression" || type === "ObjectExpression")
    ) {
      return defaultPrinters.ArrayExpression.call(this, node, state);
    }
    const indent = state.indent.repeat(state.indentLevel++);
    state.write("[");
    for (const element of elements) {
      state.write("\n");
      state.write(indent + state.indent);
      printNode(element, state);
      state.write(",");
    }
    state.indentLevel--;
    state.write("\n");
    state.write(`${indent}]`);
  },
  // Annotate top-level calls as pure, so that a bundler can drop the constants of an unused export.
  CallExpression(node, state) {
    if (state.indentLevel === 0) state.write("/* @__PURE__ */ ");
    defaultPrinters.CallExpression.call(this, node, state);
  },
};

const printers = { ...defaultPrinters, ...overrides };
const mappingPrinters = Object.fromEntries(
  Object.entries(printers).map(([type, printer]) => [type, withMappings(printer)]),
);

/** Prints a statement that starts on line `line` of its module. */
export function printStatement(node: ES.Node, line: number, mapper?: SourceMapper): string {
  if (!mapper) return generate(node, { generator: printers as unknown as Generator });
  const Start: NodePrinter = (_, state) => {
    Object.assign(state, { mapper, line, childCount: 0 });
    printNode(node, state);
    mapper.flush();
  };
  // astring tracks lines and columns only if it has a `sourceMap`.
  const options = {
    generator: Object.assign(Object.create(mappingPrinters), { Start }),
    sourceMap: { addMapping: () => {} },
  };
  return generate({ type: "Start" }, options as never);
}
