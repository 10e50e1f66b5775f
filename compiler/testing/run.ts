// Executes one run block: its plan, its apply, its expected failures and its assertions.
import { markAsWarning, type HclError } from "../../runtime/support/error.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import { DYNAMIC } from "../../runtime/values/values.js";
import { createMissingImportTargetError } from "../diagnostics/messages/refactoring.js";
import * as messages from "../diagnostics/messages/tests.js";
import { getLocals } from "../interpret/interpreter.js";
import type { Scope } from "../interpret/scope.js";
import { findSchemaWarnings } from "../validate/provider-schema.js";
import { createAssertionEnvironment, evaluateAssertions } from "./assertions.js";
import type { RunBlock } from "./model.js";
import { Operation, type Failure, type RunContext } from "./operation.js";
import { getResourceSchema } from "./providers.js";
import type { RunResult } from "./results.js";
import type { State } from "./state.js";
import { removeInstanceKeys } from "./syntax.js";
import type { TestVariables } from "./variables.js";

type RunOutcome = Pick<RunResult, "status" | "diagnostics" | "warnings" | "plan"> & {
  /** Present if an apply started. */
  readonly state?: State;
};

const listErrors = (failures: readonly Failure[]): HclError[] => failures.flatMap(({ error }) => error.diagnostics);

const UNCHECKABLE_ADDRESS = /^(?:local|module|run|path|terraform|count|each)\.|^[^.]*$/;

function checkExpectedFailures({ expectedFailures }: RunBlock): void {
  for (const [address, span] of expectedFailures)
    if (UNCHECKABLE_ADDRESS.test(address)) throw messages.createInvalidExpectedFailureError(span);
}

/** Terraform rejects the apply of a run that leaves an ephemeral variable at its default. */
function checkEphemeralInputs({ module, inputs }: RunContext): void {
  for (const { ephemeral, name, span } of module.root.module.variables.values())
    if (ephemeral && !inputs.values.has(name)) throw messages.createUnsetEphemeralVariableError(span, name);
}

/** Returns the errors that `expect_failures` does not name, and an error for each object in it that did not fail. */
function matchExpectedFailures(
  { expectedFailures }: RunBlock,
  failures: readonly Failure[],
): { unexpected: HclError[]; missing: HclError[] } {
  const matches = failures.map(({ subjects }) => subjects.find((subject) => expectedFailures.has(subject)));
  return {
    unexpected: listErrors(failures.filter((_, index) => matches[index] === undefined)),
    missing: [...expectedFailures]
      .filter(([address]) => !matches.includes(address))
      .map(([address, span]) => messages.createMissingFailureError(span, address)),
  };
}

/** Returns an error for each instance with `prevent_destroy` that `plan` would delete. */
function findDeletionErrors({ module, priorState }: RunContext, plan: Operation): HclError[] {
  const protectedAddresses = new Set(
    module.order
      .filter((node) => node.kind === "resource" && node.declaration.preventDestroy)
      .map(({ scope, declaration }) => scope.prefix + declaration.address),
  );
  return [...priorState]
    .filter(
      ([address]) => protectedAddresses.has(removeInstanceKeys(address)) && !plan.lifecycle.instances.has(address),
    )
    .map(([address, { resource }]) => messages.createPreventedDestroyError(resource.span, address));
}

/** Returns an error for each `import` block whose target is not in `plan`. */
function findImportErrors({ planOptions }: RunBlock, plan: Operation): HclError[] {
  return [...plan.imports.values()]
    .filter(({ address }) => planOptions.targets.length === 0 && !plan.lifecycle.instances.has(address))
    .map(({ span, address }) => createMissingImportTargetError(span, address));
}

/** An apply that covers only part of the module deletes no instance. */
function getNewState({ run: { planOptions }, priorState }: RunContext, apply: Operation): State {
  const isPartial = !apply.isComplete || planOptions.isRefreshOnly || planOptions.targets.length > 0;
  return isPartial ? new Map([...priorState, ...apply.lifecycle.instances]) : apply.lifecycle.instances;
}

/** An output that was not evaluated is unknown. */
function getOutputs({ frame: { config, outputs } }: Scope): Record<string, Value> {
  const getOutput = (name: string): Value => (Object.hasOwn(outputs, name) ? getOwnProperty(outputs, name)! : DYNAMIC);
  return Object.fromEntries(config.module.outputs.keys().map((name) => [name, getOutput(name)]));
}

/** Returns the warnings about what the run could not do as Terraform does. */
function findLimitationWarnings(
  { command }: RunBlock,
  { evaluatedResources }: Operation,
  hasErrors: boolean,
): HclError[] {
  return [...evaluatedResources].flatMap((resource) => {
    const { span, type, address, applyTimeExpressions, replaceTriggeredBy, providerKey } = resource;
    if (hasErrors && !getResourceSchema(resource)) return messages.createMissingSchemaWarning(span, type);
    const hasProvisioner = applyTimeExpressions.length > replaceTriggeredBy.length + (providerKey ? 1 : 0);
    return hasProvisioner && command === "apply" ? messages.createSkippedProvisionerWarning(span, address) : [];
  });
}

export function executeRun(context: RunContext, variables: TestVariables): RunOutcome {
  const { run, module, inputs, mocks } = context;
  const warnings = [
    ...inputs.warnings,
    ...findSchemaWarnings(module.order),
    ...mocks.findUndeclaredTargets(module.order),
  ];
  checkExpectedFailures(run);
  let operation = new Operation(context);
  let state: State | undefined;
  const createOutcome = (status: RunOutcome["status"], diagnostics: HclError[]): RunOutcome => ({
    status,
    diagnostics,
    warnings: [...warnings, ...findLimitationWarnings(run, operation, status === "error")].map(markAsWarning),
    state,
  });

  if (operation.isComplete && !run.planOptions.isRefreshOnly) {
    const planErrors = [...findDeletionErrors(context, operation), ...findImportErrors(run, operation)];
    if (planErrors.length > 0) return createOutcome("error", planErrors);
  }
  if (run.command === "apply") {
    const failures = operation.failures.filter(({ isCheck }) => !isCheck);
    for (const [address, span] of run.expectedFailures) {
      if (failures.some(({ subjects }) => subjects.includes(address)))
        warnings.push(messages.createFailureWhilePlanningWarning(span, address));
    }
    if (failures.length > 0) return createOutcome("error", listErrors(failures));
    checkEphemeralInputs(context);
    operation = new Operation(context, operation);
    state = getNewState(context, operation);
  }

  // A missing failure is an error in a plan, but only fails an apply.
  const { unexpected, missing } = matchExpectedFailures(run, operation.failures);
  if (unexpected.length > 0 || (missing.length > 0 && run.command === "plan"))
    return createOutcome("error", [...unexpected, ...missing]);
  const { scope, evaluation } = operation;
  const outputs = getOutputs(scope);
  const { failures, errors } = evaluateAssertions(
    run.assertions,
    createAssertionEnvironment(scope, outputs, inputs, variables),
  );
  const diagnostics = [...missing, ...failures, ...errors];
  return {
    ...createOutcome(errors.length > 0 ? "error" : diagnostics.length > 0 ? "fail" : "pass", diagnostics),
    plan: { outputs, locals: getLocals(scope), resources: evaluation.resources, warnings: [] },
  };
}
