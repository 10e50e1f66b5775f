// Marks flow forward, from a secret to what is computed from it. A plan's `variables` and `configuration` also show
// what a secret is computed from, such as `var.x` in `password = var.x`, so this analysis follows references backward.
import type { PlannedResource } from "../../runtime/module/model.js";
import { isSecretName } from "../../runtime/module/schemaless.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { EPHEMERAL, getMarks, REDACTED, SENSITIVE } from "../../runtime/values/values.js";
import type {
  AttributePath,
  Expansion,
  ModuleConfigNode,
  NamedValue,
  Resource,
  ResourceBody,
} from "../config/model.js";
import { isWriteOnlyArgument } from "../config/resource-info.js";
import { getStaticKey } from "../config/traversals.js";
import type { AttributeSchema } from "../schema/providers/model.js";
import type { Expression } from "../syntax/ast.js";
import { findReferences, listDescendants, type Reference } from "../syntax/references.js";
import { stripCoreNamespace } from "../syntax/traversal.js";
import { splitModuleReference } from "./references.js";

/** An expression, with what its names refer to. */
interface Source {
  readonly config: ModuleConfigNode;
  readonly expression: Expression;
  /** The collections that `each` and the iterators of dynamic blocks iterate, by name. */
  readonly collections?: ReadonlyMap<string, Source>;
}

type Context = Omit<Source, "expression">;

/** A part of a variable's value that a secret is computed from. */
export interface SecretPath {
  readonly path: AttributePath;
  readonly marks: number;
}

export function getDeclaredMarks({ sensitive, ephemeral }: NamedValue): number {
  return (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0);
}

function bindCollection(context: Context, name: string, expression: Expression): Context {
  return { ...context, collections: new Map(context.collections).set(name, { ...context, expression }) };
}

function createContext(config: ModuleConfigNode, expansion: Expansion | undefined): Context {
  return expansion?.kind === "for_each" ? bindCollection({ config }, "each", expansion.expression) : { config };
}

/** Returns the marks of an attribute, and those of its nested attributes. A write-only value is never printed. */
function getSchemaMarks({ sensitive, writeOnly, nested }: AttributeSchema): number {
  const ownMarks = (sensitive ? SENSITIVE : 0) | (writeOnly ? EPHEMERAL : 0);
  return Object.values(nested?.attributes ?? {}).reduce((marks, child) => marks | getSchemaMarks(child), ownMarks);
}

/** Lists the arguments of `sensitive` calls in `expression`, and the values under keys whose names mark a secret. */
function listInnerSecrets(expression: Expression, parentName: string): [Expression, marks: number][] {
  return listDescendants(expression).flatMap((node): [Expression, number][] => {
    if (node.kind === "call" && stripCoreNamespace(node.name) === "sensitive")
      return node.arguments.map((argument) => [argument, SENSITIVE]);
    if (node.kind !== "object") return [];
    const items = node.items.filter(({ key }) => key.kind === "literal" && isSecretName(`${key.value}`, parentName));
    return items.map(({ value }) => [value, REDACTED]);
  });
}

export class SecretAnalysis {
  readonly #expressionMarks = new Map<ModuleConfigNode, Map<Expression, number>>();
  readonly #variablePaths = new Map<ModuleConfigNode, Map<string, SecretPath[]>>();
  readonly #pending: [Source, marks: number][] = [];

  constructor(
    root: ModuleConfigNode,
    /** The planned instances of a resource. A prior state may have added marks to their arguments. */
    private readonly getInstances: (config: ModuleConfigNode, resource: Resource) => readonly PlannedResource[],
  ) {
    this.#addModule(root);
    for (const [source, marks] of this.#pending) {
      for (const reference of findReferences(source.expression)) this.#followReference(source, reference, marks);
    }
  }

  /** Returns the marks of the secrets that are computed from `expression`. */
  getMarks(config: ModuleConfigNode, expression: Expression): number {
    return this.#expressionMarks.get(config)?.get(expression) ?? 0;
  }

  getVariablePaths(config: ModuleConfigNode, name: string): readonly SecretPath[] {
    return this.#variablePaths.get(config)?.get(name) ?? [];
  }

