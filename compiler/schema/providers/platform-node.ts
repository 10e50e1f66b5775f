// `#provider-schemas` under Node. Nothing is loaded until a module needs a schema, and a bundler sees no schema file.
import type { CompactProviderSchema } from "./compact-format.js";

/** Decompresses raw DEFLATE. */
export function inflate(bytes: Uint8Array): Uint8Array {
  return process.getBuiltinModule("node:zlib").inflateRawSync(bytes);
}

/** `name` is one of `BUNDLED_PROVIDERS`. */
export function readBundledSchema(name: string): CompactProviderSchema | undefined {
  return process.getBuiltinModule("node:module").createRequire(import.meta.url)(`hcl2js/schemas/${name}`);
}
