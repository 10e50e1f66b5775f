// Evaluates the expressions of one module as Terraform's validation does: with its variables unknown.
import type { EvaluationFailure } from "../../runtime/errors/failure.js";
import { createFileFinder } from "../../runtime/functions/file/index.js";
import { HclError } from "../../runtime/support/error.js";
import { Unknown, type Type, type Value } from "../../runtime/values/model.js";
import { anyType, listOf, mapOf, numberType, objectOf, stringType } from "../../runtime/values/types.js";
import { getInstanceKeyKind } from "../config/addresses.js";
import type { ModuleConfigNode } from "../config/index.js";
import type { CompileBudget } from "../evaluate/budget.js";
import { createVariablesType, decodeTypedVariable, type TypedVariable } from "../evaluate/typed-variable.js";
import { isReaderName, type RootedFileReader } from "../files/rooted-reader.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import type { FunctionTraits } from "../signatures/traits.js";
import type { Expression } from "../syntax/ast.js";
import { createMarkedVariable, createValidator, type Lookup, type Validator } from "./expression.js";

/** The host functions and files that function calls can access. */
export interface ValidationResources {
  readonly hostFunctions: ReadonlyMap<string, unknown>;
  readonly files?: { readonly fileReader: RootedFileReader };
}

/**
 * Returns the failure of the function `name` for the file at `path`, if it cannot read it. A path outside the root
 * directory is an error only if the call is evaluated.
 */
function findFileFailure(
  { files }: ValidationResources,
  name: string,
  traits: FunctionTraits,
  path: string,
): EvaluationFailure | undefined {
  if (!files || !(isReaderName(name) || traits.templateSource === "file")) return undefined;
  try {
    return createFileFinder(files.fileReader, () => undefined)(path);
  } catch (error) {
    if (error instanceof HclError) return undefined;
    throw error;
  }
}

/** Returns the type of `module.NAME`. Terraform validates it as a list or map, which exposes undeclared outputs. */
function getCallType({ module, caller }: ModuleConfigNode): Type {
  const instance = objectOf(Object.fromEntries(Array.from(module.outputs.keys(), (name) => [name, anyType])));
  const { expansion } = caller!.call;
  const keyKind = getInstanceKeyKind(expansion);
  return !keyKind ? instance : keyKind === "count" ? listOf(instance) : mapOf(instance);
}

/** Validates the expressions of one module. All calls of that module share one validator. */
export class ModuleValidator {
  readonly variables = new Map<string, TypedVariable>();
  /** The errors in the types and defaults of variables, by name. Such a variable is absent from `variables`. */
  readonly variableErrors = new Map<string, HclError>();
  /** By address. Any other variable is an unknown of its declared type, and any other reference is opaque. */
  readonly #values = new Map<string, Value>();
  readonly #results = new Map<Expression, Value | undefined>();
  readonly #validate: Validator;
  readonly #lookup: Lookup = (root, name) => this.#values.get(`${root}.${name}`);

  constructor(
    { module, path, children }: ModuleConfigNode,
    budget: CompileBudget & { readonly builtIns: FunctionRegistry },
    externalResources: ValidationResources,
  ) {
    for (const [name, declaration] of module.variables) {
      try {
        this.variables.set(name, decodeTypedVariable(declaration, budget));
      } catch (error) {
        if (!(error instanceof HclError)) throw error;
        this.variableErrors.set(name, error);
      }
    }
    // An undeclared provider function is an error only if the call is evaluated.
    const mayExist = (name: string): boolean =>
      name.startsWith("provider::") || externalResources.hostFunctions.has(name);
    const types = new Map([["var", createVariablesType(this.variables.values())]]);
    this.#validate = createValidator(types, budget, mayExist, (name, file) =>
      findFileFailure(externalResources, name, budget.builtIns.get(name)!.rule, file),
    );
    for (const variable of this.variables.values())
      this.defineValue(variable.declaration.address, createMarkedVariable(variable));
    for (const [name, child] of children) this.defineValue(`module.${name}`, new Unknown(getCallType(child)));
    this.defineValue("path.module", path);
    this.defineValue("path.root", ".");
    this.defineValue("count.index", new Unknown(numberType));
    this.defineValue("each.key", new Unknown(stringType));
  }

  defineValue(address: string, value: Value | undefined): void {
    if (value !== undefined && !(value instanceof Unknown && value.type.kind === "any"))
      this.#values.set(address, value);
  }

  /** Evaluates `node` with the variable `name` set to `value`. Returns undefined if a limit is exceeded. */
  evaluateExpression(node: Expression, name?: string, value?: Value): Value | undefined {
    return this.#validate(node, (root, step) => (root === "var" && step === name ? value : this.#lookup(root, step)));
  }

  /** Validates `node` once for all calls of the module. */
  validateExpression(node: Expression): Value | undefined {
    if (!this.#results.has(node)) this.#results.set(node, this.evaluateExpression(node));
    return this.#results.get(node);
  }
}
