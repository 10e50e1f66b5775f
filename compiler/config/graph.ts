// Builds the dependency graph: a vertex for each declaration in each module, and an edge for each reference.
import { createLimitError } from "../../runtime/support/budget.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { DiagnosticList } from "../diagnostics/diagnostic-list.js";
import * as messages from "../diagnostics/messages/references.js";
import { getLocation, type SourceFile } from "../diagnostics/source-file.js";
import type { Expression, Span } from "../syntax/ast.js";
import { estimateCodeSize, getOwnCodeSize } from "../syntax/code-size.js";
import { findReferences, type Reference } from "../syntax/references.js";
import { visitExpressions, type ExpressionRole } from "./dependencies.js";
import { findImportTarget } from "./imports.js";
import type { Declaration, Module, ModuleConfigNode, NodeSubject, ReferenceContext, Referent } from "./model.js";
import { findProviderConfig, selectRules } from "./provider-rules.js";
import { resolveReference } from "./resolve.js";

export type Vertex = NodeSubject & {
  readonly scope: ModuleConfigNode;
  readonly index: number;
  dependencies: Vertex[];
  expansionDependencyCount: number;
  /** Vertices that must precede this one but are not read. These edges can close a cycle; `targets` ignores them. */
  readonly orderingDependencies: Vertex[];
};

/** An edge costs far more time and memory than visiting one element, which is one cost unit of `limits.work`. */
const COST_PER_EDGE = 10;

/** Compiling a character of source consumes more cost units than evaluating a character of data. */
const COPY_BUDGET_FACTOR = 4;

/** The estimated code size of a declaration that has no dependencies. */
const CONSTANT_DECLARATION_SIZE = 25;

/** The vertices of one module, in an order that is the same for all of its calls. */
type VertexIndex = Map<ModuleConfigNode, Vertex[]>;

/** The position of each declaration among the vertices of its module. For a module call, that of its `module` vertex. */
const positions = new WeakMap<Declaration, number>();

/** Adds the vertices of `scope` and its descendants, with the edges that the module tree implies. */
function addModuleVertices(
  scope: ModuleConfigNode,
  expansion: Vertex | undefined,
  vertices: Vertex[],
  index: VertexIndex,
): void {
  const members: Vertex[] = [];
  index.set(scope, members);

  function addVertex(kind: Vertex["kind"], declaration: Declaration, child?: ModuleConfigNode): Vertex {
    // Spreading a subject into the vertex would be several times slower.
    const vertex = {
      kind,
      declaration,
      scope,
      index: vertices.length,
      dependencies: expansion ? [expansion] : [],
      expansionDependencyCount: 0,
      orderingDependencies: [] as Vertex[],
    } as Vertex;
    if (child) Object.assign(vertex, { child });
    vertices.push(vertex);
    members.push(vertex);
    return vertex;
  }

  const { variables, locals, resources, calls, outputs, checks } = scope.module;
  for (const declaration of variables.values()) {
    const variable = addVertex("variable", declaration);
    if (declaration.validations.length > 0) addVertex("validation", declaration).dependencies.push(variable);
  }
  for (const declaration of locals.values()) addVertex("local", declaration);
  for (const declaration of scope.module.providerConfigs.values())
    Object.assign(addVertex("provider", declaration), { consumers: [] });
  for (const declaration of scope.module.imports) addVertex("import", declaration);
  for (const declaration of resources.values()) addVertex("resource", declaration);
  for (const declaration of calls.values()) {
    const child = scope.children.get(declaration.name)!;
    const childExpansion = addVertex("expansion", declaration, child);
    addModuleVertices(child, childExpansion, vertices, index);
    const { dependencies, orderingDependencies } = addVertex("module", declaration, child);
    dependencies.push(childExpansion);
    // In Terraform, a reference to an entire module is ordered after every declaration in it.
    for (const member of index.get(child)!)
      (member.kind === "output" ? dependencies : orderingDependencies).push(member);
  }
  for (const declaration of outputs.values()) addVertex("output", declaration);
  for (const declaration of checks.values()) {
    const { dependencies } = addVertex("check", declaration);
    if (declaration.data) dependencies.push(members.find((member) => member.declaration === declaration.data)!);
  }
}

/** Returns the vertices that a reference to `declaration` in `scope` depends on. */
function findVertices(declaration: Declaration, scope: ModuleConfigNode, index: VertexIndex): Vertex[] {
  const members = index.get(scope)!;
  if (!positions.has(declaration)) {
    for (const [position, member] of members.entries())
      if (member.kind !== "validation") positions.set(member.declaration, position);
  }
  const position = positions.get(declaration)!;
  return members.slice(position, position + (members[position + 1]?.kind === "validation" ? 2 : 1));
}

