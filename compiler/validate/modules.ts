// Terraform's validate walk over a dependency graph. It evaluates expressions with input variables unknown, so it also
// finds the errors in resources and modules that have no instances.
import { INVALID_VALUE_FOR_VARIABLE, INVALID_VARIABLE_VALIDATION_RESULT } from "../../runtime/errors/catalogue.js";
import { VariablesError } from "../../runtime/errors/variables-error.js";
import { getRuleFailureMessage } from "../../runtime/operations/validation.js";
import { toRange } from "../../runtime/support/error.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { applyDefaults } from "../../runtime/values/defaults.js";
import { Unknown, type Type, type Value } from "../../runtime/values/model.js";
import { isNull, SENSITIVE, unmark, withMarks } from "../../runtime/values/values.js";
import { visitExpressions } from "../config/dependencies.js";
import { validateDynamicBlocks } from "../config/dynamic-references.js";
import type { Declaration, GraphNode, InputVariable, Module, ModuleConfigNode, Output } from "../config/index.js";
import { combineErrors } from "../diagnostics/diagnostic-list.js";
import {
  createArgumentTypeError,
  createDeprecatedRootOutputError,
  createNullArgumentError,
} from "../diagnostics/messages/modules.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { CompileBudget } from "../evaluate/budget.js";
import { decodeDeclaredType, isSensitiveOrEphemeral, type TypedVariable } from "../evaluate/typed-variable.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import type { Expression } from "../syntax/ast.js";
import { listDescendants } from "../syntax/references.js";
import { ModuleValidator, type ValidationResources } from "./module-validator.js";
import { NodeDiagnostics } from "./node-diagnostics.js";
import { findSchemaErrors } from "./provider-schema.js";
import { findBodyErrors } from "./resource-body.js";

/** Whether `node` is a literal or a one-step reference such as `var.name`, which reference resolution has checked. */
function isInfallible(node: Expression): boolean {
  return node.kind === "literal" || (node.kind === "attribute" && node.target.kind === "variable");
}

/** Lowering defers the errors in the body of a loop to run time. */
const hasLoop = (expression: Expression): boolean =>
  listDescendants(expression).some(({ kind }) => kind === "for" || kind === "templateFor" || kind === "splat");

const hasExpandedCall = ({ caller }: ModuleConfigNode): boolean =>
  caller !== undefined && (caller.call.expansion !== undefined || hasExpandedCall(caller.scope));

/**
 * Returns the outputs and locals of the root module that have no loop, that depend on no variable or module call, and
 * that no validated node reads. They are always evaluated, and lowering reports every error that validation would.
 */
function findNodesToSkip(order: readonly GraphNode[]): Set<GraphNode> {
  const skippedNodes = new Set<GraphNode>();
  // Variables and module calls have types in this pass, and so do the locals that are derived from them.
  const isTyped = (dependency: GraphNode): boolean =>
    dependency.kind === "variable" ||
    dependency.kind === "module" ||
    (dependency.kind === "local" && !skippedNodes.has(dependency));
  for (const node of order) {
    if (node.scope.caller || (node.kind !== "output" && node.kind !== "local")) continue;
    if (!node.dependencies.some(isTyped) && !hasLoop(node.declaration.value)) skippedNodes.add(node);
  }
  for (const node of skippedNodes.size > 0 ? order.toReversed() : []) {
    if (skippedNodes.has(node)) continue;
    for (const dependency of node.dependencies) if (dependency.kind === "local") skippedNodes.delete(dependency);
  }
  return skippedNodes;
}

export class ValidationPass {
  readonly diagnostics = new NodeDiagnostics();
  readonly #validators = new Map<Module, ModuleValidator>();
  readonly #outputTypes = new Map<Output, Type>();

  constructor(
    private readonly budget: CompileBudget & { readonly builtIns: FunctionRegistry },
    private readonly externalResources: ValidationResources,
  ) {}

