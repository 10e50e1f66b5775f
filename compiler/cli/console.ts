import { resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import { DYNAMIC } from "../../runtime/values/values.js";
import { planModule } from "../api/plan.js";
import type { ModuleConfigNode } from "../config/index.js";
import { listConfigurationFiles } from "../config/module.js";
import { SourceFile } from "../diagnostics/source-file.js";
import { DiskFileSystem } from "../node/disk.js";
import { functionGroupNames } from "../signatures/names.js";
import type { Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/index.js";
import type { Arguments } from "./arguments.js";
import { formatConsoleValue } from "./eval.js";
import { readExpressions } from "./prompt.js";
import { openModule } from "./session.js";
import { getRootOption, parseLimitOptions } from "./settings.js";
import { createStandaloneEvaluator } from "./standalone.js";
import { reportError, writeOutput } from "./terminal.js";

interface ConsoleScope {
  evaluate(node: Expression): Value;
  /** The addresses offered for tab completion. */
  readonly names: readonly string[];
}

const BUILT_IN_NAMES = ["path.module", "path.root", "path.cwd", "terraform.workspace", "try(", "can("];

const HELP = `Type an expression to see its value. It goes on to the next line while a bracket or a heredoc is open.
Tab completes a name, and the arrow keys go through earlier lines. Ctrl-C drops what you have typed.
To leave, type exit or press Ctrl-D.
`;

function listAddresses({ module, children }: ModuleConfigNode): string[] {
  const declarations = [module.variables, module.locals, module.resources].flatMap((group) => [...group.values()]);
  const outputs = [...children].flatMap(([name, child]) =>
    child.caller!.call.expansion || child.module.outputs.size === 0
      ? [`module.${name}`]
      : Array.from(child.module.outputs.keys(), (output) => `module.${name}.${output}`),
  );
  return declarations.map(({ address }) => address).concat(outputs);
}

async function openScope(args: Arguments, limits: Limits): Promise<ConsoleScope> {
  const disk = new DiskFileSystem(args.operand ?? ".", { root: getRootOption(args) });
  if (disk.kind(disk.source) === "directory" && listConfigurationFiles(disk, disk.source).length === 0)
    return { evaluate: await createStandaloneEvaluator(args, disk, limits), names: [] };

  const { root, options } = await openModule(args, disk, limits);
  // As in Terraform's console, a required variable with no value is unknown.
  for (const [name, variable] of root.module.variables)
    if (!variable.default && !Object.hasOwn(options.variables, name)) setOwnProperty(options.variables, name, DYNAMIC);
  return {
    evaluate: (expression) => planModule(disk, disk.source, { ...options, expression }).value as Value,
    names: listAddresses(root).concat(Object.keys(options.functions ?? {}).map((name) => `${name}(`)),
  };
}

export async function run(args: Arguments): Promise<number> {
  const limits = parseLimitOptions(args);
  const { evaluate, names } = await openScope(args, limits);
  const functions = Array.from(functionGroupNames.keys(), (name) => `${name}(`);
  let status = 0;
  await readExpressions([...names, ...BUILT_IN_NAMES, ...functions], (text) => {
    if (text.trim() === "help") return writeOutput("stdout", HELP);
    try {
      const node = parseExpression(new SourceFile("<console-input>", text), limits);
      const value = evaluate(node);
      resetEvaluationState(limits);
      writeOutput("stdout", formatConsoleValue(node, value));
    } catch (error) {
      reportError(error);
      if (!process.stdin.isTTY) status = 1;
    }
  });
  return status;
}
