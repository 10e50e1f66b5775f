export interface Limits {
  /** Characters in one source file. */
  readonly sourceSize: number;
  /** Nodes in the syntax tree of one source file. Each line of a template counts as one. */
  readonly sourceNodes: number;
  /** Levels of nesting in a source: brackets, blocks, templates and modules. */
  readonly sourceDepth: number;
  /** Run-time reads and operations in the source of one expression. Constants do not count. */
  readonly operations: number;
  /** Estimated size of the code for one module or expression. A constant counts 10 and a loop 400. */
  readonly codeSize: number;
  /** Levels of nesting in data. */
  readonly dataDepth: number;
  /** UTF-16 code units in one string. */
  readonly stringLength: number;
  /** Digits in one number, written out without an exponent. */
  readonly numberDigits: number;
  /** Resource and module instances in one call of a module. */
  readonly instances: number;
  /** Distinct keys or set elements of one length above 16,383 in one call. */
  readonly longKeys: number;
  /** Cost units in one call. Visiting or creating one element costs about one unit. */
  readonly work: number;
  /** Cost units added to `work` for each character of input. If only `work` is set, this is 0. */
  readonly workPerCharacter: number;
}

/** The limits that apply at run time. The others apply to the compiler, and are omitted from application bundles. */
export type CallLimits = Omit<Limits, "sourceSize" | "sourceNodes" | "sourceDepth" | "operations" | "codeSize">;

export const callLimits: CallLimits = {
  dataDepth: 500,
  stringLength: 64_000_000,
  numberDigits: 10_000,
  instances: 100_000,
  longKeys: 100,
  work: 20_000_000,
  workPerCharacter: 16,
};

export const defaultLimits: Limits = /* @__PURE__ */ Object.assign(
  { sourceSize: 16_000_000, sourceNodes: 2_000_000, sourceDepth: 200, operations: 50_000, codeSize: 4_000_000 },
  callLimits,
);
