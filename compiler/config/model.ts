/**
 * A Terraform configuration, loaded and validated but not evaluated.
 *
 *     const root = loadConfiguration(createMemoryFileSystem(files), "."); // a tree of `ModuleConfigNode`
 *     for (const node of sortByDependencies(root, { targets })) ...       // each `GraphNode` after its dependencies
 *     resolveReferences(expression, { scope, expansion, iterators })      // the `Referent` of each reference
 *
 * Override files are merged, and JSON syntax is converted to the native AST. Every map is in source order.
 * Once `sortByDependencies` has returned, every reference in the tree resolves. Checks that require types or values
 * come later: type constraints, variable defaults, function names, and undeclared outputs of child modules.
 */
import type { HclError } from "../../runtime/support/error.js";
import type { BlockSchema, ResourceSchema } from "../schema/providers/model.js";
import type { ResolvedProvider } from "../schema/providers/registry.js";
import type { Argument, Expression, Index, Span } from "../syntax/ast.js";

export type Dialect = "terraform" | "opentofu";

export interface Declaration {
  readonly name: string;
  /** Within its module: `var.x`, `local.x`, `output.x`, `aws_vpc.x`, `data.aws_vpc.x`, `module.x`, `check.x`. */
  readonly address: string;
  /** The span of the block header, or of the entire definition of a local. */
  readonly span: Span;
}

/** A `validation`, `precondition`, `postcondition` or `assert` block. */
export interface CheckRule {
  readonly condition: Expression;
  readonly errorMessage: Expression;
  readonly span: Span;
}

/** The fields that variables and outputs share. */
export interface NamedValue extends Declaration {
  /** A type constraint, not yet checked. A variable's bare `list` or `map` has become `list(any)` or `map(any)`. */
  readonly type: Expression | undefined;
  readonly description: string | undefined;
  /** The deprecation message. Terraform reports it only as a warning. */
  readonly deprecated: string | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
}

export interface InputVariable extends NamedValue {
  /** Contains no references or calls. Undefined if the variable is required. */
  readonly default: Expression | undefined;
  readonly nullable: boolean;
  /** Whether the `source` and `version` of a module call may use it. */
  readonly const: boolean;
  readonly validations: readonly CheckRule[];
}

export interface Local extends Declaration {
  readonly value: Expression;
}

export interface Output extends NamedValue {
  readonly value: Expression;
  readonly preconditions: readonly CheckRule[];
  readonly dependsOn: readonly Expression[];
}

/**
 * A `count`, `for_each` or `enabled` argument. Neither `count.index` nor `each` is in scope in `expression`. Under
 * `enabled`, the value is the one instance, which has no key, or null.
 */
export interface Expansion {
  readonly kind: "count" | "for_each" | "enabled";
  readonly expression: Expression;
}

/** The body that a provider receives: without meta-arguments, and with the contents of a `_` block merged in. */
export interface ResourceBody {
  readonly arguments: readonly Argument[];
  /** In source order. In JSON syntax with no provider schema, a nested block is parsed as an argument. */
  readonly blocks: readonly NestedBlock[];
  readonly schema: BlockSchema | undefined;
}

export interface NestedBlock {
  /** For `dynamic "rule"`, this is `rule`. */
  readonly type: string;
  /** The block labels. Few provider schemas have any. */
  readonly labels: readonly Expression[];
  /** For a dynamic block, its `content`. */
  readonly body: ResourceBody;
  /** The iterator is in scope in `labels` and `body`, but not in `forEach`. */
  readonly dynamic: { readonly forEach: Expression; readonly iterator: string } | undefined;
  readonly span: Span;
}

/** Attribute names and indexes, such as `["tags", "Name"]`. */
export type AttributePath = readonly (string | number)[];

/** A module call such as `module.a`, or a resource such as `aws_vpc.this`, with its instance key if it has one. */
export interface AddressStep {
  readonly name: string;
  readonly key: string | number | undefined;
}

/** A `moved` block. Both addresses are relative to the module that declares it. */
export interface Move {
  readonly from: readonly AddressStep[];
  readonly to: readonly AddressStep[];
  readonly span: Span;
}

/** A `removed` block. The address is relative to the module that declares it. */
export interface Removal {
  readonly from: readonly AddressStep[];
  readonly span: Span;
}

/** An `import` block. `name` is the address of its target without instance keys. */
export interface Import extends Declaration {
  /** The steps of the target's address, relative to the module that declares the block. */
  readonly to: readonly { readonly name: string; readonly key: Index | undefined }[];
  /** The target's address, unless an instance key is computed. */
  readonly staticAddress: string | undefined;
  /** Exactly one of `id` and `identity` is set. */
  readonly id: Expression | undefined;
  readonly identity: Expression | undefined;
  readonly expansion: Expansion | undefined;
  readonly providerConfiguration: string | undefined;
}

