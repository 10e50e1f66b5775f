// The JSON Schema keywords that validation rules impose on a variable and on its children.
import { toHostValue } from "../../runtime/host/output.js";
import type { JsonSchema } from "../../runtime/module/description.js";
import { convert } from "../../runtime/values/convert.js";
import { applyDefaults } from "../../runtime/values/defaults.js";
import type { Type, Value } from "../../runtime/values/model.js";

/** The key of the constraints on every element of a list, set or map. */
export const ELEMENT = Symbol("element");

/** A condition on a non-null value, as keywords and as the equivalent test of a host value. */
export interface Assertion {
  readonly keywords: JsonSchema;
  readonly test: (value: unknown) => boolean;
  /** Set if `keywords` count code points where the rule counts grapheme clusters. */
  readonly countsGraphemes?: boolean;
  /** Set if each code point of an accepted string is a grapheme cluster. */
  readonly hasSimpleGraphemes?: boolean;
}

export class Constraints {
  rejectsNull = false;
  readonly assertions: Assertion[] = [];
  readonly children = new Map<string | typeof ELEMENT, Constraints>();
}

function getExactAssertions({ assertions }: Constraints): Assertion[] {
  const areLengthsExact = assertions.some(({ hasSimpleGraphemes }) => hasSimpleGraphemes);
  return assertions.filter(({ countsGraphemes }) => areLengthsExact || !countsGraphemes);
}

function satisfiesConstraints(value: unknown, constraints: Constraints): boolean {
  if (value === null) return !constraints.rejectsNull;
  if (!getExactAssertions(constraints).every(({ test }) => test(value))) return false;
  const container = value as Record<string, unknown>;
  return constraints.children.entries().every(([key, childConstraints]) => {
    const children = key === ELEMENT ? Object.values(container) : [container[key]];
    return children.every((child) => satisfiesConstraints(child, childConstraints));
  });
}

/** Tests whether there is a default and it satisfies `constraints`. If not, the caller has to supply a value. */
export function isValidDefault(value: Value | undefined, type: Type, constraints: Constraints | undefined): boolean {
  if (value === undefined || !constraints) return value !== undefined;
  return satisfiesConstraints(toHostValue(convert(applyDefaults(value, type), type) as Value), constraints);
}

/** `enum` and `anyOf` apply to values of every type, unlike the other keywords. */
function allowNull(keywords: JsonSchema): JsonSchema {
  if (keywords.enum) return { enum: [...keywords.enum, null] };
  return keywords.anyOf ? { anyOf: [...keywords.anyOf, { type: "null" }] } : keywords;
}

/** Adds the keywords of `constraints`, but not those of its children, to `schema`. */
export function applyConstraints(schema: JsonSchema, constraints: Constraints, isNullable: boolean): void {
  for (const assertion of getExactAssertions(constraints)) {
    const keywords = isNullable ? allowNull(assertion.keywords) : assertion.keywords;
    if (Object.keys(keywords).some((keyword) => keyword in schema)) (schema.allOf ??= []).push(keywords);
    else Object.assign(schema, keywords);
  }
}
