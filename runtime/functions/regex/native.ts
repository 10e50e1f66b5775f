import { consumeBudget } from "../../support/budget.js";
import type { GroupNames, Match, Pattern } from "./pattern.js";

export type Translation = [
  search: RegExp,
  /** If `search` skips offsets inside a leading run, this sticky pattern tries the offset at the end of a match. */
  resume: RegExp | null,
  /** An upper bound on the states visited per offset. */
  visits: number,
  matchesEmpty: boolean,
];

/** The number of state visits per cost unit. */
const VISITS_PER_COST_UNIT = 128;

/** A pattern that JavaScript's own engine runs. */
export class NativePattern implements Pattern {
  readonly global: RegExp | undefined;

  constructor(
    readonly names: GroupNames,
    private readonly search: RegExp,
    private readonly resume: RegExp | null,
    private readonly visits: number,
    matchesEmpty: boolean,
  ) {
    this.global = resume || matchesEmpty ? undefined : search;
  }

  consumeSearchBudget(text: string): void {
    consumeBudget(Math.ceil((text.length * this.visits) / VISITS_PER_COST_UNIT));
  }

  find(text: string, from: number): Match | null {
    const { search, resume } = this;
    if (resume !== null && from > 0) {
      resume.lastIndex = from;
      const match = resume.exec(text);
      if (match) return match;
    }
    search.lastIndex = from;
    return search.exec(text);
  }
}
