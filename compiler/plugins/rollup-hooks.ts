import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin, PluginContext, RollupLog } from "rollup";
import { HclError } from "../../runtime/support/error.js";
import { buildImport, type Build, type Output } from "./build.js";
import { formatDiagnostics, toBundlerMessage } from "./bundler-message.js";
import { ChangeTracker } from "./changes.js";
import type { PluginOptions } from "./options.js";
import { parseRequest, RUNTIME_ID, SOURCE_ID } from "./request.js";

function toRollupLog(error: HclError, root: string): RollupLog {
  const { text, location } = toBundlerMessage(error, root);
  const loc = location && { file: location.file, line: location.line, column: location.column - 1 };
  return { message: text, id: location?.file, loc, frame: location?.frame };
}

/** Reports the warnings of a build to `context`. Returns its output, or reports its errors at the first location. */
export function unwrapBuildOutput(
  context: { error(error: RollupLog): never; warn(message: string): void },
  { disk, result, warnings = [] }: Build,
): Output {
  for (const warning of warnings) context.warn(warning.message);
  if (!(result instanceof HclError)) return result;
  const log = toRollupLog(result, disk.root);
  // Rollup takes one error and one frame, so several errors are one message that has their excerpts.
  const { message, frame } =
    result.diagnostics.length > 1 ? { message: formatDiagnostics(result), frame: undefined } : log;
  // The plugin's stack trace would hide the HCL location.
  return context.error(Object.assign(new Error(), log, { message, frame, stack: message }));
}

/** Rollup's own resolver treats a query as part of the file name. */
export async function resolveImport(
  this: PluginContext,
  source: string,
  importer: string | undefined,
): Promise<Awaited<ReturnType<PluginContext["resolve"]>>> {
  // A source may be outside the application's directory, from where `hcl2js` does not resolve.
  if (RUNTIME_ID.test(source)) {
    return importer && parseRequest(importer) ? this.resolve(source, fileURLToPath(import.meta.url)) : null;
  }
  const request = parseRequest(source);
  const resolved = request && (await this.resolve(request.file, importer));
  if (!request || !resolved) return null;
  // A JSON plugin would claim an id that ends in .json.
  const query = source.slice(request.file.length) || (source.endsWith(".json") && !resolved.external ? "?hcl" : "");
  return { ...resolved, id: resolved.id + query };
}

/** The directories whose files are mutually recursive, as expressions are. `templatestring` imports the first. */
const RECURSIVE_FILE = /[/\\]dist[/\\]modules[/\\]compiler[/\\](evaluate|codegen[/\\]expressions)[/\\]/;

/** Returns false to drop a warning about an import cycle within this package, on which an application cannot act. */
export function filterLog(_level: string, { code, ids = [] }: RollupLog): boolean {
  return code !== "CIRCULAR_DEPENDENCY" || !ids.every((id) => RECURSIVE_FILE.test(id));
}

/** Starts a rebuild by writing to a file of its own that the bundler watches. */
class RebuildTrigger {
  readonly #directory = mkdtempSync(join(tmpdir(), "hcl2js-"));
  readonly file = join(this.#directory, "changed");
  readonly changes = new ChangeTracker(() => this.#requestRebuild());
  #retry: NodeJS.Timeout | undefined;

  constructor() {
    writeFileSync(this.file, "");
  }

  /** Repeats until a build starts, because the bundler's watcher starts listening after a delay. */
  #requestRebuild(): void {
    this.cancelRetry();
    writeFileSync(this.file, `${Date.now()}`);
    this.#retry = setTimeout(() => this.#requestRebuild(), 1000).unref();
  }

  cancelRetry(): void {
    clearTimeout(this.#retry);
  }

  close(): void {
    this.cancelRetry();
    this.changes.close();
    rmSync(this.#directory, { recursive: true, force: true });
  }
}

/** The hooks for Rollup and for `vite build`. */
export function createBuildHooks(options: PluginOptions): Pick<Plugin, "load" | "buildStart" | "closeWatcher"> {
  let trigger: RebuildTrigger | undefined;
  return {
    load: {
      filter: { id: SOURCE_ID },
      handler(id) {
        const request = parseRequest(id);
        if (!request) return null;
        const rebuild = (): Build => buildImport(request, options);
        const build = rebuild();
        for (const file of build.disk.readFiles) this.addWatchFile(file);
        if (this.meta.watchMode) {
          trigger ??= new RebuildTrigger();
          trigger.changes.track(id, build, rebuild);
          this.addWatchFile(trigger.file);
        }
        return { ...unwrapBuildOutput(this, build), moduleType: "js" };
      },
    },
    buildStart() {
      trigger?.cancelRetry();
    },
    closeWatcher() {
      trigger?.close();
      trigger = undefined;
    },
  };
}
