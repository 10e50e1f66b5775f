import type { Expression } from "../syntax/ast.js";
import type { ModuleConfigNode } from "./model.js";
import { resolveReferences } from "./resolve.js";

/** Returns the absolute addresses, without instance keys, of the declarations that `expression` reads in `scope`. */
export function getReferencedAddresses(expression: Expression, scope: ModuleConfigNode): string[] {
  return resolveReferences(expression, { scope }).flatMap((referent) => {
    if (referent.kind === "variable") return scope.prefix + referent.variable.address;
    if (referent.kind === "local") return scope.prefix + referent.local.address;
    if (referent.kind === "resource") return scope.prefix + referent.resource.address;
    if (referent.kind === "module") return scope.prefix + referent.child.caller!.call.address;
    return referent.kind === "output" ? referent.child.prefix + referent.output.address : [];
  });
}
