const EXTENSION = String.raw`\.(?:hcl|tftpl|(?:tf|tofu|tfvars)(?:\.json)?)`;

/** Matches the path of an HCL source with an optional query. */
export const SOURCE_ID = new RegExp(String.raw`${EXTENSION}(\?[^/]*)?$`);

/** Matches the specifiers that generated code imports. */
export const RUNTIME_ID = /^hcl2js\/runtime(?:\/|$)/;

/** Queries with which a bundler imports a file's text or URL. */
const FOREIGN_QUERIES = ["raw", "url", "inline", "no-inline"];

export interface Request {
  readonly file: string;
  /** Whether the import has `?module`, which compiles the directory that contains `file`. */
  readonly isModule: boolean;
}

/** Parses the import `id`. Returns undefined if it does not request compiled HCL. */
export function parseRequest(id: string): Request | undefined {
  const match = SOURCE_ID.exec(id);
  if (!match || id.startsWith("\0")) return undefined;
  const query = match[1] ?? "";
  const parameters = new URLSearchParams(query);
  if (FOREIGN_QUERIES.some((name) => parameters.has(name))) return undefined;
  return { file: id.slice(0, id.length - query.length), isModule: parameters.has("module") };
}
