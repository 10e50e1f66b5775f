export { decodeText, createMemoryFileSystem, type Files, type FileSystem } from "../files/file-system.js";
export { decodeSource } from "../syntax/source-encoding.js";
export { parseJsonArguments, parseJsonLiteral } from "../syntax/json/expressions.js";
export { loadConfiguration, loadRootModule, type LoadOptions } from "./load.js";
export type * from "./model.js";
export { sortByDependencies, type OrderOptions } from "./order.js";
export { joinPaths } from "../files/paths.js";
export { resolveReference, resolveReferences } from "./resolve.js";
export type { Evaluator } from "./settings.js";
