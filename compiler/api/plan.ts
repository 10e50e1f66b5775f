import { evaluateGraph } from "../../runtime/module/graph.js";
import { ModuleEvaluation } from "../../runtime/module/instance.js";
import { ResourceOverrides, type AttributeFunction } from "../../runtime/module/known.js";
import { convertVariable } from "../../runtime/module/values.js";
import { resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import {
  loadConfiguration,
  sortByDependencies,
  type FileSystem,
  type GraphNode,
  type ModuleConfigNode,
} from "../config/index.js";
import { getReferencedAddresses } from "../config/referenced-addresses.js";
import { createFileResources } from "../frontends/file-resources.js";
import { createLoadOptions, type ModuleOptions } from "../frontends/module.js";
import { getLocals, ModuleInterpreter } from "../interpret/interpreter.js";
import { prepareModule } from "../interpret/prepare.js";
import { resolveLimits } from "../options/options.js";
import { CheckResults } from "../plan-json/checks.js";
import type { PlanRun } from "../plan-json/run.js";
import { getModuleAddress } from "../planner/address.js";
import { Importer } from "../planner/imports.js";
import { Planner } from "../planner/planner.js";
import type { PriorState } from "../planner/prior-state.js";
import { listInvalidatingResources } from "../planner/triggers.js";
import type { Expression } from "../syntax/ast.js";
import { findSchemaWarnings } from "../validate/provider-schema.js";

export interface PlanOptions extends Omit<ModuleOptions, "constants"> {
  /** The values of the root variables. They may be unknown, and are converted to their declared types. */
  readonly variables?: Readonly<Record<string, Value>>;
  /** Attributes by address, as in the context of a compiled module. Any value in an attribute may be `Marked`. */
  readonly known?: Readonly<Record<string, Value | AttributeFunction>>;
  /** Supplies the attributes of the instances that the configuration leaves unchanged. `known` takes precedence. */
  readonly state?: PriorState;
  readonly workspace?: string;
  /**
   * Evaluated in the scope of the root module, as the `value` of the plan. Only its dependencies are then evaluated.
   */
  readonly expression?: Expression;
}

/** With a prior state, the `targets` also need the resources whose changes would invalidate theirs. */
function orderNodes(
  root: ModuleConfigNode,
  targets: readonly string[] | undefined,
  state: PriorState,
  limits: Limits,
): GraphNode[] {
  const order = sortByDependencies(root, { targets, limits });
  if (!targets || state.size === 0) return order;
  const included = new Set(order.map(({ scope, declaration }) => scope.prefix + declaration.address));
  const missing = new Set(order.flatMap(listInvalidatingResources)).difference(included);
  return missing.size === 0 ? order : orderNodes(root, [...targets, ...missing], state, limits);
}

/** Loads a module and interprets it. */
export function planModule(fileSystem: FileSystem, source: string, options: PlanOptions): PlanRun {
  const { variables = {}, known = {}, state = new Map(), workspace = "default", expression } = options;
  const limits = resolveLimits(options);
  const root = loadConfiguration(
    fileSystem,
    source,
    createLoadOptions({ ...options, builtIns: ALL_FUNCTIONS }, variables),
  );
  const targets = expression ? getReferencedAddresses(expression, root) : options.targets;
  const order = orderNodes(root, targets, state, limits);
  const externalResources = createFileResources({ ...options, inProcess: true }, fileSystem, root.directory);
  const module = prepareModule(root, order, { builtIns: ALL_FUNCTIONS, limits }, externalResources);
  const checkResults = new CheckResults();
  const importer = new Importer(state);
  const interpreter = new ModuleInterpreter(module, {
    // As in `terraform console`, functions such as `timestamp` return their values for an expression.
    isPlan: !expression,
    onRule: checkResults.add,
    onImport: importer.addImport,
    readVariable({ declaration, type }) {
      const value = getOwnProperty(variables, declaration.name);
      return value === undefined ? undefined : convertVariable(value, type);
    },
  });

  const input = [variables, known, [...state.values()]];
  resetEvaluationState(limits, input, module.sourceLength);
  const run = new ModuleEvaluation(
    variables,
    new ResourceOverrides(known),
    workspace,
    new Planner(order, importer.state),
  );
  evaluateGraph(run, interpreter.nodes);
  if (!targets) importer.checkAddresses(root, run);
  const scope = interpreter.getScope(run.root);
  const { resources, dataSources, warnings } = run;
  const instances = run.instances.flat();
  return {
    outputs: scope.frame.outputs,
    locals: getLocals(scope),
    resources,
    dataSources,
    warnings: [...findSchemaWarnings(order), ...warnings],
    value: expression && scope.evaluate(expression),
    module,
    frames: new Map(instances.map((instance) => [getModuleAddress(instance), interpreter.getScope(instance).frame])),
    checkResults,
    imports: importer.imports,
    variables,
    isComplete: !targets,
    limits,
    input,
  };
}
