function formatType(type) {
  if (typeof type === "string") return type;
  const [kind, inner] = type;
  if (kind === "tuple") return `tuple([${inner.map((item) => `${formatType(item)},`).join("")}])`;
  if (kind !== "object") return `${kind}(${formatType(inner)})`;
  const names = Object.keys(inner).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  return `object({${names.map((name) => `${name}:${formatType(inner[name])},`).join("")}})`;
}

/** Formats a type from Terraform's JSON as `type()` does, without whitespace. */
export const recordedTypeText = (type) => formatType(type).replace(/\s/g, "");
