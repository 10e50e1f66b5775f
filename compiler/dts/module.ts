import type { ManagedResource, ModuleInterface } from "../codegen/modules/model.js";
import { formatMember, formatObjectType, type Member } from "./text.js";
import { TypePrinter } from "./types.js";
import { createVariableMember } from "./variables.js";

const KEY_PATTERNS = { count: "[${number}]", for_each: '["${string}"]', enabled: "" };

const declareTypeAlias = (name: string, members: readonly string[]): string =>
  `export type ${name} = ${members.length > 0 ? formatObjectType(members) : "Record<never, never>"};`;

function formatResourceMembers(printer: TypePrinter, { address, addressSteps, staticType }: ManagedResource): string[] {
  const type = printer.printArguments(staticType);
  if (!addressSteps.some(([, expansion]) => expansion && KEY_PATTERNS[expansion]))
    return addressSteps.some(([, expansion]) => expansion) ? [] : [formatMember({ name: address, type })];
  // A pattern's first key could swallow the second module, and so clash with the pattern of another resource.
  if (addressSteps.slice(0, -1).filter(([, expansion]) => expansion === "for_each").length > 1) return [];
  // The steps are HCL identifiers, which need no escaping in a template literal type.
  const pattern = addressSteps.map(([step, expansion]) => step + (expansion ? KEY_PATTERNS[expansion] : "")).join(".");
  return [`[address: \`${pattern}\`]: ${type}`];
}

/**
 * Returns the `.d.ts` of a module, whose default export is `(variables, context?) => { outputs, locals, resources }`.
 */
export function declareModule(
  { variables, outputs, locals, resources, hasWarnings }: ModuleInterface,
  isInputTrusted: boolean,
): string {
  const printer = new TypePrinter(isInputTrusted);
  const inputs = variables.map((variable) => createVariableMember(printer, variable));
  const outputMembers = outputs.map(({ declaration: { name, description, sensitive }, staticType }): Member => {
    // A root output that is not declared sensitive cannot contain a sensitive value: evaluation rejects it.
    return {
      name,
      description,
      type: sensitive ? printer.printSensitive(staticType) : printer.printUnmarked(staticType),
    };
  });
  const results = [
    "outputs: Outputs",
    "locals: Locals",
    "resources: Resources",
    "data: Record<string, Record<string, unknown>>",
  ];
  if (hasWarnings) results.push(`warnings: ${printer.importType("HclError")}[]`);
  const optional = inputs.every(({ isOptional }) => isOptional) ? "?" : "";
  return printer.printFile([
    `export type Variables = ${inputs.length > 0 ? formatObjectType(inputs.map(formatMember)) : "Record<string, never>"};`,
    declareTypeAlias("Outputs", outputMembers.map(formatMember)),
    declareTypeAlias(
      "Locals",
      Array.from(locals, ([name, staticType]) => formatMember({ name, type: printer.printResult(staticType) })),
    ),
    declareTypeAlias("Resources", [
      ...resources.flatMap((resource) => formatResourceMembers(printer, resource)),
      "[address: string]: Record<string, unknown>",
    ]),
    declareTypeAlias("Result", results),
    `export default function (variables${optional}: Variables, context?: ${printer.importType("ModuleContext")}): Result;`,
    `export const variables: ${printer.importType("VariableDescription")}[];`,
    `export const schema: ${printer.importType("JsonSchema")};`,
  ]);
}
