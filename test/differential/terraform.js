// Queries Terraform in batches. Each case is a local value in a plan, so both validation and planning apply.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { mapValues } from "./types.js";

function runTerraform(binary, args, cwd) {
  // The process is short-lived, so less frequent garbage collection saves time.
  const env = { GOGC: "400", ...process.env, CHECKPOINT_DISABLE: "1", TF_CLI_CONFIG_FILE: devNull };
  return spawnSync(binary, args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 30, timeout: 120_000 });
}

export function findTerraform() {
  for (const binary of process.env.TERRAFORM ? [process.env.TERRAFORM] : ["terraform", "tofu"]) {
    const { status, stdout } = runTerraform(binary, ["version"]);
    if (status === 0) return { binary, version: stdout.split("\n")[0] };
  }
}

export const formatVariableBlocks = (vars) =>
  Object.entries(vars)
    .map(
      ([name, { type = "any", isSensitive = false }]) =>
        `variable "${name}" {\n type = ${type}\n sensitive = ${isSensitive}\n}\n`,
    )
    .join("");

const BLOCKS_PER_FILE = 10;
const INVALID_VARIABLE_SUMMARY = "Invalid value for input variable";

/** Source files, with the owner of each line. Files are small, since Terraform reparses one for each error. */
class Configuration {
  files = new Map();
  #blockCount = 0;

  /** Adds a block, given as a `[text, owner]` pair for each range of its lines. */
  add(...segments) {
    const name = `${Math.floor(this.#blockCount++ / BLOCKS_PER_FILE)}.tf`;
    const file = this.files.get(name) ?? { text: "", owners: [] };
    this.files.set(name, file);
    for (const [text, owner] of segments) {
      file.text += `${text}\n`;
      file.owners.push(...text.split("\n").map(() => owner));
    }
  }

  findOwner({ summary, detail, range }) {
    // The range of this error is the value; only its detail locates the declaration.
    const declaration = summary === INVALID_VARIABLE_SUMMARY && /declared at (\d+\.tf):(\d+)/.exec(detail);
    const [name, line] = declaration ? declaration.slice(1) : [range?.filename, range?.start.line];
    return this.files.get(name)?.owners[line - 1];
  }
}

function createConfiguration(entries) {
  const configuration = new Configuration();
  const entriesByVariable = new Map();
  for (const entry of entries)
    for (const name in entry.vars) entriesByVariable.set(name, [...(entriesByVariable.get(name) ?? []), entry]);
  for (const [name, readers] of entriesByVariable)
    configuration.add([formatVariableBlocks({ [name]: readers[0].vars[name] }), { entries: readers }]);
  entries.forEach((entry, index) =>
    configuration.add([`locals {\n c${index} = ${entry.expr}\n}`, { entries: [entry] }]),
  );

  const results = entries.map((entry, index) => [
    entry.isInfinite ? "null," : `[local.c${index}, jsonencode(local.c${index})],`,
    { entries: [entry], isEncoding: true },
  ]);
  configuration.add(['resource "terraform_data" "results" {\n input = ['], ...results, ["]\n}"]);
  // A plan gives the type only of an output that is known, as a null of any type is.
  const nulls = entries.map((_, index) => `true ? null : local.c${index}`);
  configuration.add([`output "types" {\n sensitive = true\n value = [${nulls.join(",")}]\n}`]);
  const values = Object.fromEntries([...entriesByVariable].map(([name, [{ vars }]]) => [name, vars[name].value]));
  return { configuration, values };
}

/** Merges the parallel trees in which a plan stores known values, unknown flags and sensitive flags. */
function mergePlanValue(known, unknown, sensitive) {
  if (sensitive === true) return { $sensitive: mergePlanValue(known, unknown, false) };
  if (unknown === true) return { $unknown: true };
  if (typeof known !== "object" || known === null) return known;
  const getOwnProperty = (tree, key) => (tree && Object.hasOwn(tree, key) ? tree[key] : undefined);
  const parts = Array.isArray(known) ? known : { ...unknown, ...known };
  return mapValues(parts, (_, key) =>
    mergePlanValue(getOwnProperty(known, key), getOwnProperty(unknown, key), getOwnProperty(sensitive, key)),
  );
}

