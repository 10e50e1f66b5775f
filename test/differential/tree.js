// A node of a generated expression is `{ parts }`, where each part is source text or a node. A leaf may instead be
// `{ data: { value, type?, isSensitive? }, isVariable }`.
import { createHash } from "node:crypto";
import { formatLiteral } from "./data.js";

/** A template tag that builds a node. An interpolated array is flattened. */
export function hcl(strings, ...holes) {
  return { parts: strings.flatMap((text, index) => [text, holes[index] ?? []].flat(Infinity)) };
}

export const joinNodes = (items, separator = ", ") => items.map((item, index) => (index ? [separator, item] : item));
export const call = (name, ...args) => hcl`${name}(${joinNodes(args.flat())})`;
export const literal = (value) => ({ data: { value } });

/** A node whose operands may need parentheses, and which may need them itself. */
export const operation = (node) => ({ ...node, bindsTightly: true, hasOperator: true });
/** Marks a node whose first part is the target of an attribute access, index or splat. */
export const access = (node) => ({ ...node, isAccess: true });

/** The name is a hash of `data`, so that the cases in a batch can share one declaration. */
const getVariableName = (data) => `v${createHash("sha1").update(JSON.stringify(data)).digest("hex").slice(0, 8)}`;

/** Returns the `{ expr, vars }` of a tree. `renderVariable` may return other source text for a variable. */
export function renderCase(root, renderVariable = () => undefined) {
  const vars = {};
  const reference = (data) => {
    vars[getVariableName(data)] = data;
    return `var.${getVariableName(data)}`;
  };
  const text = (node) => {
    if (node.data)
      return (
        (node.isVariable && !node.mustBeReference ? renderVariable(node.data, reference) : undefined) ??
        (node.isVariable ? reference(node.data) : formatLiteral(node.data.value))
      );
    const target = node.isAccess && node.parts.find((part) => part !== "");
    const renderPart = (part) => {
      if (typeof part === "string") return part;
      const inner = text(part);
      const needsParentheses =
        part === target
          ? part.hasOperator || part.isSplat || /^[-\d]/.test(inner)
          : node.bindsTightly && part.hasOperator;
      return needsParentheses ? `(${inner})` : inner;
    };
    return node.parts.map(renderPart).join("");
  };
  return { expr: text(root), vars };
}
