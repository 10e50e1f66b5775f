// Emits as much of a provider schema as generated code needs.
import type { BlockDescriptor, FieldDescriptor } from "../../../runtime/module/descriptors.js";
import { describeType } from "../../../runtime/values/model.js";
import type { ResourceBody } from "../../config/index.js";
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import type { CompilationUnit } from "../../js/unit.js";
import { emitBoxingDescriptor, getDescriptorKey } from "../core/operand.js";

/** Keeps the fields that `bodies` write, and all of those in `readNames`. */
export function pruneDescriptor(
  descriptor: BlockDescriptor,
  bodies: readonly ResourceBody[],
  readNames: ReadonlySet<string> = new Set(),
): BlockDescriptor {
  const argumentNames = new Set(bodies.flatMap((body) => body.arguments.map(({ name }) => name)));
  const blocksByType = Map.groupBy(
    bodies.flatMap(({ blocks }) => blocks),
    ({ type }) => type,
  );
  const entries = Object.entries(descriptor.fields).flatMap(([name, field]): [string, FieldDescriptor][] => {
    if (readNames.has(name)) return [[name, field]];
    // What an unset field reads back as is not observable.
    const writtenField = { ...field, unset: undefined, default: undefined };
    if (argumentNames.has(name)) return [[name, writtenField]];
    const nestedBodies = blocksByType.get(name)?.map(({ body }) => body);
    return nestedBodies ? [[name, { ...writtenField, block: pruneDescriptor(field.block!, nestedBodies) }]] : [];
  });
  return { ...descriptor, fields: Object.fromEntries(entries) };
}

/** Equal fields share one definition. */
function emitField(unit: CompilationUnit, { type, block, ...rest }: FieldDescriptor, name: string): b.JsExpression {
  const settings = Object.entries(rest).filter(([key, value]) => (key === "default" ? value !== undefined : value));
  const properties = settings.map(([key, value]): [string, b.JsExpression] => [key, b.literal(value)]);
  if (block) return b.object([["block", emitDescriptor(unit, block, name)], ...properties]);
  const hint = toCamelCase(
    `${rest.default === undefined ? (rest.unset ?? "") : "defaulted"}_${describeType(type!).replaceAll(" ", "_")}_field`.replace(
      /^_/,
      "",
    ),
  );
  return unit.defineTopLevel(`field ${getDescriptorKey(type!)} ${JSON.stringify(settings)}`, hint, () =>
    b.object([["type", emitBoxingDescriptor(unit, type!)], ...properties]),
  );
}

export function emitDescriptor(unit: CompilationUnit, descriptor: BlockDescriptor, name: string): b.JsExpression {
  return unit.defineTopLevel(descriptor, toCamelCase(`${name}_schema`), () => {
    const fields = b.object(
      Object.entries(descriptor.fields).map(([key, field]) => [key, emitField(unit, field, key)]),
    );
    return b.object([["fields", fields], ...(descriptor.isExact ? [["isExact", b.literal(true)] as const] : [])]);
  });
}
