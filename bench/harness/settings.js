// Iteration counts, durations and size limits of a run.

export const settings = {
  /** Timing rounds per implementation. The fastest round is reported. */
  roundCount: 5,
  roundMs: 10,
  /** Round duration for slow calls, which must span several garbage collections. */
  longRoundMs: 40,
  warmUpMs: 25,
  /** Each function of a module runs once per call, so V8 optimizes it only after thousands of calls. */
  longWarmUpMs: 5_000,
  /** Rounds of a process that takes tens of milliseconds. */
  startupRoundCount: 15,
  /** Rounds of a build or a plan. */
  commandRoundCount: 3,
  goRoundMs: 15,
  goTimeoutMs: 15_000,
  /** Largest input size for peers. */
  maxPeerSize: Infinity,
  /** Whether every workload runs at size 100,000, or only the documentation workloads. */
  runsAllLargeInputs: true,
  growthSizes: [2_000, 32_000],
  buildServiceCounts: [50, 200, 800],
  /** Distinct expressions evaluated to measure heap growth. */
  heapExpressionCount: 50_000,
};

export function enableQuickMode() {
  Object.assign(settings, {
    roundCount: 3,
    roundMs: 3,
    longRoundMs: 10,
    warmUpMs: 10,
    longWarmUpMs: 1_000,
    startupRoundCount: 5,
    commandRoundCount: 1,
    goRoundMs: 3,
    goTimeoutMs: 1_000,
    maxPeerSize: 1_000,
    runsAllLargeInputs: false,
    growthSizes: [500, 8_000],
    buildServiceCounts: [50, 200],
  });
}
