// The planned values or the state that `-verbose` prints after each run. Sensitive values stay redacted.
import type { Plan, PlannedResource } from "../../../runtime/module/model.js";
import { runIsolated } from "../../../runtime/support/evaluation-state.js";
import { mapRecord } from "../../../runtime/support/records.js";
import { getSortedKeys } from "../../../runtime/support/sort.js";
import { formatValue } from "../../../runtime/values/display.js";
import type { Value } from "../../../runtime/values/model.js";
import { isNull } from "../../../runtime/values/values.js";
import type { ModuleConfigNode } from "../../config/index.js";
import { encodeOutputChange, encodeOutputValue } from "../../plan-json/outputs.js";
import {
  createReveal,
  createSensitiveMask,
  createUnknownMask,
  encodeValue,
  formatJson,
  omitEmptyFields,
  type JsonObject,
} from "../../plan-json/values.js";
import type { RunResult } from "../../testing/results.js";
import { formatCreations } from "../plan-text.js";
import { escapeControlCharacters } from "../terminal.js";

/** Omits null values, and aligns the equals signs. */
function formatAssignments(values: Readonly<Record<string, Value>>, margin: string): string {
  const names = getSortedKeys(values).filter((name) => !isNull(values[name]));
  const width = Math.max(0, ...names.map(({ length }) => length));
  const formatLine = (name: string): string =>
    `${margin}${name.padEnd(width)} = ${formatValue(values[name]).replaceAll("\n", `\n${margin}`)}\n`;
  return names.map(formatLine).join("");
}

function formatResource({ address, mode, type, name, values }: PlannedResource): string {
  const keyword = mode === "managed" ? "resource" : mode;
  return `# ${address}:\n${keyword} "${type}" "${name}" {\n${formatAssignments(values, "    ")}}\n`;
}

export function formatInitialPlan(plan: Plan, root: ModuleConfigNode): string {
  return runIsolated(() => formatCreations(plan, root, createReveal()));
}

/** Formats as Terraform prints a state. */
export function formatValues({ resources, outputs }: Plan): string {
  return runIsolated(() => {
    const assignments = formatAssignments(outputs, "");
    const paragraphs = [...resources.map(formatResource), ...(assignments ? [`Outputs:\n\n${assignments}`] : [])];
    return escapeControlCharacters(paragraphs.join("\n"));
  });
}

function encodeIdentity({ address, moduleAddress, mode, type, name, key }: PlannedResource): JsonObject {
  const optionalFields = omitEmptyFields({ module_address: moduleAddress });
  return { address, ...optionalFields, mode, type, name, ...(key !== undefined && { index: key }) };
}

/** Only an initial plan has actions and prior values. */
function encodePlan({ resources, outputs }: Plan, isInitialPlan: boolean): JsonObject {
  return {
    plan_format_version: "1.2",
    output_changes: mapRecord(outputs, (value) => {
      const change = encodeOutputChange(value, createReveal());
      if (isInitialPlan) return change;
      const { after, after_unknown, after_sensitive } = change;
      return { ...(after !== undefined && { after }), after_unknown, after_sensitive };
    }),
    resource_changes: resources.map((resource) => ({
      ...encodeIdentity(resource),
      change: {
        ...(isInitialPlan && { actions: ["create"], before: null, before_sensitive: false }),
        after: encodeValue(resource.values)!,
        after_unknown: createUnknownMask(resource.values),
        after_sensitive: createSensitiveMask(resource.values),
      },
    })),
  };
}

function encodeState({ resources, outputs }: Plan): JsonObject {
  const instances = resources.map((resource) => ({
    ...encodeIdentity(resource),
    values: encodeValue(resource.values)!,
    sensitive_values: createSensitiveMask(resource.values),
  }));
  return {
    state_format_version: "1.0",
    root_module: { resources: instances },
    outputs: mapRecord(outputs, (value) => encodeOutputValue(value, createReveal())),
  };
}

/** Returns an object for `JSON.stringify`, in which numbers keep their digits. */
export function createVerboseJson(plan: Plan, command: RunResult["command"], isInitialPlan: boolean): object {
  const text = runIsolated(() => formatJson(command === "plan" ? encodePlan(plan, isInitialPlan) : encodeState(plan)));
  return JSON.parse(text, (_key, value, { source }) => (typeof value === "number" ? JSON.rawJSON(source!) : value));
}
