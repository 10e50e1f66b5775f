// The files that `build` writes for each source.
import { basename, join, resolve } from "node:path";
import { quoteString } from "../../runtime/support/message-format.js";
import { getFileStatus } from "../node/disk.js";
import { UsageError, type Arguments } from "./arguments.js";

export interface OutputPaths {
  readonly code: string;
  readonly map: string;
  readonly declaration: string;
}

export interface BuildEntry {
  readonly source: string;
  readonly outputs: OutputPaths;
}

function getOutputPaths(code: string): OutputPaths {
  if (!/\.m?js$/.test(code)) throw new UsageError("The output is an ES module, so its name must end in .js or .mjs.");
  return { code, map: `${code}.map`, declaration: code.replace(/\.(m?)js$/, ".d.$1ts") };
}

/** Returns the name of a directory, or that of a file without its extension. */
function getOutputName(source: string): string {
  const name = basename(resolve(source));
  return getFileStatus(source)?.isDirectory() ? name : name.replace(/(?<=.)\.\w+(\.json)?$/, "");
}

export function getBuildEntries(args: Arguments): BuildEntry[] {
  const [file, directory] = [args.get("out"), args.get("out-dir")];
  if (directory === undefined) {
    if (file === undefined) throw new UsageError("The output path is required: -o OUT.js, or --out-dir DIR.");
    if (args.operands.length > 1) throw new UsageError("-o takes one source. For several, write --out-dir DIR.");
    return [{ source: args.operand!, outputs: getOutputPaths(file) }];
  }
  if (file !== undefined) throw new UsageError("Write either -o or --out-dir.");

  // By the name in lower case, since some file systems ignore case.
  const sourcesByName = new Map<string, string>();
  for (const source of args.operands) {
    const name = getOutputName(source);
    const previous = sourcesByName.getOrInsert(name.toLowerCase(), source);
    if (resolve(previous) !== resolve(source))
      throw new UsageError(`${quoteString(previous)} and ${quoteString(source)} would both be built as ${name}.js.`);
  }
  return Array.from(sourcesByName.values(), (source) => ({
    source,
    outputs: getOutputPaths(join(directory, `${getOutputName(source)}.js`)),
  }));
}
