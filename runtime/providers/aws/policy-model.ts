// An IAM policy as the provider holds it, and its JSON, which follows Go's `encoding/json`.
import { encodeJson } from "../../functions/json/encode.js";
import { consumeStringBudget } from "../../support/budget.js";
import { getSortedKeys, sortStrings } from "../../support/sort.js";
import { enterNestedValue } from "../../values/values.js";

/** A single string, or a list of any length. They are printed differently. */
export type Strings = string | readonly string[];

export type Principal = readonly [type: string, identifiers: Strings];
export type Condition = readonly [test: string, variable: string, values: readonly string[]];

export interface Statement {
  readonly sid: string;
  readonly effect: string;
  /** Any JSON, in the order of `ELEMENT_NAMES`. Null or undefined if absent. */
  readonly elements: readonly unknown[];
  readonly principals: readonly Principal[];
  readonly notPrincipals: readonly Principal[];
  readonly conditions: readonly Condition[];
}

export interface Policy {
  readonly version: string;
  readonly id: string;
  readonly statements: readonly Statement[];
}

export const ELEMENT_NAMES = ["Action", "NotAction", "Resource", "NotResource"];

export const sortDescending = (items: readonly string[]): string[] => sortStrings([...items]).reverse();

export const unwrapSingleString = (items: readonly string[]): Strings => (items.length === 1 ? items[0] : items);

/** A statement of a later policy replaces the one that has its `sid`. */
export function mergePolicies(policies: readonly Policy[]): Policy {
  const statements = policies.flatMap((policy) => policy.statements);
  return {
    version: sortStrings(policies.map(({ version }) => version)).at(-1)!,
    id: policies.findLast(({ id }) => id)?.id ?? "",
    statements: [...new Map(statements.map((statement, index) => [statement.sid || index, statement])).values()],
  };
}

/** Returns an object with the result of `combine` for each group of `items` that have the same key. */
function combineGroups<Item>(
  items: readonly Item[],
  getKey: (item: Item) => string,
  combine: (group: Item[]) => unknown,
): object | undefined {
  const groups = Array.from(Map.groupBy(items, getKey), ([key, group]) => [key, combine(group)]);
  return groups.length > 0 ? Object.fromEntries(groups) : undefined;
}

function toPrincipalJson(principals: readonly Principal[]): unknown {
  const [type, identifiers] = principals.length === 1 ? principals[0] : [];
  if (type === "*" && unwrapSingleString([identifiers!].flat()) === "*") return "*";
  return combineGroups(
    principals,
    ([type]) => type,
    (group) => {
      const lists = group.map(([, items]) => (typeof items === "string" ? items : sortDescending(items)));
      return lists.length === 1 ? lists[0] : lists.flat();
    },
  );
}

function toConditionJson(conditions: readonly Condition[]): unknown {
  const joinValues = (group: Condition[]): Strings => unwrapSingleString(group.flatMap(([, , values]) => values));
  return combineGroups(
    conditions,
    ([test]) => test,
    (group) => combineGroups(group, ([, variable]) => variable, joinValues),
  );
}

/** A `Map` stands for a Go struct, whose fields keep their order. It omits those that are null or undefined. */
function createStruct(fields: [name: string, value: unknown][]): Map<string, unknown> {
  return new Map(fields.filter(([, value]) => value !== undefined && value !== null));
}

function toStatementJson({ sid, effect, elements, principals, notPrincipals, conditions }: Statement): unknown {
  return createStruct([
    ["Sid", sid || null],
    ["Effect", effect || null],
    ...ELEMENT_NAMES.map((name, index): [string, unknown] => [name, elements[index]]),
    ["Principal", toPrincipalJson(principals)],
    ["NotPrincipal", toPrincipalJson(notPrincipals)],
    ["Condition", toConditionJson(conditions)],
  ]);
}

/** The keys of a plain object are sorted. With an empty `indent`, there is no whitespace. */
function formatJson(json: unknown, indent: string, depth: number): string {
  if (typeof json !== "object" || json === null) return typeof json === "string" ? encodeJson(json) : `${json}`;
  const formatChild = (child: unknown): string => formatJson(child, indent, enterNestedValue(1, depth));
  const formatEntry = (key: string, child: unknown): string =>
    `${encodeJson(key)}:${indent && " "}${formatChild(child)}`;
  const items = Array.isArray(json)
    ? json.map(formatChild)
    : json instanceof Map
      ? Array.from(json, ([key, child]) => formatEntry(key, child))
      : getSortedKeys(json).map((key) => formatEntry(key, (json as Record<string, unknown>)[key]));
  const margin = indent && `\n${indent.repeat(depth)}`;
  const contents = items.length > 0 ? margin + indent + items.join(`,${margin}${indent}`) + margin : "";
  consumeStringBudget(contents.length);
  return Array.isArray(json) ? `[${contents}]` : `{${contents}}`;
}

export function formatPolicy({ version, id, statements }: Policy, indent: string): string {
  const json = createStruct([
    ["Version", version || null],
    ["Id", id || null],
    ["Statement", statements.length > 0 ? statements.map(toStatementJson) : null],
  ]);
  return formatJson(json, indent, 0);
}
