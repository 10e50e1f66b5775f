import { getOwnProperty } from "../../runtime/support/records.js";
import type { Type } from "../../runtime/values/model.js";
import { anyType } from "../../runtime/values/types.js";
import { trustsInput } from "../codegen/core/trusted-input.js";
import type { DefinitionsProgram, ExpressionProgram } from "../codegen/programs.js";
import { describeReference, findReferences, type Reference } from "../syntax/references.js";
import { inferDataType } from "../types/static-type.js";
import { formatInputObjectType, formatStringLiteral, isBindable, type Member } from "./text.js";
import { IMPORTED_TYPE_NAMES, TypePrinter } from "./types.js";
import { createVariableMember } from "./variables.js";

/** Maps each root name of `references` to the attributes read from it. `undefined` in a set means the entire value. */
function findRootReads(references: readonly Reference[]): Map<string, Set<unknown>> {
  const roots = new Map<string, Set<unknown>>();
  for (const reference of references) {
    const { name } = reference.root;
    roots.getOrInsert(name, new Set()).add(describeReference(reference).path[0]);
  }
  return roots;
}

const areAllOptional = (members: readonly Member[]): boolean => members.every(({ isOptional }) => isOptional);

/** `var` is optional if every variable is. */
function createVarMember(variables: readonly Member[]): Member {
  return {
    name: "var",
    type: formatInputObjectType(variables),
    isOptional: areAllOptional(variables),
    isReadonly: true,
  };
}

function createRootMember(
  printer: TypePrinter,
  name: string,
  attributeNames: Set<unknown>,
  type: Type = anyType,
): Member {
  if (name !== "var" || type.kind !== "object")
    return { name, type: printer.printInput(type, inferDataType(type)), isReadonly: true };
  const variables = Object.entries(type.attributes).map(([attribute, attributeType]) => {
    const makeDefault = getOwnProperty(type.optional ?? {}, attribute);
    const variable = { declaration: { name: attribute }, type: attributeType, default: makeDefault && makeDefault() };
    return createVariableMember(printer, variable, attributeNames.has(attribute) || attributeNames.has(undefined));
  });
  return createVarMember(variables);
}

/** Formats a signature with one object `parameter`, which is optional if all its `members` are. */
export function formatSignature(parameter: string, members: readonly Member[], result: string): string {
  return `(${parameter}${areAllOptional(members) ? "?" : ""}: ${formatInputObjectType(members)}): ${result};`;
}

/** Returns the `.d.ts` of a module whose default export is `(scope) => value`. */
export function declareExpression({ unit, node, types, result }: ExpressionProgram, parameter = "scope"): string {
  const printer = new TypePrinter(trustsInput(unit));
  const roots = [...findRootReads(findReferences(node))].map(([name, attributeNames]) =>
    createRootMember(printer, name, attributeNames, types.get(name)),
  );
  return printer.printFile([
    `export default function ${formatSignature(parameter, roots, printer.printResult(result))}`,
  ]);
}

/** Returns the `.d.ts` of an `.hcl` file, which exports a `(scope) => value` for each definition. */
export function declareDefinitions({
  unit,
  definitions,
  types,
  variables,
  hasBareVariables,
}: DefinitionsProgram): string {
  const printer = new TypePrinter(trustsInput(unit));
  const statements: string[] = [];
  const variableMembers = [...variables.values()].map((variable) => createVariableMember(printer, variable, false));
  // Declared once, so that the output is not proportional to definitions times variables.
  if (variableMembers.length > 0)
    statements.push(`export interface Variables ${formatInputObjectType(variableMembers)}`);

  for (const [name, { references, result, variables: used }] of definitions) {
    const required = [...used].filter((variable) => variable.default === undefined);
    const declaredRoot: Member = {
      name: "var",
      type: [
        "Variables",
        ...(required.length > 0
          ? [formatInputObjectType(required.map((variable) => createVariableMember(printer, variable)))]
          : []),
      ].join(" & "),
      isOptional: required.length === 0,
      isReadonly: true,
    };
    const roots = [...findRootReads(references)].flatMap(([root, attributeNames]) => {
      if (root !== "var" || variables.size === 0)
        return createRootMember(printer, root, attributeNames, types.get(root));
      if (!hasBareVariables) return declaredRoot;
      return [...variables.values()].map((variable) => createVariableMember(printer, variable, used.has(variable)));
    });
    statements.push(
      declareExportedFunction(name, statements.length, formatSignature("scope", roots, printer.printResult(result))),
    );
  }
  return printer.printFile(statements);
}

function declareExportedFunction(name: string, index: number, text: string): string {
  if (name === "default") return `export default function ${text}`;
  if (isBindable(name) && !IMPORTED_TYPE_NAMES.some((imported) => imported === name))
    return `export declare function ${name}${text}`;
  // An HCL identifier cannot contain `$`, so the local name cannot collide.
  const exported = /^\w+$/.test(name) ? name : formatStringLiteral(name);
  return `declare function $${index}${text}\nexport { $${index} as ${exported} };`;
}