/** `jsonencode` returns malformed JSON where a combining accent follows an escape such as `\n`. */
function tryParseJson(json) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function readPlan(plan, entries) {
  const { after, after_unknown, after_sensitive } = plan.resource_changes[0].change;
  const types = plan.planned_values.outputs.types.type[1];
  entries.forEach((entry, index) => {
    if (entry.isInfinite) return void (entry.answer = { type: types[index] });
    const [[plannedValue, json], [unknown], [sensitive]] = [after, after_unknown, after_sensitive].map(
      ({ input }) => input?.[index] || [],
    );
    // Storing a plan can change a number's last digit and the sign of zero, but not text.
    const value = mergePlanValue(tryParseJson(json) ?? plannedValue, unknown, sensitive);
    entry.answer = { type: types[index], value, json: json ?? undefined };
  });
}

/** Records each error on the entries that own its line. Returns whether any error had an owner. */
function assignErrors(diagnostics, configuration, phase) {
  const owned = diagnostics.filter((item) => item.severity === "error" && configuration.findOwner(item));
  for (const diagnostic of owned) {
    const { summary, detail = "" } = diagnostic;
    const { entries, isEncoding } = configuration.findOwner(diagnostic);
    for (const entry of entries) {
      if (isEncoding) entry.isInfinite = true;
      else if (/panic/.test(detail)) entry.answer = { skipReason: "panic" };
      else if (/^(Invalid reference|Reference to undeclared)/.test(summary))
        entry.answer = { skipReason: "unbound name" };
      else if (!entry.answer)
        entry.answer = { error: summary, phase: summary === INVALID_VARIABLE_SUMMARY ? "variables" : phase };
      else if (entry.answer.error && entry.answer.error !== summary) (entry.answer.otherErrors ??= []).push(summary);
    }
  }
  return owned.length > 0;
}

/** Runs `phase` once. Returns "passed", "errors assigned", or "crashed" if a failure identifies no entry. */
function runPhaseOnce(binary, directory, entries, phase) {
  const { configuration, values } = createConfiguration(entries);
  for (const name of readdirSync(directory)) rmSync(join(directory, name), { recursive: true });
  for (const [name, { text }] of configuration.files) writeFileSync(join(directory, name), text);
  writeFileSync(join(directory, "terraform.tfvars.json"), JSON.stringify(values));
  if (phase === "validate") {
    const { status, stdout } = runTerraform(binary, ["validate", "-json"], directory);
    if (status === 0) return "passed";
    return stdout.startsWith("{") && assignErrors(JSON.parse(stdout).diagnostics, configuration, phase)
      ? "errors assigned"
      : "crashed";
  }
  const { status, stdout } = runTerraform(binary, ["plan", "-json", "-lock=false", "-out=plan"], directory);
  if (status !== 0) {
    const messages = stdout.split("\n").filter((line) => line.startsWith("{") && line.endsWith("}"));
    const diagnostics = messages.flatMap((line) => JSON.parse(line).diagnostic ?? []);
    return assignErrors(diagnostics, configuration, phase) ? "errors assigned" : "crashed";
  }
  const showResult = runTerraform(binary, ["show", "-json", "plan"], directory);
  if (showResult.status !== 0) return "crashed";
  readPlan(JSON.parse(showResult.stdout), entries);
  return "passed";
}

function runPhase(binary, directory, allEntries, phase) {
  for (let entries; (entries = allEntries.filter(({ answer }) => !answer)).length > 0;) {
    const status = runPhaseOnce(binary, directory, entries, phase);
    if (status === "passed") return;
    if (status === "errors assigned") continue;
    if (entries.length === 1) return void (entries[0].answer = { skipReason: "crash" });
    const half = entries.length >> 1;
    for (const part of [entries.slice(0, half), entries.slice(half)]) runPhase(binary, directory, part, phase);
    return;
  }
}

/**
 * Terraform's answer for each `{ expr, vars }`: `{ error, otherErrors?, phase }`, `{ skipReason }`, or `{ type, value, json }`. A value
 * that holds an infinity has only its type, and one that is not wholly known has no `json`.
 */
export function queryTerraform(binary, cases) {
  const directory = mkdtempSync(join(tmpdir(), "hcl2js-differential-"));
  try {
    const entries = cases.map(({ expr, vars }) => ({ expr, vars }));
    for (const phase of ["validate", "plan"]) runPhase(binary, directory, entries, phase);
    return entries.map(({ answer }) => answer);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
