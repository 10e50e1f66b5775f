// The `configuration` and `variables` of a plan: the module tree as it is written, and its input.
import { getOwnProperty } from "../../runtime/support/records.js";
import { compareStrings } from "../../runtime/support/strings.js";
import type { Value } from "../../runtime/values/model.js";
import type { Expansion, InputVariable, ModuleConfigNode, Output, Resource } from "../config/index.js";
import type { Expression } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import { ExpressionEncoder } from "./expressions.js";
import { ProviderConfigTable } from "./provider-configs.js";
import { redactSourceAddress, redactVariable } from "./redact.js";
import { formatReference } from "./references.js";
import type { PlanRun } from "./run.js";
import type { SecretAnalysis } from "./secrets.js";
import { encodeValue, omitEmptyFields, type JsonObject, type Reveal } from "./values.js";

function encodeByName<Item>(items: ReadonlyMap<string, Item>, encode: (item: Item) => Value): JsonObject {
  return Object.fromEntries(items.entries().map(([name, item]) => [name, encode(item)]));
}

const encodeDependsOn = (dependsOn: readonly Expression[]): string[] =>
  dependsOn.flatMap(findReferences).map(formatReference);

function encodeExpansion(expansion: Expansion | undefined, encoder: ExpressionEncoder): JsonObject {
  if (!expansion || expansion.kind === "enabled") return {};
  return omitEmptyFields({ [`${expansion.kind}_expression`]: encoder.encodeExpression(expansion.expression) });
}

/** Returns a `source` or `version`, unless variables compute it. */
function getLiteralText(expression: Expression | undefined): string | undefined {
  return expression?.kind === "literal" ? `${expression.value}` : undefined;
}

function encodeOutput({ name, value, sensitive, description, dependsOn }: Output, encoder: ExpressionEncoder): Value {
  return {
    expression: encoder.encodeExpression(value, name),
    ...omitEmptyFields({ sensitive, description, depends_on: encodeDependsOn(dependsOn) }),
  };
}

export class ConfigurationEncoder {
  readonly #providers = new ProviderConfigTable();

  constructor(
    private readonly run: PlanRun,
    private readonly secrets: SecretAnalysis,
    private readonly reveal: Reveal,
  ) {}

  encodeConfiguration(): JsonObject {
    const rootModule = this.#encodeModule(this.run.module.root);
    return { ...omitEmptyFields({ provider_config: this.#providers.entries }), root_module: rootModule };
  }

  /** Encodes the value of each root variable: its input before conversion, or else its default. */
  encodeVariables(): JsonObject {
    const { root } = this.run.module;
    return encodeByName(root.module.variables, (variable) => {
      const input = getOwnProperty(this.run.variables, variable.name);
      const value = input === undefined ? this.#getDefault(root, variable) : input;
      return { value: this.#encodeVariableValue(root, variable, value ?? null) };
    });
  }

  #getDefault(config: ModuleConfigNode, { name }: InputVariable): Value | undefined {
    return this.run.module.declarations.getVariable(config, name).default;
  }

  #encodeVariableValue(config: ModuleConfigNode, variable: InputVariable, value: Value): Value {
    const secretPaths = this.secrets.getVariablePaths(config, variable.name);
    return encodeValue(this.reveal(redactVariable(variable, value, secretPaths))) ?? null;
  }

  #encodeVariable(config: ModuleConfigNode, variable: InputVariable): Value {
    const { description, sensitive } = variable;
    const defaultValue = this.#getDefault(config, variable);
    return {
      ...(defaultValue !== undefined && { default: this.#encodeVariableValue(config, variable, defaultValue) }),
      ...omitEmptyFields({ description, sensitive }),
    };
  }

  #encodeResource(config: ModuleConfigNode, resource: Resource, encoder: ExpressionEncoder): Value {
    const { address, mode, type, name, provider, body, expansion, dependsOn } = resource;
    const provisioners = resource.provisioners.map((provisioner) =>
      omitEmptyFields({ type: provisioner.type, expressions: encoder.encodeBody(provisioner.body) }),
    );
    return {
      address,
      mode: mode === "resource" ? "managed" : mode,
      type,
      name,
      provider_config_key: this.#providers.getKey(config, resource),
      schema_version: provider.schema?.version ?? 0,
      ...encodeExpansion(expansion, encoder),
      ...omitEmptyFields({
        provisioners,
        expressions: encoder.encodeBody(body),
        depends_on: encodeDependsOn(dependsOn),
      }),
    };
  }

  /** `encoder` is that of the calling module. */
  #encodeCall(child: ModuleConfigNode, encoder: ExpressionEncoder): Value {
    const { call } = child.caller!;
    const source = getLiteralText(call.source);
    return {
      module: this.#encodeModule(child),
      ...encodeExpansion(call.expansion, encoder),
      ...omitEmptyFields({
        source: source && redactSourceAddress(source),
        version_constraint: getLiteralText(call.version),
        expressions: encoder.encodeArguments(call.arguments.values()),
        depends_on: encodeDependsOn(call.dependsOn),
      }),
    };
  }

  #encodeModule(config: ModuleConfigNode): JsonObject {
    const { outputs, resources, variables } = config.module;
    const encoder = new ExpressionEncoder(config, this.secrets, this.reveal);
    this.#providers.addModule(config, encoder);
    const sortedResources = [...resources.values()].sort((a, b) => compareStrings(a.address, b.address));
    const encodeResources = (mode: Resource["mode"]): Value[] =>
      sortedResources
        .filter((resource) => resource.mode === mode)
        .map((resource) => this.#encodeResource(config, resource, encoder));
    return omitEmptyFields({
      outputs: encodeByName(outputs, (output) => encodeOutput(output, encoder)),
      resources: [...encodeResources("resource"), ...encodeResources("data")],
      module_calls: encodeByName(config.children, (child) => this.#encodeCall(child, encoder)),
      variables: encodeByName(variables, (variable) => this.#encodeVariable(config, variable)),
    });
  }
}
