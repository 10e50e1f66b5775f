// Formats fragments of error messages.

/** Quotes and escapes `text`, truncated to 100 code units. */
export function quoteString(text: string): string {
  return JSON.stringify(text.length > 100 ? `${text.slice(0, 100)}…` : text);
}

/** Prefixes `noun` with its indefinite article: "a string", "an object". */
export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/** Formats `key` as an HCL traversal step: `[0]`, `.name` or `["a b"]`. */
export function formatPathStep(key: string | number): string {
  return typeof key === "number" ? `[${key}]` : /^[a-z_][\w-]{0,99}$/i.test(key) ? `.${key}` : `[${quoteString(key)}]`;
}
