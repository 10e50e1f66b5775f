// The validation pass for a module that will not be run. It adds the checks of Terraform's validate walk that
// `ValidationPass` leaves to evaluation.
import { EPHEMERAL_VALUE_NOT_ALLOWED } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure, throwFailure } from "../../runtime/errors/failure.js";
import { expandCount, expandForEach, UnknownExpansionError } from "../../runtime/module/expansion.js";
import { rejectEphemeral, rejectSensitive } from "../../runtime/module/index.js";
import { ModuleEvaluation } from "../../runtime/module/instance.js";
import { ResourceOverrides } from "../../runtime/module/known.js";
import { resolveConstraint } from "../../runtime/values/convert.js";
import { Unknown } from "../../runtime/values/model.js";
import { isMappingKind } from "../../runtime/values/types.js";
import { EPHEMERAL, SENSITIVE, withMarks } from "../../runtime/values/values.js";
import type { Expansion, GraphNode, ModuleConfigNode, Output } from "../config/index.js";
import { createForEachTypeError } from "../diagnostics/messages/validate.js";
import { getLocation, type Span } from "../diagnostics/source-file.js";
import { ValidationPass } from "./modules.js";

function throwIfFailure(result: unknown, span: Span): void {
  if (result instanceof EvaluationFailure) throwFailure(result, getLocation(span));
}

export class CompleteValidationPass extends ValidationPass {
  override validateNodes(order: readonly GraphNode[]): void {
    for (const scope of new Set(order.map((node) => node.scope))) {
      const validator = this.getValidator(scope);
      for (const { declaration, type } of validator.variables.values()) {
        if (!declaration.ephemeral) continue;
        const marks = EPHEMERAL | (declaration.sensitive ? SENSITIVE : 0);
        validator.defineValue(declaration.address, withMarks(new Unknown(resolveConstraint(undefined, type)), marks));
      }
    }
    super.validateNodes(order);
  }

  override collectNodeErrors(node: GraphNode): void {
    super.collectNodeErrors(node);
    if (!this.diagnostics.hasFailed(node)) this.diagnostics.recover(node, () => this.#checkNode(node));
  }

  #checkNode({ kind, declaration, scope }: GraphNode): void {
    if (kind === "output") this.#checkOutput(declaration, scope);
    else if (kind === "resource" || kind === "expansion") this.#checkExpansion(declaration.expansion, scope);
    // `validateRules` converts the argument first.
    else if (kind === "validation" || (kind === "variable" && declaration.validations.length === 0))
      if (scope.caller) this.validateRules(scope, declaration);
  }

  #checkOutput(output: Output, scope: ModuleConfigNode): void {
    const value = this.getValidator(scope).validateExpression(output.value);
    if (value === undefined) return;
    if (!scope.caller && !output.sensitive) throwIfFailure(rejectSensitive(value), output.span);
    if (!output.ephemeral) throwIfFailure(rejectEphemeral(value, EPHEMERAL_VALUE_NOT_ALLOWED), output.value);
  }

  #checkExpansion(expansion: Expansion | undefined, scope: ModuleConfigNode): void {
    if (!expansion || expansion.kind === "enabled") return;
    const { kind, expression } = expansion;
    const value = this.getValidator(scope).validateExpression(expression);
    if (value === undefined) return;
    if (kind === "for_each" && value instanceof Unknown) {
      const typeKind = value.type.kind;
      if (typeKind !== "any" && typeKind !== "set" && !isMappingKind(typeKind))
        throw createForEachTypeError(expression, value.type);
    }
    const { root } = new ModuleEvaluation({}, new ResourceOverrides({}), "default");
    try {
      throwIfFailure((kind === "count" ? expandCount : expandForEach)(root, value), expression);
    } catch (error) {
      if (!(error instanceof UnknownExpansionError)) throw error;
    }
  }
}
