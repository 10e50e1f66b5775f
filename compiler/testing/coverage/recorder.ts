import type { Span } from "../../diagnostics/source-file.js";
import type { Branch } from "../../evaluate/branches.js";

const getCounterKey = ({ start, end }: Span, branch: Branch): string => `${start} ${end} ${branch}`;

/** Counts branches by position and not by syntax node, because a file may be parsed more than once. */
export class BranchRecorder {
  readonly #countsByFile = new Map<string, Map<string, number>>();

  readonly onBranch = (span: Span, branch: Branch): void => {
    const counts = this.#countsByFile.getOrInsertComputed(span.file.filename, () => new Map());
    const key = getCounterKey(span, branch);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  };

  getCount(span: Span, branch: Branch): number {
    return this.#countsByFile.get(span.file.filename)?.get(getCounterKey(span, branch)) ?? 0;
  }
}
