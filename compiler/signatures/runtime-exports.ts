// Maps each value that the runtime exports to the import that generated code needs for it.
import * as coreRuntime from "../../runtime/internal.js";

export interface RuntimeExport {
  /** The import specifier. */
  readonly module: string;
  readonly name: string;
  /** The exported value, for generated code that runs in this process. */
  readonly value: unknown;
}

export type RuntimeExportTable = Pick<ReadonlyMap<unknown, RuntimeExport>, "get">;

/** A value with several names keeps the first. */
function indexExports(module: string, namespace: object): Map<unknown, RuntimeExport> {
  const index = new Map<unknown, RuntimeExport>();
  for (const [name, value] of Object.entries(namespace)) index.getOrInsert(value, { module, name, value });
  return index;
}

/** `namespace` has the exports of `hcl2js/runtime/${path}`. It is indexed on first use, to keep imports fast. */
export function createRuntimeExportTable(path: string, namespace: object): RuntimeExportTable {
  let index: Map<unknown, RuntimeExport> | undefined;
  return { get: (value) => (index ??= indexExports(`hcl2js/runtime/${path}`, namespace)).get(value) };
}

const CORE_EXPORTS = /* @__PURE__ */ createRuntimeExportTable("internal", coreRuntime);

/** Looks `value` up in the core runtime, and then in each of `tables`. */
export function findRuntimeExport(value: unknown, tables: readonly RuntimeExportTable[]): RuntimeExport {
  const runtimeExport = CORE_EXPORTS.get(value) ?? tables.find((table) => table.get(value))?.get(value);
  if (!runtimeExport) throw new Error(`The runtime does not export ${String(value).slice(0, 80)}`);
  return runtimeExport;
}
