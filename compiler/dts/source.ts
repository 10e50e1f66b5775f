import { trustsInput } from "../codegen/core/trusted-input.js";
import type { SourceProgram } from "../codegen/programs.js";
import { declareDefinitions, declareExpression } from "./expressions.js";
import { declareModule } from "./module.js";
import { TypePrinter } from "./types.js";

/** Returns the `.d.ts` of any kind of source. */
export function declareSource(program: SourceProgram): string {
  if (program.kind === "module") return declareModule(program, trustsInput(program.unit));
  if (program.kind === "definitions") return declareDefinitions(program);
  if (program.kind === "template") return declareExpression(program, "variables");
  const printer = new TypePrinter();
  return printer.printFile([`declare const values: ${printer.printResult(program.result)};\nexport default values;`]);
}
