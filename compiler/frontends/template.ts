// Compiles a `.tftpl` file to a function `(variables) => string`.
import { INVALID_TEMPLATE_INTERPOLATION_VALUE } from "../../runtime/errors/catalogue.js";
import { coerceOperand } from "../codegen/core/coerce.js";
import { Context } from "../codegen/core/context.js";
import { lowerUnit, recordSourceLength } from "../codegen/core/entry-point.js";
import type { ExternalResources } from "../codegen/core/external-resources.js";
import { emitHostConversion } from "../codegen/core/host-conversion.js";
import type { Operand } from "../codegen/core/operand.js";
import { lowerExpression } from "../codegen/expressions/expression.js";
import type { TemplateProgram } from "../codegen/programs.js";
import type { SourceFile } from "../diagnostics/source-file.js";
import * as b from "../js/builders.js";
import { resolveLimits, type ExpressionOptions } from "../options/options.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import { parseTemplate } from "../syntax/index.js";
import { checkExpression, defineEntryPoint, getFileNameHint, parseTypesOption } from "./expression.js";
import { foldFileReads } from "./folding/expression.js";
import { runWithErrorChecks } from "./independent-errors.js";
import { createScopeEnvironment } from "./scope-environment.js";

export function createTemplateProgram(
  builtIns: FunctionRegistry,
  file: SourceFile,
  options: ExpressionOptions,
  externalResources: ExternalResources,
): TemplateProgram {
  const limits = resolveLimits(options);
  const node = parseTemplate(file, limits);
  const readLength = foldFileReads(builtIns, node, externalResources, limits);
  return lowerUnit({ limits, builtIns, trustInput: options.trustInput }, (unit) => {
    recordSourceLength(unit, "<folded files>", readLength);
    const types = parseTypesOption(unit, options);
    const variables = b.variable("variables");
    const context = new Context(unit, { ...createScopeEnvironment(variables, types), externalResources });
    // A template that is a single interpolation has the value of that expression, which need not be a string.
    const lowerResult = (): Operand =>
      emitHostConversion(
        context,
        coerceOperand(context, lowerExpression(node, context), "string", INVALID_TEMPLATE_INTERPOLATION_VALUE, node),
      );
    const { name, result } = runWithErrorChecks(
      () => defineEntryPoint(context, getFileNameHint(file.filename) ?? "render", node, variables, lowerResult),
      [() => checkExpression(context, node, types)],
    );
    return { kind: "template", unit, exports: new Map([["default", name]]), files: [file], node, types, result };
  });
}
