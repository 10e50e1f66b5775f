// Executes the run blocks of one file in order, and decides which of them are skipped.
import { HclError } from "../../runtime/support/error.js";
import { resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import type { ModuleConfigNode } from "../config/index.js";
import type { SuiteContext } from "./context.js";
import { MissingProviderError, Mocks } from "./mocks.js";
import type { RunBlock, TestFile } from "./model.js";
import type { TestModules } from "./modules.js";
import type { RunResult } from "./results.js";
import { executeRun } from "./run.js";
import { applyMoves, type State } from "./state.js";
import { TestVariables, UnavailableDependencyError } from "./variables.js";

export interface LoadedTestFile extends TestFile {
  /** The module of each run. */
  readonly roots: readonly ModuleConfigNode[];
}

/** A run that had an error or was skipped. */
interface IncompleteRun {
  readonly run: RunBlock;
  readonly stateKey: string;
  readonly missingProvider: string | undefined;
}

/** Whether `earlier` prevents `run`. References to its outputs are detected later, when they are evaluated. */
function isBlockedBy(earlier: IncompleteRun, run: RunBlock, stateKey: string): boolean {
  const sharesState = earlier.stateKey === stateKey;
  // Terraform would execute both runs, so only a state that is missing prevents the later one.
  if (earlier.missingProvider) return sharesState && earlier.run.command === "apply";
  return sharesState || !earlier.run.isParallel || !run.isParallel;
}

export function* runTestFile(
  file: LoadedTestFile,
  modules: TestModules,
  { options, limits }: SuiteContext,
): Generator<RunResult, readonly HclError[]> {
  const variables = new TestVariables(file, modules.getFunction, options, limits);
  const states = new Map<string, State>();
  const incompleteRuns: IncompleteRun[] = [];

  function getOutcome(run: RunBlock, root: ModuleConfigNode, stateKey: string): Partial<RunResult> {
    const blockers = incompleteRuns.filter((earlier) => isBlockedBy(earlier, run, stateKey));
    if (blockers.length > 0)
      return {
        missingProvider: blockers.every(({ missingProvider }) => missingProvider)
          ? blockers[0].missingProvider
          : undefined,
      };
    try {
      resetEvaluationState(limits);
      const inputs = variables.getRunVariables(run, root.module);
      const mocks = new Mocks(file, run, variables, options.mockProviders ?? false);
      const module = modules.prepare(root, run.planOptions.targets);
      const priorState = applyMoves(states.get(stateKey) ?? new Map(), root);
      const { state, ...outcome } = executeRun(
        { run, module, inputs, mocks, priorState, options, seed: `${file.path}:${run.name}` },
        variables,
      );
      if (state) states.set(stateKey, state);
      return outcome;
    } catch (error) {
      if (error instanceof MissingProviderError) return { missingProvider: error.message };
      if (error instanceof UnavailableDependencyError)
        return {
          missingProvider: incompleteRuns.find((earlier) => earlier.run.name === error.runName)?.missingProvider,
        };
      if (!(error instanceof HclError)) throw error;
      return { status: "error", diagnostics: error.diagnostics };
    }
  }

  for (const [index, run] of file.runs.entries()) {
    const { name, command } = run;
    const root = file.roots[index];
    const stateKey = run.stateKey ?? (run.module ? `./${root.path}` : "");
    const result: RunResult = {
      name,
      command,
      status: "skip",
      diagnostics: [],
      warnings: [],
      root,
      ...getOutcome(run, root, stateKey),
    };
    const isComplete = result.status === "pass" || result.status === "fail";
    if (!isComplete) incompleteRuns.push({ run, stateKey, missingProvider: result.missingProvider });
    variables.setRunOutputs(name, isComplete ? result.plan!.outputs : undefined);
    yield result;
  }
  resetEvaluationState(limits);
  return variables.collectErrors();
}
