import { FunctionRegistry } from "../signatures/registry.js";
import {
  createRuntimeExportTable,
  findRuntimeExport,
  type RuntimeExport,
  type RuntimeExportTable,
} from "../signatures/runtime-exports.js";
import type * as ES from "estree";
import { defaultLimits, type Limits } from "../../runtime/support/limit-options.js";
import * as b from "./builders.js";
import { LocationTable, type LocationRequest } from "./locations.js";
import { NameAllocator } from "./names.js";

/** A reference into the `locations` table. The linker fills in the row index. */
export interface LocationReference extends ES.MemberExpression {
  readonly request: LocationRequest;
}

export type Definition = ES.FunctionDeclaration | ES.VariableDeclaration;

/** A generated ES module under construction. Only imports and definitions reachable from its exports are emitted. */
export class CompilationUnit {
  readonly names = new NameAllocator();
  readonly imports = new Map<b.Identifier, RuntimeExport>();
  readonly definitions = new Map<b.Identifier, Definition>();
  readonly locations = new LocationTable(this.createTopLevelName("locations"), () => this.createTopLevelName("source"));
  /** Set if arithmetic can observe that counts have 64-bit precision. The unit is then lowered again. */
  observesCountPrecision = false;
  /** The work budget left for constant folding. Finite only if a running call compiles, and is charged for it. */
  remainingBudget = Infinity;
  readonly #namesByKey = new Map<unknown, b.Identifier>();
  readonly #runtimeModules: RuntimeExportTable[] = [];

  constructor(
    readonly limits: Limits = defaultLimits,
    /** Whether counts carry their precision at run time, which is slow and rarely needed. */
    readonly tracksCountPrecision = false,
    /** The built-in functions that the source can call. */
    readonly builtIns: FunctionRegistry = new FunctionRegistry(),
  ) {}

  createTopLevelName(hint: string): b.Identifier {
    const name = b.variable(hint);
    name.name = this.names.allocate(name.name, true);
    return name;
  }

  /** Returns the local name of `value`: a runtime export, or the export that `externalExport` describes. */
  importRuntime(value: unknown, externalExport?: RuntimeExport): b.Identifier {
    let name = this.#namesByKey.get(value);
    if (!name) {
      const source = externalExport ?? this.#findRuntimeExport(value);
      name = this.createTopLevelName(source.name);
      this.imports.set(name, source);
      this.#namesByKey.set(value, name);
    }
    return name;
  }

  /** Makes the exports of `hcl2js/runtime/${path}` available to `importRuntime`. */
  addRuntimeModule(path: string, namespace: object): void {
    this.#runtimeModules.push(createRuntimeExportTable(path, namespace));
  }

  #findRuntimeExport(value: unknown): RuntimeExport {
    return findRuntimeExport(value, [...this.builtIns.runtimeExports, ...this.#runtimeModules]);
  }

  callRuntime(runtimeFunction: (...args: never[]) => unknown, ...args: b.JsExpression[]): b.JsExpression {
    return b.call(this.importRuntime(runtimeFunction), ...args);
  }

  /** Defines a top-level constant or function once per `key`. Its value is shared, so no result may alias it. */
  defineTopLevel(
    key: unknown,
    hint: string,
    createDefinition: (name: b.Identifier) => b.JsExpression | ES.FunctionDeclaration,
  ): b.Identifier {
    let name = this.#namesByKey.get(key);
    if (!name) {
      name = this.createTopLevelName(hint);
      this.#namesByKey.set(key, name);
      const definition = createDefinition(name);
      this.definitions.set(name, definition.type === "FunctionDeclaration" ? definition : b.declare(name, definition));
    }
    return name;
  }

  referenceLocation(request: LocationRequest): b.JsExpression {
    return Object.assign(b.member(this.locations.table, 0), { request });
  }
}
