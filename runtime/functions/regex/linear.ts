import { RE2JS, RE2JSSyntaxException } from "re2js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { isWordUnit } from "../../support/strings.js";
import type { GroupNames, Match, Pattern } from "./pattern.js";
import { normalizeClassNames } from "./unicode-classes.js";

type Engine = ReturnType<RE2JS["re2"]>;

/** The number of instructions that re2js executes per cost unit. */
const INSTRUCTIONS_PER_COST_UNIT = 8;
const COST_PER_SEARCH = 4;
const COST_PER_WIDE_RANGE = 30_000;

/** re2js's flags for the zero-width assertions that hold at an offset. */
const LINE_START = 1;
const LINE_END = 2;
const TEXT_START = 4;
const TEXT_END = 8;
const WORD_BOUNDARY = 16;
const NO_WORD_BOUNDARY = 32;

/**
 * An re2js input that consumes budget as it is read. One search is linear, but may read far past its match, so finding
 * all matches of `a*b|a` is quadratic in any RE2. The interface, including its method names, is internal to re2js, so
 * package.json pins an exact version.
 */
class MeteredInput {
  private pendingInstructions = 0;

  constructor(
    private readonly text: string,
    private readonly instructions: number,
    private nextUnreadOffset: number,
  ) {}

  /** The code point times 8, plus its width. */
  step(offset: number): number {
    // No engine runs an instruction twice at one offset.
    if (offset >= this.nextUnreadOffset) {
      this.nextUnreadOffset = offset + 1;
      if ((this.pendingInstructions += this.instructions) > 4096) this.flushCost();
    }
    if (offset >= this.text.length) return -8;
    const code = this.text.codePointAt(offset)!;
    return (code << 3) | (code > 0xffff ? 2 : 1);
  }

  context(offset: number): number {
    const { text } = this;
    const before = offset > 0 ? text.charCodeAt(offset - 1) : -1;
    const after = offset < text.length ? text.charCodeAt(offset) : -1;
    return (
      (before < 0 ? TEXT_START | LINE_START : before === 10 ? LINE_START : 0) |
      (after < 0 ? TEXT_END | LINE_END : after === 10 ? LINE_END : 0) |
      (isWordUnit(before) === isWordUnit(after) ? NO_WORD_BOUNDARY : WORD_BOUNDARY)
    );
  }

  /** Returns the distance from `from` to the next occurrence of the pattern's literal prefix, or -1. */
  index({ prefix }: Engine, from: number): number {
    const offset = this.text.indexOf(prefix, from);
    this.pendingInstructions += (offset < 0 ? this.text.length : offset) - from;
    return offset < 0 ? offset : offset - from;
  }

  prefixLength({ prefix }: Engine): number {
    return prefix.length;
  }

  canCheckPrefix(): boolean {
    return true;
  }

  endPos(): number {
    return this.text.length;
  }

  flushCost(): void {
    consumeBudget(COST_PER_SEARCH + Math.ceil(this.pendingInstructions / INSTRUCTIONS_PER_COST_UNIT));
    this.pendingInstructions = 0;
  }
}

/** A pattern that re2js runs. */
export class LinearPattern implements Pattern {
  readonly global = undefined;
  private readonly engine: Engine;

  constructor(
    readonly names: GroupNames,
    compiled: RE2JS,
  ) {
    this.engine = compiled.re2();
    // The prefilter scans the remaining subject before each search, which is quadratic over many matches.
    this.engine.prefilter = null;
  }

  get instructions(): number {
    return this.engine.numberOfInstructions();
  }

  /** Does nothing: `find` consumes budget incrementally. */
  consumeSearchBudget(): void {}

  find(text: string, from: number): Match | null {
    const { engine, names } = this;
    const subject = new MeteredInput(text, this.instructions * (1 + (names.length >> 2)), from);
    const offsets: number[] | null = engine.executeEngine(subject, from, 0, 2 * (names.length + 1));
    subject.flushCost();
    if (!offsets) return null;
    const groups: (string | undefined)[] = [];
    for (let offset = 0; offset <= 2 * names.length; offset += 2) {
      groups.push(offsets[offset] >= 0 ? text.slice(offsets[offset], offsets[offset + 1]) : undefined);
    }
    return Object.assign(groups, { index: offsets[0] }) as unknown as Match;
  }
}

/** Compiles `source`, whose groups must be unnamed. Returns the description of a syntax error as a string. */
export function compileLinearPattern(source: string, names: GroupNames): Pattern | string {
  // To case-fold a range, re2js iterates over all of its code points.
  if (/\(\?[msU]*i/.test(source))
    consumeBudget((source.match(/-(?:\\x\{|[^\0-\u07ff])/g)?.length ?? 0) * COST_PER_WIDE_RANGE);
  try {
    const compiled = RE2JS.compile(normalizeClassNames(source));
    consumeBudget(compiled.programSize() * 10);
    return new LinearPattern(names, compiled);
  } catch (thrown) {
    if (!(thrown instanceof RE2JSSyntaxException)) throw thrown;
    const fragment = thrown.getPattern();
    return `the regular expression is not valid (${thrown.getDescription()}${fragment ? `: ${quoteString(fragment)}` : ""})`;
  }
}
