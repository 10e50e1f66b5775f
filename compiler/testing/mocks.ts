// Finds the mock or the override that applies to a resource or module instance in one run.
import { formatInstanceKey } from "../../runtime/module/address.js";
import type { ModuleInstance } from "../../runtime/module/instance.js";
import type { InstanceKey } from "../../runtime/module/model.js";
import type { HclError } from "../../runtime/support/error.js";
import type { Value } from "../../runtime/values/model.js";
import { getEntries, getKind, isNull, unmark } from "../../runtime/values/values.js";
import type { GraphNode, ModuleConfigNode, Resource } from "../config/index.js";
import * as messages from "../diagnostics/messages/tests.js";
import type { ModuleFrame } from "../interpret/scope.js";
import type { Span } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import type { MockData, MockProvider, Overrides, RunBlock, TestFile } from "./model.js";
import { removeInstanceKeys } from "./syntax.js";
import type { TestVariables } from "./variables.js";

/** Thrown if a resource instance needs a real provider. The run is skipped, with `message` as the reason. */
export class MissingProviderError extends Error {
  constructor(address: string, { providerConfiguration }: Resource) {
    super(`${address} needs the real provider ${providerConfiguration}, which the test file does not mock.`);
  }
}

/** Evaluated `MockData`. */
export interface Mock {
  readonly values: Readonly<Record<string, Value>>;
  readonly isUsedInPlan: boolean;
  readonly isOverride?: boolean;
  readonly span: Span;
}

export class Mocks {
  /** Those of the run, and of the file. */
  readonly #overrides: Overrides;
  readonly #evaluated = new Map<MockData, Mock>();

  /** Throws the first error in the values of an override. An error in a mocked type belongs to the file. */
  constructor(
    private readonly file: TestFile,
    private readonly run: RunBlock,
    private readonly variables: TestVariables,
    /** Whether a provider that has no implementation here is mocked even without a `mock_provider` block. */
    readonly mocksAllProviders: boolean,
  ) {
    this.#overrides = new Map([...file.overrides, ...run.overrides]);
    for (const provider of file.providers.values())
      for (const data of provider?.types.values() ?? []) variables.evaluateAtFileLevel(() => this.#evaluate(data));
    for (const override of this.#overrides.values()) this.#evaluate(override);
  }

  /** Returns undefined if the instance is neither overridden nor has a `mock_provider`. */
  findResourceMock({ config, instance }: ModuleFrame, resource: Resource, key: InstanceKey): Mock | undefined {
    const provider = this.#findProvider(config, resource);
    const address = instance.prefix + resource.address;
    for (const target of [address + formatInstanceKey(key), address]) {
      const override = this.#overrides.get(target) ?? provider?.overrides.get(target);
      if (override) return { ...this.#evaluate(override), isOverride: true };
    }
    if (!provider) return undefined;
    const data = provider.types.get(resource.mode === "resource" ? resource.type : `${resource.mode}.${resource.type}`);
    return data ? this.#evaluate(data) : createEmptyMock(resource);
  }

  /** Returns the outputs of `instance` if it is overridden. */
  findModuleOutputs({ prefix, key }: ModuleInstance): Mock["values"] | undefined {
    if (prefix === "" || this.#overrides.size === 0) return undefined;
    const address = prefix.slice(0, -1);
    const callAddress = address.slice(0, address.length - formatInstanceKey(key).length);
    const override = this.#overrides.get(address) ?? this.#overrides.get(callAddress);
    return override && this.#evaluate(override).values;
  }

  /** Returns a warning for each override of the run whose target is not among `nodes`. */
  findUndeclaredTargets(nodes: readonly GraphNode[]): HclError[] {
    const isDeclared = (address: string): boolean =>
      nodes.some(({ scope, declaration }) => scope.prefix + declaration.address === address);
    return [...this.run.overrides]
      .filter(([address]) => !isDeclared(removeInstanceKeys(address)))
      .map(([address, { span }]) => messages.createUndeclaredTargetWarning(span, address));
  }

  /** Follows the `providers` arguments from the resource's module up to the test file. */
  #findProvider(config: ModuleConfigNode, resource: Resource): MockProvider | undefined {
    let name = resource.providerConfiguration;
    for (let { caller } = config; caller; { caller } = caller.scope) name = caller.call.providers.get(name) ?? name;
    const { providers } = this.run;
    const fileName = providers.size > 0 ? providers.get(name) : name;
    return fileName === undefined ? undefined : this.file.providers.get(fileName);
  }

  #evaluate(data: MockData): Mock {
    return this.#evaluated.getOrInsertComputed(data, () => {
      const [reference] = data.values ? findReferences(data.values) : [];
      if (reference) throw messages.createMockReferenceError(reference.node);
      const values = data.values ? unmark(this.variables.evaluate(data.values)) : {};
      if (getKind(values) !== "object" || isNull(values)) throw messages.createInvalidMockDataError(data.values!);
      return { ...data, values: getEntries(values) };
    });
  }
}

/** The mock of a type that has no `mock_resource` or `mock_data` block. */
export function createEmptyMock({ span }: Resource): Mock {
  return { values: {}, isUsedInPlan: false, span };
}