function getReferentVertices(referent: Referent, scope: ModuleConfigNode, index: VertexIndex): readonly Vertex[] {
  switch (referent.kind) {
    case "variable":
      return findVertices(referent.variable, scope, index);
    case "local":
      return findVertices(referent.local, scope, index);
    case "resource":
      return findVertices(referent.resource, scope, index);
    case "module":
      return findVertices(referent.child.caller!.call, scope, index);
    case "output":
      return findVertices(referent.output, referent.child, index);
    default:
      return [];
  }
}

/** Throws unless the self-reference is allowed: in a validation rule, a provisioner or `depends_on`. */
function checkSelfReference({ kind, declaration: { address } }: Vertex, node: Expression, role: ExpressionRole): void {
  if (kind === "local") throw messages.createSelfReferencingLocalError(node, address);
  if (kind !== "resource" || role === "applyTime" || role === "depends_on") return;
  throw role === "value"
    ? messages.createSelfReferencingBlockError(node, address)
    : messages.createSelfReferencingConditionError(node, role, address);
}

/** Throws if a reference in `depends_on` has an attribute access after the object name and instance key. */
function checkDependsOnReference({ steps }: Reference, { kind, node }: Referent): void {
  const remainingSteps = steps.slice(steps.findIndex((step) => step === node) + 1);
  const hasKey = (kind === "resource" || kind === "module") && remainingSteps[0]?.kind === "index";
  if (remainingSteps.length > (kind === "module" ? 1 : 0) + (hasKey ? 1 : 0))
    throw messages.createAttributeDependencyError(remainingSteps.at(-1)!);
}

/** Resolves `reference`, adds an edge from `vertex` to each vertex that it reads, and returns the referent. */
function addEdges(
  vertex: Vertex,
  reference: Reference,
  context: ReferenceContext,
  role: ExpressionRole,
  index: VertexIndex,
): Referent {
  const referent = resolveReference(reference, context);
  if (role === "depends_on") checkDependsOnReference(reference, referent);
  for (const target of getReferentVertices(referent, context.scope, index)) {
    if (target === vertex) checkSelfReference(vertex, referent.node, role);
    else if (role === "depends_on" || role === "applyTime") vertex.orderingDependencies.push(target);
    else vertex.dependencies.push(target);
  }
  return referent;
}

/** Makes a resource whose rules read the settings of a `provider` block depend on that block. */
function addProviderEdge(vertex: Vertex, index: VertexIndex): void {
  if (vertex.kind !== "resource" || !selectRules(vertex.declaration).readsSettings) return;
  const { providerConfiguration, provider } = vertex.declaration;
  const found = findProviderConfig(vertex.scope, providerConfiguration, provider.source);
  const [target] = found ? findVertices(found.config, found.scope, index) : [];
  if (target?.kind !== "provider") return;
  vertex.dependencies.push(target);
  target.consumers.push(vertex);
}

function addImportEdge(vertex: Vertex, index: VertexIndex): void {
  const target = vertex.kind === "import" && findImportTarget(vertex.declaration, vertex.scope);
  if (target) findVertices(target.declaration, target.scope, index)[0].orderingDependencies.push(vertex);
}

/** The files that declare the contents of `scope` and of its descendants. */
export function getSourceFiles(scope: ModuleConfigNode, files = new Set<SourceFile>()): Set<SourceFile> {
  const { variables, locals, providerConfigs, imports, resources, calls, outputs, checks } = scope.module;
  for (const declarations of [variables, locals, providerConfigs, imports, resources, calls, outputs, checks]) {
    for (const { span } of declarations.values()) files.add(span.file);
  }
  for (const child of scope.children.values()) getSourceFiles(child, files);
  return files;
}

/** Returns a function that consumes the budget for compiling `root`. The budget grows with the source length. */
export function createBudgetCounter(root: ModuleConfigNode, limits: Limits): (cost: number, span: Span) => void {
  const sourceLength = [...getSourceFiles(root)].reduce((sum, { text }) => sum + text.length, 0);
  let remaining = limits.work + COPY_BUDGET_FACTOR * limits.workPerCharacter * sourceLength;
  return (cost, span) => {
    if ((remaining -= cost) < 0) throw createLimitError("work", limits, getLocation(span));
  };
}

/** The edges of a vertex that stay within its module, as positions among the module's vertices. All calls share them. */
interface SharedEdges {
  readonly dependencies: readonly number[];
  readonly orderingDependencies: readonly number[];
  readonly expansionDependencyCount: number;
  readonly cost: number;
}

