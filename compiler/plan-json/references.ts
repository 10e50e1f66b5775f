// The static references of expressions, as the document spells them and as its analyses follow them.
import { formatInstanceKey } from "../../runtime/module/address.js";
import type { Module, Resource, ResourceBody } from "../config/index.js";
import { getStaticKey } from "../config/traversals.js";
import type { Expression } from "../syntax/ast.js";
import type { Reference } from "../syntax/references.js";
import type { TraversalStep } from "../syntax/traversal.js";

const MODE_PREFIXES = ["resource", "data", "ephemeral"];

function formatStep(step: TraversalStep): string {
  return step.kind === "attribute" ? `.${step.name}` : formatInstanceKey(getStaticKey(step));
}

/** Returns the number of steps that name the referenced object. Those of a module call include its instance key. */
function countSubjectSteps({ root: { name }, steps }: Reference): number {
  if (name === "self") return 0;
  return MODE_PREFIXES.includes(name) || (name === "module" && steps[1]?.kind === "index") ? 2 : 1;
}

function formatPrefix({ root, steps }: Reference, stepCount: number): string {
  return (root.name + steps.slice(0, stepCount).map(formatStep).join("")).replace(/^resource\./, "");
}

/** Returns `reference`, then each of its prefixes down to the object that it names: `a.b.c[0]`, `a.b.c`, `a.b`. */
export function formatReferencePrefixes(reference: Reference): string[] {
  const { length } = reference.steps;
  const prefixCount = length - countSubjectSteps(reference) + 1;
  return Array.from({ length: prefixCount }, (_, index) => formatPrefix(reference, length - index));
}

export const formatReference = (reference: Reference): string => formatPrefix(reference, reference.steps.length);

/** Returns the resource that `reference` names, if any, and the steps after its name. */
export function findResource(reference: Reference, { resources }: Module): [Resource | undefined, TraversalStep[]] {
  const stepCount = countSubjectSteps(reference);
  return [resources.get(formatPrefix(reference, stepCount)), reference.steps.slice(stepCount)];
}

/** Splits the steps of a reference that starts with `module`. */
export function splitModuleReference({ steps }: Reference): {
  callName: string;
  key?: string | number;
  outputName?: string;
} {
  const [callName, ...rest] = steps.map(getStaticKey);
  const key = steps[1]?.kind === "index" ? rest.shift() : undefined;
  return { callName: `${callName}`, key, outputName: rest[0]?.toString() };
}

/** Returns the arguments of `body` at any depth, and the `for_each` of its dynamic blocks. */
export function listBodyExpressions(body: ResourceBody): Expression[] {
  return [
    ...body.arguments.map(({ value }) => value),
    ...body.blocks.flatMap((block) => [
      ...(block.dynamic ? [block.dynamic.forEach] : []),
      ...listBodyExpressions(block.body),
    ]),
  ];
}