export interface ResourceProvider {
  /** The provider's name in the module. */
  readonly localName: string;
  /** Such as `hashicorp/aws`, with a host name unless that is the default registry's. */
  readonly source: string;
  /** Undefined if the provider has no schema. */
  readonly resolved: ResolvedProvider | undefined;
  /** The schema of the resource's type. */
  readonly schema: ResourceSchema | undefined;
}

/** A `provider` block. `name` is the provider's local name, and `address` is like `provider.aws.west`. */
export interface ProviderConfig extends Declaration {
  readonly alias: string | undefined;
  /** As in `ResourceProvider`. */
  readonly source: string;
  readonly version: string | undefined;
  /** OpenTofu's `for_each`. */
  readonly expansion: Expansion | undefined;
  readonly body: ResourceBody;
}

/** An entry of `required_providers`. */
export interface ProviderRequirement {
  /** As in `ResourceProvider`. */
  readonly source: string;
  /** The text of the version constraint. */
  readonly version: string | undefined;
  /** The `configuration_aliases`, such as `aws.west`. */
  readonly aliases: readonly string[];
  readonly span: Span;
}

export interface Provisioner {
  readonly type: string;
  readonly body: ResourceBody;
}

export interface Resource extends Declaration {
  /** The type of the declaring block. */
  readonly mode: "resource" | "data" | "ephemeral";
  readonly type: string;
  readonly provider: ResourceProvider;
  /** The provider configuration in the module, such as `aws` or `aws.west`. */
  readonly providerConfiguration: string;
  /** In OpenTofu, the instance key of a provider configuration that sets `for_each`. */
  readonly providerKey: Expression | undefined;
  readonly preventDestroy: boolean;
  readonly expansion: Expansion | undefined;
  readonly body: ResourceBody;
  readonly preconditions: readonly CheckRule[];
  /** The only evaluated expressions in which `self` is in scope. */
  readonly postconditions: readonly CheckRule[];
  readonly dependsOn: readonly Expression[];
  readonly ignoreChanges: readonly AttributePath[] | "all";
  readonly provisioners: readonly Provisioner[];
  readonly replaceTriggeredBy: readonly Expression[];
  /** From provisioners, `connection` and `replace_triggered_by`. They can close a cycle, but are never evaluated. */
  readonly applyTimeExpressions: readonly Expression[];
  /** The name of the enclosing `check` block, outside which this data source is not in scope. */
  readonly check: string | undefined;
}

/** A failed assertion is only a warning in Terraform, and so is any error in the scoped data source. */
export interface Check extends Declaration {
  /** The scoped data source. It is also in the module's `resources`. */
  readonly data: Resource | undefined;
  readonly assertions: readonly CheckRule[];
}

export interface ModuleCall extends Declaration {
  readonly source: Expression;
  readonly version: Expression | undefined;
  readonly expansion: Expansion | undefined;
  /** The input variable values, by name. Each is declared by the child, and no required variable is missing. */
  readonly arguments: ReadonlyMap<string, Argument>;
  /** The `providers` argument: for a provider configuration of the child, such as `aws.west`, that of the caller. */
  readonly providers: ReadonlyMap<string, string>;
  /** For the entries of `providers` that select an instance of the caller's configuration, its key. */
  readonly providerKeys: ReadonlyMap<string, Expression>;
  readonly dependsOn: readonly Expression[];
}

export interface ActionExpression {
  readonly expression: Expression;
  /** The `count` or `for_each` whose symbols are in scope. */
  readonly expansion?: Expansion;
}

/** The declarations of one directory, shared by all calls of that directory. */
export interface Module {
  readonly variables: ReadonlyMap<string, InputVariable>;
  readonly locals: ReadonlyMap<string, Local>;
  readonly outputs: ReadonlyMap<string, Output>;
  /** Managed, data and ephemeral resources, by address. */
  readonly resources: ReadonlyMap<string, Resource>;
  readonly checks: ReadonlyMap<string, Check>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  readonly moves: readonly Move[];
  readonly removals: readonly Removal[];
  readonly imports: readonly Import[];
  /** From `action` blocks and the conditions of their triggers. Only their references are checked. */
  readonly actionExpressions: readonly ActionExpression[];
  readonly hasOpenTofuFile: boolean;
  /** The errors that the module has only under the Terraform dialect. */
  readonly dialectErrors: readonly HclError[];
  /** By local name and alias, such as `aws` or `aws.west`. */
  readonly providerConfigs: ReadonlyMap<string, ProviderConfig>;
  /** By local name. */
  readonly requiredProviders: ReadonlyMap<string, ProviderRequirement>;
}

