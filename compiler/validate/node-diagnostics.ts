import { addCallTrace } from "../../runtime/module/call-trace.js";
import { HclError } from "../../runtime/support/error.js";
import { getCallFrames } from "../config/call-frames.js";
import type { GraphNode, ModuleConfigNode } from "../config/index.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import { combineErrors, DiagnosticList } from "../diagnostics/diagnostic-list.js";

const getErrorKey = ({ code, range }: HclError): string => JSON.stringify([code, range]);

/**
 * Collects the errors of the passes over a dependency graph. As in Terraform's graph walk, the dependents of a failed
 * node are skipped, so one error does not cascade.
 */
export class NodeDiagnostics {
  readonly #errors = new DiagnosticList();
  /** For each failed node, the code and range of each error that `recover` has recorded for it. */
  readonly #failedNodes = new Map<GraphNode, Set<string>>();
  /** The modules whose call has a failed expansion node. */
  readonly #failedModules = new Set<ModuleConfigNode>();

  /** Records `error`, which occurred in the module `scope`, and adds the call trace to its message. */
  add(error: HclError, scope: ModuleConfigNode): void {
    // The list compares messages. Adding the trace afterwards reports an error once for all calls of a module.
    const { diagnostics } = error;
    try {
      this.#errors.add(error);
    } finally {
      for (const diagnostic of diagnostics) addCallTrace(diagnostic, getCallFrames(scope));
    }
  }

  markFailed(node: GraphNode): void {
    this.#failedNodes.getOrInsert(node, new Set());
    if (node.kind === "expansion") this.#failedModules.add(node.child);
  }

  hasFailed(node: GraphNode): boolean {
    return this.#failedNodes.has(node);
  }

  /** Whether `node` or one of its dependencies has failed. Must be called for each node, in dependency order. */
  shouldSkip(node: GraphNode): boolean {
    if (this.#failedNodes.size === 0) return false;
    const isSkipped =
      this.#failedNodes.has(node) ||
      this.#failedModules.has(node.kind === "module" ? node.child : node.scope) ||
      node.dependencies.some((dependency) => this.#failedNodes.has(dependency));
    if (isSkipped) this.markFailed(node);
    return isSkipped;
  }

  /** Returns the result of `action`. If it throws an `HclError`, records that as a failure of `node`. */
  recover<Result>(node: GraphNode, action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof HclError)) throw error;
      this.markFailed(node);
      // Lowering and validation can word the same error differently.
      const errorKeys = this.#failedNodes.get(node)!;
      const newErrors = error.diagnostics.filter((diagnostic) => !errorKeys.has(getErrorKey(diagnostic)));
      for (const diagnostic of newErrors) errorKeys.add(getErrorKey(diagnostic));
      if (newErrors.length > 0) this.add(combineErrors(newErrors), node.scope);
      return undefined;
    }
  }

  /** Throws all recorded errors, in source order. */
  throwIfErrors(): void {
    collectErrors(() => this.#errors.throwIfErrors());
  }
}