  getValidator(scope: ModuleConfigNode): ModuleValidator {
    return this.#validators.getOrInsertComputed(scope.module, () => {
      const validator = new ModuleValidator(scope, this.budget, this.externalResources);
      for (const error of validator.variableErrors.values()) this.diagnostics.add(error, scope);
      return validator;
    });
  }

  getVariable(scope: ModuleConfigNode, name: string): TypedVariable {
    return this.getValidator(scope).variables.get(name)!;
  }

  getOutputType(output: Output): Type {
    return this.#outputTypes.getOrInsertComputed(output, () => decodeDeclaredType(output, this.budget));
  }

  #validateOutput(output: Output, { caller }: ModuleConfigNode): void {
    this.getOutputType(output);
    if (!caller && output.deprecated !== undefined) throw createDeprecatedRootOutputError(output.span, output.address);
  }

  /**
   * Converts the call's argument for the variable `name`, and returns its value in this pass, if it has one. Evaluation
   * does not convert the arguments of a call that has no instances.
   */
  #validateArgument(scope: ModuleConfigNode, name: string): Value | undefined {
    const { call, scope: caller } = scope.caller!;
    const argument = call.arguments.get(name)?.value;
    const { declaration, type, default: defaultValue } = this.getVariable(scope, name);
    if (!argument) return defaultValue;
    const value = this.getValidator(caller).validateExpression(argument);
    if (value === undefined) return undefined;
    const converted = convert(applyDefaults(value, type), type);
    const address = scope.prefix + declaration.address;
    if (!(converted instanceof ConversionFailure)) {
      if (declaration.nullable || !isNull(converted)) return converted;
      if (defaultValue !== undefined) return defaultValue;
      throw createNullArgumentError(argument, address);
    }
    throw isSensitiveOrEphemeral(declaration)
      ? createArgumentTypeError(declaration.span, address)
      : createArgumentTypeError(argument, address, converted.detail);
  }

  /** A constant argument must satisfy the variable's validation rules even if the call has no instances. */
  validateRules(scope: ModuleConfigNode, declaration: InputVariable): void {
    const { name, address, validations } = declaration;
    const argumentValue = this.#validateArgument(scope, name);
    if (argumentValue === undefined || argumentValue instanceof Unknown) return;
    const value = withMarks(argumentValue, isSensitiveOrEphemeral(declaration) ? SENSITIVE : 0);
    for (const { condition, errorMessage } of validations) {
      const [result, messageValue] = [condition, errorMessage].map((node) =>
        this.getValidator(scope).evaluateExpression(node, name, value),
      );
      if (result === undefined || messageValue === undefined || unmark(messageValue) instanceof Unknown) continue;
      const location = getLocation(condition);
      const message = getRuleFailureMessage(result, messageValue, INVALID_VARIABLE_VALIDATION_RESULT, location);
      if (message === undefined) continue;
      const errorKind = INVALID_VALUE_FOR_VARIABLE;
      const problem = {
        variable: name,
        address: scope.prefix + address,
        path: [],
        code: errorKind.code,
        summary: errorKind.summary,
        message,
        range: toRange(location),
      };
      throw new VariablesError([problem], location);
    }
  }

  #validateNode(node: GraphNode): void {
    const { kind, declaration, scope } = node;
    if (kind === "local")
      return this.getValidator(scope).defineValue(
        declaration.address,
        this.getValidator(scope).validateExpression(declaration.value),
      );
    if (kind === "variable" && scope.caller) return void this.#validateArgument(scope, declaration.name);
    if (kind === "validation" && hasExpandedCall(scope)) this.validateRules(scope, declaration);
    if (kind === "resource")
      validateDynamicBlocks(declaration, scope, (value) => this.getValidator(scope).validateExpression(value));
    visitExpressions(node, scope, (expression, referenceContext, role) => {
      // Terraform does not validate the content of a dynamic block whose for_each is known to be empty.
      if (role === "depends_on" || referenceContext.iterators || isInfallible(expression)) return;
      this.diagnostics.recover(node, () => this.getValidator(referenceContext.scope).validateExpression(expression));
    });
    if (kind === "resource" && declaration.provider.resolved?.isExact) {
      const errors = findSchemaErrors(declaration, (value) => this.getValidator(scope).validateExpression(value));
      if (errors.length > 0) throw combineErrors(errors);
    }
  }

  /** Records the errors of the nodes of `order` in `diagnostics`. The expressions of `skippedNodes` are not evaluated. */
  collectErrors(order: readonly GraphNode[], skippedNodes = findNodesToSkip(order)): void {
    const { diagnostics } = this;
    // The declarations that have passed. Only the result of a variable and of its rules depends on the module's call.
    const validDeclarations = new Set<Declaration>();
    for (const node of order) {
      const { kind, declaration, scope } = node;
      const { variableErrors } = this.getValidator(scope);
      if (kind === "variable" && variableErrors.has(declaration.name)) diagnostics.markFailed(node);
      if (diagnostics.shouldSkip(node) || kind === "module" || validDeclarations.has(declaration)) continue;
      if (kind === "variable" && !scope.caller?.call.arguments.has(declaration.name)) continue;
      for (const error of kind === "resource" ? findBodyErrors(declaration) : []) {
        diagnostics.markFailed(node);
        diagnostics.add(error, scope);
      }
      if (kind === "output") diagnostics.recover(node, () => this.#validateOutput(declaration, scope));
      if (!skippedNodes.has(node)) this.collectNodeErrors(node);
      if (kind !== "variable" && kind !== "validation" && !diagnostics.hasFailed(node))
        validDeclarations.add(declaration);
    }
  }

  /** Records the errors of all expressions of `node` in `diagnostics`. */
  collectNodeErrors(node: GraphNode): void {
    this.diagnostics.recover(node, () => this.#validateNode(node));
  }

  /** Throws the errors of all nodes of `order`. */
  validateNodes(order: readonly GraphNode[]): void {
    this.collectErrors(order, new Set());
    this.diagnostics.throwIfErrors();
  }
}
