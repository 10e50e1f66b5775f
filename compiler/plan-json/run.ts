// The input of the plan document.
import type { Plan, PlannedResource } from "../../runtime/module/model.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { Value } from "../../runtime/values/model.js";
import type { PreparedModule } from "../interpret/prepare.js";
import type { ModuleFrame } from "../interpret/scope.js";
import type { ImportRequest } from "../planner/imports.js";
import type { CheckResults } from "./checks.js";

/** A plan, with the state of the run that made it. */
export interface PlanRun extends Plan {
  readonly dataSources: PlannedResource[];
  readonly module: PreparedModule;
  /** By the instance's address, which is empty for the root. */
  readonly frames: ReadonlyMap<string, ModuleFrame>;
  readonly checkResults: CheckResults;
  /** By the address of the imported instance. */
  readonly imports: ReadonlyMap<string, ImportRequest>;
  /** The root variables that are set, before conversion. */
  readonly variables: Readonly<Record<string, Value>>;
  /** False if targets excluded a part of the configuration. */
  readonly isComplete: boolean;
  readonly limits: Limits;
  /** All input of the run, whose size adds to the budget of printing. */
  readonly input: unknown;
}
