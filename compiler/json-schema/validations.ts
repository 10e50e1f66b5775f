// Splits validation conditions into conjuncts, and records each one that JSON Schema can state exactly.
import { getOwnProperty } from "../../runtime/support/records.js";
import { isSensitiveOrEphemeral, type TypedVariable } from "../evaluate/typed-variable.js";
import type { Expression, For } from "../syntax/ast.js";
import { Constraints, ELEMENT } from "./keywords.js";
import {
  getCallArguments,
  getNullTestOperand,
  removeParentheses,
  translatePredicate,
  type Subject,
} from "./predicates.js";

interface Scope {
  /** The loop variables. One whose value is not a subject maps to undefined. */
  readonly bindings: ReadonlyMap<string, Subject | undefined>;
  /** The subjects for which a null value makes the condition true. */
  readonly nullGuards: readonly Subject[];
  /** The current elements of the enclosing loops. */
  readonly elements: readonly Subject[];
}

function createChildSubject(parent: Subject, key: string | typeof ELEMENT, type: Subject["type"]): Subject {
  const constraints = parent.constraints.children.getOrInsertComputed(key, () => new Constraints());
  return { type, constraints, parent, attributes: new Map() };
}

const getLineage = (subject: Subject | undefined): Subject[] =>
  subject ? [subject, ...getLineage(subject.parent)] : [];

class ConstraintCollector {
  readonly root: Subject;

  constructor(private readonly variable: TypedVariable) {
    this.root = { type: variable.type, constraints: new Constraints(), attributes: new Map() };
  }

  /** Records what must hold for `condition` to be true. */
  collectCondition(condition: Expression, scope: Scope): void {
    const node = removeParentheses(condition);
    if (node.kind === "binary" && node.operator === "&&") {
      this.collectCondition(node.left, scope);
      return this.collectCondition(node.right, scope);
    }
    const [operand] = getCallArguments(node, "alltrue", 1);
    if (operand) return this.#collectItems(getCallArguments(operand, "flatten", 1)[0] ?? operand, scope);
    const [guardedNode, body] = splitNullGuard(node) ?? [];
    const guard = guardedNode && this.#resolveSubject(guardedNode, scope);
    if (guard) return this.collectCondition(body!, { ...scope, nullGuards: [...scope.nullGuards, guard] });

    const predicate = translatePredicate(node, (child) => this.#resolveSubject(child, scope));
    if (!predicate || !this.#recordRead(predicate.subject, predicate.nullResult !== true, scope)) return;
    const { subject, assertion } = predicate;
    // The members of an `enum` would reveal a sensitive value.
    const mayReveal = assertion?.keywords.enum ?? assertion?.keywords.anyOf;
    if (assertion && !(mayReveal && isSensitiveOrEphemeral(this.variable.declaration)))
      subject.constraints.assertions.push(assertion);
  }

  /** Records the conditions in `node`, which `alltrue` consumes. It can have nested sequences, for `flatten`. */
  #collectItems(node: Expression, scope: Scope): void {
    if (node.kind === "tuple") node.items.forEach((item) => this.#collectItems(item, scope));
    else if (node.kind === "for") this.#collectLoop(node, scope);
    else this.collectCondition(node, scope);
  }

  #collectLoop({ collection, keyName, valueName, key, value, condition }: For, scope: Scope): void {
    const subject = this.#resolveSubject(collection, scope);
    if (!subject || !("element" in subject.type) || key || !this.#recordRead(subject, true, scope)) return;
    const element = createChildSubject(subject, ELEMENT, subject.type.element);
    const bindings = new Map(scope.bindings);
    if (keyName !== undefined) bindings.set(keyName, undefined);
    const bodyScope = { ...scope, bindings: bindings.set(valueName, element), elements: [...scope.elements, element] };
    if (!condition) return this.#collectItems(value, bodyScope);
    const guardedNode = getNullTestOperand(condition, "!=");
    const guard = guardedNode && this.#resolveSubject(guardedNode, bodyScope);
    if (guard) this.#collectItems(value, { ...bodyScope, nullGuards: [...scope.nullGuards, guard] });
  }

  /**
   * Records the nulls for which a read of `subject` fails. Returns false if the read is conditional on a value other
   * than `subject` and its ancestors, which a keyword on `subject` cannot express.
   */
  #recordRead(subject: Subject, rejectsNull: boolean, { nullGuards, elements }: Scope): boolean {
    const lineage = getLineage(subject);
    if (![...nullGuards, ...elements].every((other) => lineage.includes(other))) return false;
    for (const member of lineage.slice(rejectsNull ? 0 : 1))
      if (!nullGuards.includes(member)) member.constraints.rejectsNull = true;
    return true;
  }

  #resolveSubject(expression: Expression, scope: Scope): Subject | undefined {
    const node = removeParentheses(expression);
    if (node.kind === "variable") return scope.bindings.get(node.name);
    if (node.kind !== "attribute") return undefined;
    const { target, name } = node;
    if (target.kind === "variable" && target.name === "var" && !scope.bindings.has("var"))
      return name === this.variable.declaration.name ? this.root : undefined;
    const parent = this.#resolveSubject(target, scope);
    const type = parent?.type.kind === "object" ? getOwnProperty(parent.type.attributes, name) : undefined;
    return type && parent!.attributes.getOrInsertComputed(name, () => createChildSubject(parent!, name, type));
  }
}

/** Splits `x == null || body`, `x == null ? true : body` or `x != null ? body : true` into `x` and `body`. */
function splitNullGuard(node: Expression): [operand: Expression | undefined, body: Expression] | undefined {
  if (node.kind === "binary" && node.operator === "||") {
    const [operand, rest] = splitNullGuard(removeParentheses(node.left)) ?? [];
    const isChain = operand && removeParentheses(node.left).kind === "binary";
    return isChain ? [operand, { ...node, left: rest! }] : [getNullTestOperand(node.left, "=="), node.right];
  }
  if (node.kind !== "conditional") return undefined;
  const isTrue = (branch: Expression): boolean => branch.kind === "literal" && branch.value === true;
  if (isTrue(node.whenTrue)) return [getNullTestOperand(node.condition, "=="), node.whenFalse];
  return isTrue(node.whenFalse) ? [getNullTestOperand(node.condition, "!="), node.whenTrue] : undefined;
}

export function findConstraints(variable: TypedVariable): Constraints {
  const collector = new ConstraintCollector(variable);
  for (const { condition } of variable.declaration.validations)
    collector.collectCondition(condition, { bindings: new Map(), nullGuards: [], elements: [] });
  return collector.root.constraints;
}
