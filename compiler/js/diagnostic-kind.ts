import * as catalogue from "../../runtime/errors/catalogue.js";
import type { DiagnosticKind } from "../../runtime/support/error.js";
import * as b from "./builders.js";
import type { CompilationUnit } from "./unit.js";

/** Imports the entry with this `code` from the runtime's catalogue. A kind that only the compiler has is inlined. */
export function emitDiagnosticKind(unit: CompilationUnit, { code, summary }: DiagnosticKind): b.JsExpression {
  const entry = Object.values(catalogue).find((kind) => kind.code === code);
  if (entry) return unit.importRuntime(entry);
  return b.object(Object.entries({ code, summary }).map(([name, text]) => [name, b.literal(text)]));
}
