import { settings } from "./settings.js";

/** A call slower than this is timed in rounds of `settings.longRoundMs`. */
const LONG_CALL_MS = 0.5;
/** A peer whose first batch is slower than this is timed once: it warms up within that batch. */
const SINGLE_SAMPLE_MS = 250;

const AsyncFunction = (async () => {}).constructor;
let loopCount = 0;

/** Returns a loop with unique source text, so that V8 shares no inline cache between implementations. */
function createTimingLoop(isAsync) {
  const body = `// ${loopCount++}
    const start = performance.now();
    for (let i = 0, inputIndex = 0; i < callCount; i++) {
      sink.result = ${isAsync ? "await" : ""} run(inputs[inputIndex]);
      if (++inputIndex === inputs.length) inputIndex = 0;
    }
    return performance.now() - start;`;
  return new (isAsync ? AsyncFunction : Function)("run", "inputs", "callCount", "sink", body);
}

/** Warms up an implementation, and returns a function that times one round in nanoseconds per call. */
async function createRoundTimer({ run, isAsync, allowsSingleSample }, inputs) {
  const { roundMs, longRoundMs, warmUpMs } = settings;
  const runLoop = createTimingLoop(isAsync);
  const sink = {};
  let callCount = inputs.length;
  let elapsedMs = await runLoop(run, inputs, callCount, sink);
  if (allowsSingleSample && elapsedMs > SINGLE_SAMPLE_MS) return () => (elapsedMs * 1e6) / callCount;
  for (let totalMs = elapsedMs; elapsedMs < roundMs || totalMs < warmUpMs; totalMs += elapsedMs) {
    if (elapsedMs < roundMs) callCount *= 2;
    elapsedMs = await runLoop(run, inputs, callCount, sink);
  }
  const minRoundMs = elapsedMs / callCount > LONG_CALL_MS ? longRoundMs : roundMs / 2;
  return async () => {
    let [totalMs, batchCount] = [0, 0];
    for (; totalMs < minRoundMs; batchCount++) totalMs += await runLoop(run, inputs, callCount, sink);
    return (totalMs * 1e6) / (callCount * batchCount);
  };
}

/**
 * Times `{ name: { run, isAsync?, allowsSingleSample? } }` in interleaved rounds. Returns each implementation's
 * nanoseconds per call in its fastest round.
 */
export async function timeImplementations(implementations, inputs) {
  const timers = [];
  for (const [name, implementation] of Object.entries(implementations))
    timers.push([name, await createRoundTimer(implementation, inputs)]);
  const minimums = {};
  for (let round = 0; round < settings.roundCount; round++) {
    for (const [name, timeRound] of timers) minimums[name] = Math.min(minimums[name] ?? Infinity, await timeRound());
    // Rotate the order, so that garbage collection is not always charged to the same implementation.
    timers.push(...timers.splice(0, 1));
  }
  return minimums;
}

/** Returns the nanoseconds per call of a large program, such as the parser, after `settings.longWarmUpMs`. */
export async function timeAfterLongWarmUp(run, input) {
  for (const start = performance.now(); performance.now() - start < settings.longWarmUpMs;) run(input);
  return (await timeImplementations({ program: { run } }, [input])).program;
}

/** Like `timeImplementations`, for slow synchronous `jobs`, such as processes, that run once per round. */
export function timeJobs(jobs, roundCount) {
  const minimums = {};
  for (let round = 0; round < roundCount; round++) {
    for (const [name, runJob] of Object.entries(jobs)) {
      const start = performance.now();
      runJob();
      minimums[name] = Math.min(minimums[name] ?? Infinity, (performance.now() - start) * 1e6);
    }
  }
  return minimums;
}
