import { HclError } from "../../runtime/support/error.js";
import { waitUntilChanged } from "../node/watch.js";
import type { Build } from "./build.js";

const getBuildText = ({ result }: Build): string => (result instanceof HclError ? result.message : result.code);

/**
 * Detects the changes that Rollup's `addWatchFile` cannot: a new directory entry, or a missing path that is created.
 * Rollup watches a directory recursively, and rebuilds forever if that includes its own output.
 */
export class ChangeTracker {
  readonly #watches = new Map<string, AbortController>();

  constructor(private readonly onChange: (id: string) => void) {}

  /** Calls `onChange(id)` once, when `rebuild` first returns a result that differs from `build`. */
  track(id: string, build: Build, rebuild: () => Build): void {
    const watch = new AbortController();
    this.#watches.get(id)?.abort();
    this.#watches.set(id, watch);
    // If `rebuild` throws, the bundler gets the same error when it loads the import, and reports it.
    const report = (): void => void (watch.signal.aborted || this.onChange(id));
    waitUntilOutputChanges(build, rebuild, watch.signal).then(report, report);
  }

  close(): void {
    for (const watch of this.#watches.values()) watch.abort();
  }
}

/** Ignores changes that leave the output the same, such as an editor's swap file, so that a page is not reloaded. */
async function waitUntilOutputChanges(first: Build, rebuild: () => Build, signal: AbortSignal): Promise<void> {
  for (let build = first; getBuildText(build) === getBuildText(first); build = rebuild()) {
    await waitUntilChanged(build.disk, { signal, ref: false });
  }
}