  #markSource(source: Source, marks: number): void {
    const { config, expression } = source;
    const previousMarks = this.getMarks(config, expression);
    if ((marks & ~previousMarks) === 0) return;
    this.#expressionMarks.getOrInsertComputed(config, () => new Map()).set(expression, previousMarks | marks);
    this.#pending.push([source, marks]);
  }

  #followReference({ config, collections }: Source, reference: Reference, marks: number): void {
    const { root, steps } = reference;
    const [firstKey, ...path] = steps.map((step) => getStaticKey(step)!);
    const name = `${firstKey}`;
    const collection = collections?.get(root.name);
    if (collection) {
      // An instance's address shows `each.key` in any case.
      if (root.name !== "each" || name !== "key") this.#markSource(collection, marks);
    } else if (root.name === "local") {
      const local = config.module.locals.get(name);
      if (local) this.#markSource({ config, expression: local.value }, marks);
    } else if (root.name === "var") {
      const pathsByName = this.#variablePaths.getOrInsertComputed(config, () => new Map());
      pathsByName.getOrInsert(name, []).push({ path, marks });
      const { scope, call } = config.caller ?? {};
      const argument = call?.arguments.get(name);
      if (argument) this.#markSource({ ...createContext(scope!, call!.expansion), expression: argument.value }, marks);
    } else if (root.name === "module") {
      const { outputName } = splitModuleReference(reference);
      const child = config.children.get(name);
      for (const output of child?.module.outputs.values() ?? []) {
        if (outputName === undefined || outputName === output.name)
          this.#markSource({ config: child!, expression: output.value }, marks);
      }
    }
  }

  /** Adds `expression`, which is assigned to `name` in `parentName` and has `marks` by declaration. */
  #addExpression(context: Context, expression: Expression, name: string, parentName = "", marks = 0): void {
    this.#markSource({ ...context, expression }, marks | (isSecretName(name, parentName) ? REDACTED : 0));
    let freeRoots: Set<Expression> | undefined;
    for (const [inner, innerMarks] of listInnerSecrets(expression, name)) {
      freeRoots ??= new Set(findReferences(expression).map(({ root }) => root));
      // A secret that reads a variable of a `for` expression depends on that expression's collection.
      const isClosed = findReferences(inner).every(({ root }) => freeRoots!.has(root));
      this.#markSource({ ...context, expression: isClosed ? inner : expression }, innerMarks);
    }
  }

  /** `getExtraMarks` receives the name of an argument or block type of `body`. */
  #addBody(context: Context, body: ResourceBody, parentName: string, getExtraMarks: (name: string) => number): void {
    const getNamedMarks = (name: string): number => {
      const attribute = body.schema && getOwnProperty(body.schema.attributes, name);
      const isWriteOnly = isWriteOnlyArgument(body, name);
      return getExtraMarks(name) | (attribute ? getSchemaMarks(attribute) : 0) | (isWriteOnly ? EPHEMERAL : 0);
    };
    for (const { name, value } of body.arguments)
      this.#addExpression(context, value, name, parentName, getNamedMarks(name));
    for (const { type, body: blockBody, dynamic } of body.blocks) {
      if (dynamic) this.#addExpression(context, dynamic.forEach, "");
      const blockContext = dynamic ? bindCollection(context, dynamic.iterator, dynamic.forEach) : context;
      const blockMarks = getNamedMarks(type);
      this.#addBody(blockContext, blockBody, type, () => blockMarks);
    }
  }

  #addResource(config: ModuleConfigNode, resource: Resource): void {
    const { type, expansion, body, provisioners, applyTimeExpressions, replaceTriggeredBy } = resource;
    const context = createContext(config, expansion);
    const instances = this.getInstances(config, resource);
    if (expansion) this.#addExpression({ config }, expansion.expression, "");
    this.#addBody(context, body, type, (name) =>
      instances.some(({ values }) => getMarks(getOwnProperty(values, name) ?? null) & REDACTED) ? REDACTED : 0,
    );
    // Provisioners and connections have no schema, and commands often embed credentials.
    const provisionerArguments = provisioners.flatMap((provisioner) => provisioner.body.arguments);
    for (const expression of [...applyTimeExpressions, ...provisionerArguments.map(({ value }) => value)])
      if (!replaceTriggeredBy.includes(expression)) this.#addExpression(context, expression, "", "", REDACTED);
  }

  #addModule(config: ModuleConfigNode): void {
    const { locals, outputs, resources, providerConfigs } = config.module;
    for (const { name, value } of locals.values()) this.#addExpression({ config }, value, name);
    for (const output of outputs.values())
      this.#addExpression({ config }, output.value, output.name, "", getDeclaredMarks(output));
    for (const resource of resources.values()) this.#addResource(config, resource);
    // With no schema, any argument of a provider may be a credential.
    for (const { name, body, expansion } of providerConfigs.values())
      this.#addBody(createContext(config, expansion), body, name, () => (body.schema ? 0 : REDACTED));
    for (const child of config.children.values()) {
      const { expansion, arguments: callArguments } = child.caller!.call;
      const context = createContext(config, expansion);
      if (expansion) this.#addExpression({ config }, expansion.expression, "");
      for (const { name, value } of callArguments.values())
        this.#addExpression(context, value, name, "", getDeclaredMarks(child.module.variables.get(name)!));
      this.#addModule(child);
    }
  }
}