/** A node of the module tree: a module as reached by one call path. It represents all instances of that call. */
export interface ModuleConfigNode {
  readonly module: Module;
  /** Shared by all nodes of the tree. The dialect is final once the whole tree is loaded. */
  readonly tree: { dialect: Dialect };
  /** The address prefix, without instance keys: `""` for the root, `"module.a.module.b."` for a descendant. */
  readonly prefix: string;
  /** The module's directory in the `FileSystem`. */
  readonly directory: string;
  /** The value of `path.module`, relative to the root module's directory. */
  readonly path: string;
  /** Undefined for the root module. */
  readonly caller: { readonly scope: ModuleConfigNode; readonly call: ModuleCall } | undefined;
  /** By the name of the call. */
  readonly children: ReadonlyMap<string, ModuleConfigNode>;
  /**
   * The values, by address, of the variables and locals that were evaluated to locate a child module. The tree is valid
   * only for these values, so an evaluation that sets such a root variable to another value must be rejected.
   */
  readonly constants: ReadonlyMap<string, unknown>;
}

/** The position of an expression in the configuration, which determines the names in scope. */
export interface ReferenceContext {
  readonly scope: ModuleConfigNode;
  /** The `count` or `for_each` of the enclosing resource or module call. */
  readonly expansion?: Expansion;
  /** The iterators of the enclosing dynamic blocks. They shadow other names. */
  readonly iterators?: readonly string[];
  /** In a postcondition, its resource. */
  readonly self?: Resource;
  /** In a `check` block, its name. */
  readonly check?: string;
}

/**
 * The object that a reference resolves to. `node` is the prefix of the reference that names the object, such as
 * `aws_vpc.this` in `aws_vpc.this[0].id`. The remaining steps are operations on its value.
 */
export type Referent = { readonly node: Expression } & (
  | { readonly kind: "variable"; readonly variable: InputVariable }
  | { readonly kind: "local"; readonly local: Local }
  /** All instances: an object, a tuple under `count`, or an object of objects under `for_each`. */
  | { readonly kind: "resource"; readonly resource: Resource }
  /** The current instance. */
  | { readonly kind: "self"; readonly resource: Resource }
  /** `module.x` with all its instances and outputs. As in Terraform, `module.x[*].a` and `module.x[i].a` need this. */
  | { readonly kind: "module"; readonly child: ModuleConfigNode }
  /** `module.x.a`, or `module.x[0].a`. The literal `key` is present if and only if the call has an expansion. */
  | { readonly kind: "output"; readonly child: ModuleConfigNode; readonly output: Output; readonly key?: Expression }
  /** The object, with `key` and `value`, of the innermost dynamic block that has this iterator. */
  | { readonly kind: "iterator"; readonly name: string }
  | { readonly kind: BuiltInReference }
);

export type BuiltInReference =
  | "count.index"
  | "each.key"
  | "each.value"
  | "path.module"
  | "path.root"
  | "path.cwd"
  | "terraform.workspace"
  | "terraform.applying";

/** The declaration that a graph node evaluates, once for each instance of its `scope`. */
export type NodeSubject =
  /** In a child module, the value is the call's argument, which resolves in the caller's scope with the call's expansion. */
  | { readonly kind: "variable"; readonly declaration: InputVariable }
  /** All validation rules of one variable. Every other reference to the variable also depends on this node. */
  | { readonly kind: "validation"; readonly declaration: InputVariable }
  | { readonly kind: "local"; readonly declaration: Local }
  /** `consumers` are the resources whose rules read its settings. */
  | { readonly kind: "provider"; readonly declaration: ProviderConfig; readonly consumers: GraphNode[] }
  /** Includes its expansion, preconditions and postconditions. */
  | { readonly kind: "resource"; readonly declaration: Resource }
  /** Includes its preconditions. */
  | { readonly kind: "output"; readonly declaration: Output }
  /** The resource that it imports into is ordered after it. */
  | { readonly kind: "import"; readonly declaration: Import }
  | { readonly kind: "check"; readonly declaration: Check }
  /** Computes the instance keys of a call. `scope` is the caller's. Every node of `child` depends on it. */
  | { readonly kind: "expansion"; readonly declaration: ModuleCall; readonly child: ModuleConfigNode }
  /** The value of `module.x`, with all outputs. `scope` is the caller's. It can be skipped if no node depends on it. */
  | { readonly kind: "module"; readonly declaration: ModuleCall; readonly child: ModuleConfigNode };

/** The nodes of different modules may interleave, because two modules may read outputs of each other. */
export type GraphNode = NodeSubject & {
  readonly scope: ModuleConfigNode;
  /** Unique in the graph, and less than its number of nodes. It is not the position in the dependency order. */
  readonly index: number;
  /**
   * The distinct nodes whose values this one reads. Excludes ordering dependencies, such as those of `depends_on`. In a
   * child module, the first is the expansion of its call.
   */
  readonly dependencies: readonly GraphNode[];
  /** For a resource, the number of `dependencies` that its `count` or `for_each` reads. They precede its other reads. */
  readonly expansionDependencyCount: number;
};
