// Parses the elements of `source_policy_documents` and `override_policy_documents`.
import { INVALID_POLICY_DOCUMENT } from "../../errors/catalogue.js";
import { consumeStringBudget } from "../../support/budget.js";
import { HclError } from "../../support/error.js";
import { isRecord } from "../../support/records.js";
import { ELEMENT_NAMES, type Condition, type Policy, type Principal, type Statement } from "./policy-model.js";

/** The message never quotes the document, which may be sensitive. */
class MalformedPolicyError extends Error {}

function listEntries(json: unknown, subject: string): [string, unknown][] {
  if (isRecord(json ?? {})) return Object.entries(json ?? {});
  throw new MalformedPolicyError(`${subject} must be an object`);
}

/** As in Go, the names of the fields are case-insensitive. */
function readFields(json: unknown, subject: string): Map<string, unknown> {
  return new Map(listEntries(json, subject).map(([name, value]) => [name.toLowerCase(), value]));
}

function requireString(json: unknown, subject: string): string {
  if (typeof json === "string") return json;
  throw new MalformedPolicyError(`${subject} must be a string`);
}

function parsePrincipals(json: unknown): Principal[] {
  if (typeof json === "string") return [["*", "*"]];
  const parseIdentifier = (identifier: unknown): string => requireString(identifier, "each principal");
  return listEntries(json, "Principal").map(([type, identifiers]) => [
    type,
    Array.isArray(identifiers) ? identifiers.map(parseIdentifier) : parseIdentifier(identifiers),
  ]);
}

/** The provider drops a condition whose value is a number, an object or null. */
function parseConditions(json: unknown): Condition[] {
  return listEntries(json, "Condition").flatMap(([test, variables]) =>
    listEntries(variables, "each test in Condition").flatMap(([variable, values]): Condition[] => {
      if (Array.isArray(values))
        return [[test, variable, values.map((value) => requireString(value, "each element of a condition's list"))]];
      return typeof values === "string" || typeof values === "boolean" ? [[test, variable, [`${values}`]]] : [];
    }),
  );
}

function parseStatement(json: unknown): Statement {
  const fields = readFields(json, "each statement");
  return {
    sid: requireString(fields.get("sid") ?? "", "Sid"),
    effect: requireString(fields.get("effect") ?? "", "Effect"),
    elements: ELEMENT_NAMES.map((name) => fields.get(name.toLowerCase())),
    principals: parsePrincipals(fields.get("principal")),
    notPrincipals: parsePrincipals(fields.get("notprincipal")),
    conditions: parseConditions(fields.get("condition")),
  };
}

/** `path` names the argument that has `text`. A single statement needs no array, as in providers after 6.46. */
export function parsePolicy(text: string, path: string): Policy {
  consumeStringBudget(text.length);
  try {
    const fields = readFields(JSON.parse(text), "the document");
    return {
      version: requireString(fields.get("version") ?? "", "Version"),
      id: requireString(fields.get("id") ?? "", "Id"),
      statements: [fields.get("statement") ?? []].flat().map(parseStatement),
    };
  } catch (error) {
    const reason = error instanceof MalformedPolicyError ? error.message : "the document must be JSON";
    throw new HclError(INVALID_POLICY_DOCUMENT, `In ${path}, ${reason}.`);
  }
}
