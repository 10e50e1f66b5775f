import { quoteString } from "../../runtime/support/message-format.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import { formatSuggestion } from "../../runtime/support/suggest.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { applyDefaults } from "../../runtime/values/defaults.js";
import type { Type, Value } from "../../runtime/values/model.js";
import { anyType, boolType, numberType, objectOf, stringType, tupleOf } from "../../runtime/values/types.js";
import * as messages from "../diagnostics/messages/declarations.js";
import type { Span } from "../diagnostics/source-file.js";
import type { Call, Expression } from "../syntax/ast.js";

const KEYWORDS = new Map<string, Type>([
  ["string", stringType],
  ["number", numberType],
  ["bool", boolType],
  ["any", anyType],
]);
const CONSTRUCTORS = ["list", "set", "map", "object", "tuple"];

/** Evaluates an expression that contains no references or calls. */
export type ConstantEvaluator = (node: Expression) => Value;

function throwInvalidType(span: Span, detail: string): never {
  throw messages.createInvalidTypeSpecificationError(span, detail);
}

function decodeAttributeDefault(node: Expression, type: Type, fold: ConstantEvaluator): () => Value {
  const value = convert(fold(node), type);
  if (value instanceof ConversionFailure) throw messages.createInvalidOptionalDefaultError(node, value.detail);
  const defaultValue = applyDefaults(value, type);
  return () => defaultValue;
}

function decodeObjectType(body: Expression, fold: ConstantEvaluator): Type {
  if (body.kind !== "object")
    throwInvalidType(body, "The argument of object must be an object constructor, as in object({ name = string }).");
  const attributes: Record<string, Type> = {};
  const optional: Record<string, (() => Value) | null> = {};
  for (const { key, value } of body.items) {
    const isName = key.kind === "literal" && key.file.text[key.start] !== '"';
    if (!isName) throwInvalidType(key, "The attribute names of an object type must be unquoted identifiers.");
    const name = `${key.value}`;
    if (Object.hasOwn(attributes, name)) throwInvalidType(key, `The attribute ${quoteString(name)} is declared twice.`);
    const isOptional = value.kind === "call" && value.name === "optional";
    if (isOptional && (value.arguments.length === 0 || value.arguments.length > 2)) {
      throwInvalidType(
        value,
        `optional takes a type and an optional default value; received ${value.arguments.length} arguments.`,
      );
    }
    const [typeNode, defaultNode] = isOptional ? value.arguments : [value];
    const type = decodeTypeConstraint(typeNode, fold);
    setOwnProperty(attributes, name, type);
    if (isOptional)
      setOwnProperty(optional, name, defaultNode ? decodeAttributeDefault(defaultNode, type, fold) : null);
  }
  return objectOf(attributes, Object.keys(optional).length > 0 ? optional : undefined);
}

function decodeTypeConstructor(node: Call, fold: ConstantEvaluator): Type {
  const { name } = node;
  if (name === "optional") throwInvalidType(node, "optional is valid only for the attributes of an object type.");
  if (KEYWORDS.has(name)) throwInvalidType(node, `The type ${name} takes no arguments.`);
  if (!CONSTRUCTORS.includes(name))
    throwInvalidType(node, `There is no type named ${quoteString(name)}.${formatSuggestion(name, CONSTRUCTORS)}`);
  if (node.arguments.length !== 1)
    throwInvalidType(node, `The type ${name} takes one argument; received ${node.arguments.length}.`);
  const [body] = node.arguments;
  if (name === "object") return decodeObjectType(body, fold);
  if (name !== "tuple") return { kind: name as "list" | "set" | "map", element: decodeTypeConstraint(body, fold) };
  if (body.kind !== "tuple")
    throwInvalidType(body, "The argument of tuple must be a list of element types, as in tuple([string, number]).");
  return tupleOf(body.items.map((item) => decodeTypeConstraint(item, fold)));
}

/** Decodes a type constraint such as `list(object({ a = optional(string, "x") }))`. `fold` evaluates the defaults. */
export function decodeTypeConstraint(node: Expression, fold: ConstantEvaluator): Type {
  if (node.kind === "call") return decodeTypeConstructor(node, fold);
  if (node.kind !== "variable")
    throwInvalidType(
      node,
      "A type constraint must be an unquoted keyword such as string, or a call such as list(string).",
    );
  if (CONSTRUCTORS.includes(node.name))
    throwInvalidType(node, `The type ${node.name} requires an argument that specifies its element or attribute types.`);
  return (
    KEYWORDS.get(node.name) ??
    throwInvalidType(
      node,
      `There is no type named ${quoteString(node.name)}.${formatSuggestion(node.name, KEYWORDS.keys())}`,
    )
  );
}
