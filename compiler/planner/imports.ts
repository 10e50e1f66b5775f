// Applies `import` blocks to the prior state, and checks the addresses in `import` and `moved` blocks against a plan.
import type { ModuleEvaluation } from "../../runtime/module/instance.js";
import type { Value } from "../../runtime/values/model.js";
import { unmark } from "../../runtime/values/values.js";
import { listModuleNodes } from "../config/addresses.js";
import type { ModuleConfigNode, Resource } from "../config/index.js";
import { findMoveErrors, type InstanceSet } from "../config/refactoring.js";
import { isTerraformData } from "../config/terraform-data.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import { createMissingImportTargetError } from "../diagnostics/messages/refactoring.js";
import type { Span } from "../syntax/ast.js";
import type { PriorInstance, PriorState } from "./prior-state.js";

/** One instance of an `import` block. */
export interface ImportRequest {
  /** The absolute address of the resource instance. */
  readonly address: string;
  readonly resource: Resource;
  /** A string, which may be marked or unknown. Undefined if the block sets `identity`. */
  readonly id: Value | undefined;
  readonly identity: Value | undefined;
  readonly span: Span;
}

export class Importer {
  /** The prior state, with the imported instances whose attributes are known. */
  readonly state: Map<string, PriorInstance>;
  /** By address. It omits an instance that is already in the prior state, as Terraform does. */
  readonly imports = new Map<string, ImportRequest>();
  readonly #requests: ImportRequest[] = [];

  constructor(private readonly priorState: PriorState) {
    this.state = new Map(priorState);
  }

  /** Only `terraform_data` can be imported without a provider. */
  readonly addImport = (request: ImportRequest): void => {
    const { address, resource, id } = request;
    this.#requests.push(request);
    if (this.priorState.has(address)) return;
    this.imports.set(address, request);
    if (id === undefined || !isTerraformData(resource)) return;
    const attributes = { id: unmark(id), input: null, output: null, triggers_replace: null };
    this.state.set(address, { attributes, isTainted: false });
  };

  /** Throws if the target of an import is not in the plan, or the source of a move is. The plan must have no `targets`. */
  checkAddresses(root: ModuleConfigNode, { instances, resources }: ModuleEvaluation): void {
    const addresses = new Set(resources.map(({ address }) => address));
    const modules = Map.groupBy(instances.flat(), ({ staticPrefix }) => staticPrefix);
    const instanceSet: InstanceSet = {
      getPrefixes: (scope) => modules.get(scope.prefix)?.map(({ prefix }) => prefix) ?? [],
      hasResource: (address) => addresses.has(address),
    };
    collectErrors((diagnostics) => {
      for (const { address, span } of this.#requests)
        if (!addresses.has(address)) diagnostics.add(createMissingImportTargetError(span, address));
      for (const scope of listModuleNodes(root))
        for (const error of findMoveErrors(scope, instanceSet)) diagnostics.add(error);
    });
  }
}
