/** Version constraints, by the rules that Terraform applies to an installed module. They differ from npm's. */

export interface Version {
  /** The numeric segments as written. A missing segment compares as zero. */
  readonly segments: readonly bigint[];
  /** Empty for a release. */
  readonly prerelease: readonly string[];
}

export interface VersionConstraint {
  readonly operator: string;
  readonly version: Version;
}

const IDENTIFIERS = /[\da-zA-Z~-]+(?:\.[\da-zA-Z~-]+)*/.source;
const VERSION = new RegExp(`^v?(\\d+(?:\\.\\d+)*)(?:(?:-|(?=[a-zA-Z~]))(${IDENTIFIERS}))?(?:\\+${IDENTIFIERS})?$`);
const OPERATOR = /^(?:[!<>]?=|[<>]|~>)/;

/** Returns undefined if `text` is malformed. */
export function parseVersion(text: string): Version | undefined {
  const match = VERSION.exec(text);
  return match ? { segments: match[1].split(".").map(BigInt), prerelease: match[2]?.split(".") ?? [] } : undefined;
}

/** Parses a comma-separated list. Returns undefined if any constraint is malformed. */
export function parseConstraints(text: string): VersionConstraint[] | undefined {
  const constraints: VersionConstraint[] = [];
  for (const item of text.split(",").map((item) => item.trim())) {
    const version = parseVersion(item.replace(OPERATOR, "").trim());
    if (!version) return undefined;
    constraints.push({ operator: OPERATOR.exec(item)?.[0] ?? "=", version });
  }
  return constraints;
}

const compareValues = <T>(left: T, right: T): number => (left < right ? -1 : left > right ? 1 : 0);

/** Compares the first `count` segments. */
function compareSegments(
  { segments: left }: Version,
  { segments: right }: Version,
  count = Math.max(left.length, right.length),
): number {
  let order = 0;
  for (let index = 0; index < count && order === 0; index++)
    order = compareValues(left[index] ?? 0n, right[index] ?? 0n);
  return order;
}

/** Numeric identifiers sort by value, and before all others. */
function compareIdentifiers(left: string, right: string): number {
  const [isLeftNumeric, isRightNumeric] = [left, right].map((identifier) => /^\d+$/.test(identifier));
  if (isLeftNumeric && isRightNumeric) return compareValues(BigInt(left), BigInt(right));
  return compareValues(isRightNumeric, isLeftNumeric) || compareValues(left, right);
}

/** A prerelease sorts before its release. */
function comparePrereleases({ prerelease: left }: Version, { prerelease: right }: Version): number {
  if (left.length === 0 || right.length === 0) return compareValues(right.length, left.length);
  const orders = left.slice(0, right.length).map((identifier, index) => compareIdentifiers(identifier, right[index]));
  return orders.find((order) => order !== 0) ?? compareValues(left.length, right.length);
}

export function satisfiesConstraint(actual: Version, { operator, version: bound }: VersionConstraint): boolean {
  const releaseOrder = compareSegments(actual, bound);
  const order = releaseOrder || comparePrereleases(actual, bound);
  if (operator === "=") return order === 0;
  if (operator === "!=") return order !== 0;

  // A range contains a prerelease only if its bound is a prerelease of the same release.
  const [isPrerelease, isBoundPrerelease] = [actual, bound].map(({ prerelease }) => prerelease.length > 0);
  if (isPrerelease && (!isBoundPrerelease || releaseOrder !== 0)) return false;
  if (operator !== "~>") return operator.includes(order === 0 ? "=" : order > 0 ? ">" : "<");
  const hasSamePrefix = compareSegments(actual, bound, bound.segments.length - 1) === 0;
  const hasEnoughSegments = bound.segments.length <= Math.max(3, actual.segments.length);
  return hasEnoughSegments && isPrerelease === isBoundPrerelease && order >= 0 && hasSamePrefix;
}
