import type { Compiled, Range } from "hcl2js/lazy";

export const SOURCE_FILENAMES = { expression: "main.hcl", module: "main.tf", config: "main.hcl" };
export const TYPES_FILENAME = "types.hcl";
export const TEXT_FIELDS = ["source", "input", "types", "known"] as const;

export type SourceKind = keyof typeof SOURCE_FILENAMES;

/** Everything that the user has entered. A link encodes it, and the worker evaluates it. */
export interface State extends Readonly<Record<(typeof TEXT_FIELDS)[number], string>> {
  readonly kind: SourceKind | "auto";
}

export interface Diagnostic {
  readonly message: string;
  readonly summary?: string;
  readonly detail?: string;
  readonly range?: Range;
}

/** What the page displays about a state. The code precedes the result, so it is shown even if evaluation times out. */
export type Report =
  | { readonly type: "loaded"; readonly sourceKind: SourceKind | undefined }
  | { readonly type: "compiled"; readonly compiled: Compiled }
  | { readonly type: "evaluated"; readonly text: string }
  | { readonly type: "failed"; readonly diagnostic: Diagnostic };

export interface WorkerRequest {
  readonly id: number;
  readonly state: State;
}

export type WorkerResponse = { readonly id: number } & (Report | { readonly type: "superseded" | "loadFailed" });
