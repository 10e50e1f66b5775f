// The worker's side of a request: loads the compiler's chunks, compiles and evaluates.
import * as hcl2js from "hcl2js/lazy";
import { formatResult } from "./format.js";
import {
  SOURCE_FILENAMES,
  TYPES_FILENAME,
  type Diagnostic,
  type Report,
  type SourceKind,
  type State,
  type WorkerRequest,
} from "./protocol.js";
import { detectSourceKind } from "./source-kind.js";

/** Preserves the digits of an integer that a double cannot represent. */
function reviveBigInteger(_: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  return /^-?\d{16,}$/.test(source) ? BigInt(source) : value;
}

function parseJson(json: string, tabName: string): Record<string, never> {
  try {
    return JSON.parse(json.trim() || "{}", reviveBigInteger);
  } catch (error) {
    throw new SyntaxError(`Invalid JSON in ${tabName}\n\n${(error as Error).message}`, { cause: error });
  }
}

function parseTypes(text: string): Record<string, string> {
  const { arguments: lines } = hcl2js.parse(text, { filename: TYPES_FILENAME, as: "body" });
  return Object.fromEntries(lines.map(({ name, value }) => [name, value.file.text.slice(value.start, value.end)]));
}

async function loadChunks(kind: SourceKind, source: string): Promise<void> {
  await Promise.all([
    hcl2js.preload(kind === "module" ? { [SOURCE_FILENAMES.module]: source } : source),
    kind === "config" && hcl2js.compileConfig(""),
    kind === "config" && hcl2js.evaluateConfig(""),
  ]);
}

async function compileAndEvaluate(
  kind: SourceKind,
  { source, input, types, known }: State,
  onCompiled: (compiled: hcl2js.Compiled) => void,
): Promise<unknown> {
  const filename = SOURCE_FILENAMES[kind];
  if (kind === "module") {
    const files = { [filename]: source };
    onCompiled(await hcl2js.compileModule(files));
    return hcl2js.evaluateModule(files, parseJson(input, "Input"), { known: parseJson(known, "Known values") });
  }
  const [compile, evaluate] =
    kind === "config" ? [hcl2js.compileConfig, hcl2js.evaluateConfig] : [hcl2js.compileExpression, hcl2js.evaluate];
  const options = { filename, types: parseTypes(types) };
  onCompiled(await compile(source, options));
  return evaluate(source, parseJson(input, "Input"), options);
}

function toDiagnostic(error: unknown): Diagnostic {
  if (!(error instanceof hcl2js.HclError)) return { message: error instanceof Error ? error.message : String(error) };
  const { message, summary, detail, range } = error;
  return { message, summary, detail, range };
}

let latestId = 0;

/** Requests load concurrently, so a stalled chunk delays only those that need it. Rejects if a chunk fails to load. */
export async function executeRequest({ id, state }: WorkerRequest): Promise<void> {
  const respond = (report: Report): void => postMessage({ id, ...report });
  latestId = Math.max(latestId, id);
  const sourceKind = state.kind === "auto" ? detectSourceKind(state.source) : state.kind;
  const kind = sourceKind ?? "config";
  await loadChunks(kind, state.source);
  // Receive the requests that were queued during the previous evaluation.
  await new Promise((resolve) => setTimeout(resolve));
  if (id !== latestId) return postMessage({ id, type: "superseded" });
  respond({ type: "loaded", sourceKind });
  try {
    const result = await compileAndEvaluate(kind, state, (compiled) => respond({ type: "compiled", compiled }));
    respond({ type: "evaluated", text: formatResult(result) });
  } catch (error) {
    respond({ type: "failed", diagnostic: toDiagnostic(error) });
  }
}
