// Evaluates an expression outside any module, for `eval`, and for the console in a directory with no configuration.
import { REFERENCE_TO_UNDECLARED_INPUT_VARIABLE, UNKNOWN_VARIABLE } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { quoteString } from "../../runtime/support/message-format.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { formatSuggestion } from "../../runtime/support/suggest.js";
import type { Value } from "../../runtime/values/model.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import { createFunctionResolver } from "../evaluate/functions.js";
import { evaluateExpression, unwrapResult, type EvaluationEnvironment } from "../evaluate/index.js";
import { getStepName } from "../frontends/config/symbols.js";
import { createFileResources } from "../frontends/file-resources.js";
import type { DiskFileSystem } from "../node/disk.js";
import { readWorkspace } from "../node/workspace.js";
import type { Expression } from "../syntax/ast.js";
import type { Arguments } from "./arguments.js";
import { loadHostFunctions } from "./settings.js";
import { readStandaloneVariables } from "./variables.js";

/** Resolves `var`, `path` and `terraform`. */
function createResolver(
  variables: Record<string, Value>,
  workspace: string,
  cwd: string,
): EvaluationEnvironment["resolve"] {
  const roots: Record<string, Record<string, Value>> = {
    var: variables,
    path: { module: ".", root: ".", cwd },
    terraform: { workspace },
  };
  return (root, steps) => {
    const members = getOwnProperty(roots, root.name);
    if (!members) {
      const detail = `The name ${quoteString(root.name)} is not defined. Outside a module, the only names are var, path and terraform.`;
      return { value: new EvaluationFailure(UNKNOWN_VARIABLE, detail), consumedStepCount: 0 };
    }
    const name = members === variables ? getStepName(steps) : undefined;
    if (name === undefined || Object.hasOwn(variables, name)) return { value: members, consumedStepCount: 0 };
    const detail = `No option sets var.${name}.${formatSuggestion(name, Object.keys(variables)) || ` Give --var ${name}=VALUE.`}`;
    return { value: new EvaluationFailure(REFERENCE_TO_UNDECLARED_INPUT_VARIABLE, detail), consumedStepCount: 1 };
  };
}

/** Returns a function that evaluates an expression to a `Value`, with its type, exact numbers and marks. */
export async function createStandaloneEvaluator(
  args: Arguments,
  disk: DiskFileSystem,
  limits: Limits,
): Promise<(node: Expression) => Value> {
  const functions = await loadHostFunctions(args, limits);
  const { hostFunctions, files, cwd } = createFileResources(
    { limits, functions, inProcess: true },
    disk,
    disk.directory,
  );
  const variables = readStandaloneVariables(args, limits);
  const environment = {
    resolve: createResolver(variables, readWorkspace(disk), cwd),
    getFunction: createFunctionResolver({
      builtIns: ALL_FUNCTIONS,
      limits,
      hostFunctions,
      fileReader: files!.fileReader,
    }),
  };
  return (node) => {
    resetEvaluationState(limits, variables, node.file.text.length);
    return unwrapResult(evaluateExpression(node, environment));
  };
}
