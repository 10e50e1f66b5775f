// Terraform's canonical form of the version constraints of a provider.

/** The order of the constraints that have the same version. An exact version has no operator. */
const OPERATORS = [">", ">=", "", "~>", "<=", "<", "!="];

interface Constraint {
  readonly operator: string;
  readonly version: string;
  readonly text: string;
}

function parseConstraint(text: string): Constraint {
  const [, operatorText = "", digits, suffix] = /^\s*(?:=|([<>!~][=>]?))?\s*v?([\d.]*)(.*)$/s.exec(text)!;
  const parts = [...digits.split("."), "0", "0"].slice(0, 3);
  // `~> 1.2` and `~> 1.2.0` allow different versions.
  const partCount = operatorText === "~>" ? Math.max(2, digits.split(".").length) : 3;
  const version = parts.slice(0, partCount).join(".") + suffix.trim();
  return { operator: operatorText, version: parts.join("."), text: `${operatorText} ${version}`.trim() };
}

/** Joins lists such as `"~> 3.0, >= 3"` to one that is sorted and has no duplicates: `">= 3.0.0, ~> 3.0"`. */
export function formatVersionConstraints(lists: readonly (string | undefined)[]): string {
  const constraints = lists.flatMap((list) => (list ? list.split(",") : [])).map(parseConstraint);
  const compareVersions = (a: string, b: string): number => {
    const otherParts = b.split(".");
    return a.split(".").reduce((order, part, index) => order || Number(part) - Number(otherParts[index]), 0);
  };
  constraints.sort(
    (a, b) => compareVersions(a.version, b.version) || OPERATORS.indexOf(a.operator) - OPERATORS.indexOf(b.operator),
  );
  return [...new Set(constraints.map(({ text }) => text))].join(", ");
}
