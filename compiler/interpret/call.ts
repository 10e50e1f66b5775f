// Interprets a module on host values, with the contract of a compiled module's default export.
import { attachLocation } from "../../runtime/errors/attach-location.js";
import { getNormalizedProperty } from "../../runtime/host/decode-shallow.js";
import { decodeTypedInput } from "../../runtime/host/decode-typed.js";
import { createVariableDecoder } from "../../runtime/host/decode-variable.js";
import { toHostValue } from "../../runtime/host/output.js";
import { callModule, getHostData, getHostResources, requireConstant } from "../../runtime/module/index.js";
import type { ModuleInstance } from "../../runtime/module/instance.js";
import type { ModuleContext } from "../../runtime/module/model.js";
import type { HclError } from "../../runtime/support/error.js";
import { enterCall, exitCall } from "../../runtime/support/evaluation-state.js";
import { mapRecord } from "../../runtime/support/records.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import type { Value } from "../../runtime/values/model.js";
import {
  createMemoryFileSystem,
  loadConfiguration,
  sortByDependencies,
  type Files,
  type ModuleConfigNode,
} from "../config/index.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { TypedVariable } from "../evaluate/typed-variable.js";
import { createFileResources } from "../frontends/file-resources.js";
import { createLoadOptions, type ModuleOptions } from "../frontends/module.js";
import { checkObject, resolveLimits } from "../options/options.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import { findSchemaWarnings } from "../validate/provider-schema.js";
import { getLocals, ModuleInterpreter } from "./interpreter.js";
import { assignVariable } from "./named-values.js";
import { prepareModule, type PreparedModule } from "./prepare.js";

export interface ModuleResult {
  readonly outputs: Record<string, unknown>;
  readonly locals: Record<string, unknown>;
  readonly resources: Record<string, Record<string, unknown>>;
  /** The arguments and the known attributes of each data source instance. */
  readonly data: Record<string, Record<string, unknown>>;
  /** Present if the module has `check` blocks or schema warnings. */
  readonly warnings?: HclError[];
}

function decodeVariable(
  variable: TypedVariable,
  { evaluation }: ModuleInstance,
  { constants }: ModuleConfigNode,
): Value | undefined {
  const { declaration, type } = variable;
  const input = getNormalizedProperty(evaluation.variables, declaration.name);
  const decode = createVariableDecoder((hostValue) => decodeTypedInput(type, hostValue), type);
  const value = input === undefined ? undefined : decode(input);
  if (constants.has(declaration.address)) {
    const loadTimeValue = convert(constants.get(declaration.address) as Value, type);
    requireConstant(assignVariable(variable, value), loadTimeValue instanceof ConversionFailure ? null : loadTimeValue);
  }
  return value;
}

function callPreparedModule(module: PreparedModule, variables: object, context: ModuleContext): ModuleResult {
  const interpreter = new ModuleInterpreter(module, {
    isPlan: true,
    readVariable: (variable, root) => decodeVariable(variable, root, module.root),
  });
  const root = callModule(interpreter.nodes, variables, context);
  const scope = interpreter.getScope(root);
  const warnings = [...findSchemaWarnings(module.order), ...root.evaluation.warnings];
  const hasChecks = module.order.some(({ kind }) => kind === "check");
  try {
    return {
      outputs: mapRecord(scope.frame.outputs, (value) => toHostValue(value)),
      locals: mapRecord(getLocals(scope), (value) => toHostValue(value)),
      resources: getHostResources(root) as ModuleResult["resources"],
      data: getHostData(root),
      ...((hasChecks || warnings.length > 0) && { warnings }),
    };
  } catch (error) {
    throw attachLocation(error, getLocation(module.order[0].declaration.span));
  }
}

export function evaluateModule(
  builtIns: FunctionRegistry,
  files: Files,
  variables: object = {},
  context: ModuleContext = {},
  options: ModuleOptions = {},
): ModuleResult {
  checkObject("The options argument", options);
  const limits = resolveLimits(options);
  const fileSystem = createMemoryFileSystem(files);
  const root = loadConfiguration(fileSystem, ".", createLoadOptions({ ...options, builtIns }, options.constants));
  const order = sortByDependencies(root, { targets: options.targets, limits });
  const externalResources = createFileResources({ ...options, inProcess: true }, fileSystem, root.directory);
  const module = prepareModule(root, order, { builtIns, limits }, externalResources);
  const outerState = enterCall([variables, context], module.sourceLength, limits);
  try {
    return callPreparedModule(module, variables, context);
  } finally {
    exitCall(outerState);
  }
}