class GraphBuilder {
  readonly vertices: Vertex[] = [];
  readonly #index: VertexIndex = new Map();
  readonly #consumeBudget: (cost: number, span: Span) => void;
  readonly #references = new Map<Expression, Reference[]>();
  readonly #invalidReferences = new Set<Reference>();
  /** By the position of the vertex. An entry is undefined if its edges can differ between calls. */
  readonly #sharedEdges = new Map<Module, (SharedEdges | undefined)[]>();

  constructor(
    root: ModuleConfigNode,
    private readonly limits: Limits,
    private readonly diagnostics: DiagnosticList,
  ) {
    this.#consumeBudget = createBudgetCounter(root, limits);
    addModuleVertices(root, undefined, this.vertices, this.#index);
    for (const [{ module }, members] of this.#index) {
      const sharedEdges = this.#sharedEdges.get(module);
      if (sharedEdges) this.#addCopyEdges(members, sharedEdges);
      else this.#sharedEdges.set(module, this.#addFirstEdges(members));
    }
    if (this.vertices.some(({ kind }) => kind === "provider"))
      for (const vertex of this.vertices) addProviderEdge(vertex, this.#index);
    for (const vertex of this.vertices) addImportEdge(vertex, this.#index);
  }

  /** Resolves the references of `vertex` and adds their edges. Returns their cost, and whether any reads a module call. */
  #resolveEdges(vertex: Vertex, onExpression?: (expression: Expression) => void): { cost: number; readsCall: boolean } {
    const result = { cost: 0, readsCall: false };
    const impliedCount = vertex.dependencies.length;
    const expansionArgument = vertex.kind === "resource" ? vertex.declaration.expansion?.expression : undefined;
    visitExpressions(vertex, vertex.scope, (expression, context, role) => {
      const references = this.#references.getOrInsertComputed(expression, findReferences);
      const cost = 1 + COST_PER_EDGE * references.length;
      this.#consumeBudget(cost, expression);
      result.cost += cost;
      onExpression?.(expression);
      for (const reference of references) {
        if (this.#invalidReferences.has(reference)) continue;
        const referent = this.diagnostics.recover(() => addEdges(vertex, reference, context, role, this.#index));
        if (!referent) this.#invalidReferences.add(reference);
        else if ("child" in referent) result.readsCall = true;
      }
      if (expression === expansionArgument)
        vertex.expansionDependencyCount = new Set(vertex.dependencies).size - impliedCount;
    });
    if (vertex.dependencies.length > Math.max(1, impliedCount)) vertex.dependencies = [...new Set(vertex.dependencies)];
    return result;
  }

  /** Adds the edges of the first call of a module, and checks the size of the module's code. */
  #addFirstEdges(members: readonly Vertex[]): (SharedEdges | undefined)[] {
    const memberPositions = new Map(members.map((member, position) => [member, position]));
    const getPosition = (member: Vertex): number => memberPositions.get(member)!;
    let codeSize = 0;
    return members.map((vertex) => {
      const [impliedCount, impliedOrderingCount] = [vertex.dependencies.length, vertex.orderingDependencies.length];
      const { cost, readsCall } = this.#resolveEdges(
        vertex,
        (expression) => (codeSize += estimateCodeSize(expression)),
      );
      codeSize += vertex.dependencies.length > 0 ? getOwnCodeSize(vertex) : CONSTANT_DECLARATION_SIZE;
      if (codeSize > this.limits.codeSize)
        throw createLimitError("codeSize", this.limits, getLocation(vertex.declaration.span));
      if (vertex.kind === "variable" || readsCall) return undefined;
      return {
        dependencies: vertex.dependencies.slice(impliedCount).map(getPosition),
        orderingDependencies: vertex.orderingDependencies.slice(impliedOrderingCount).map(getPosition),
        expansionDependencyCount: vertex.expansionDependencyCount,
        cost,
      };
    });
  }

  #addCopyEdges(members: readonly Vertex[], sharedEdges: readonly (SharedEdges | undefined)[]): void {
    for (let position = 0; position < members.length; position++) {
      const vertex = members[position];
      const edges = sharedEdges[position];
      if (edges) {
        this.#consumeBudget(edges.cost, vertex.declaration.span);
        for (const target of edges.dependencies) vertex.dependencies.push(members[target]);
        for (const target of edges.orderingDependencies) vertex.orderingDependencies.push(members[target]);
        vertex.expansionDependencyCount = edges.expansionDependencyCount;
      } else if (vertex.kind !== "variable" || vertex.scope.caller!.call.arguments.has(vertex.declaration.name)) {
        this.#resolveEdges(vertex);
      }
    }
  }
}

/** Returns all vertices, in source order within each kind. Records each invalid reference in `diagnostics`. */
export function buildGraph(root: ModuleConfigNode, limits: Limits, diagnostics: DiagnosticList): Vertex[] {
  return new GraphBuilder(root, limits, diagnostics).vertices;
}
