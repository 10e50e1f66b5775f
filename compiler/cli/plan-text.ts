// Formats a plan as `terraform plan` does when every resource is to be created.
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { decodeJson } from "../../runtime/functions/json/decode.js";
import type { Plan, PlannedResource } from "../../runtime/module/model.js";
import { consumeStringBudget } from "../../runtime/support/budget.js";
import { isRecord } from "../../runtime/support/records.js";
import { getSortedKeys } from "../../runtime/support/sort.js";
import { compareStrings, quoteAsGo } from "../../runtime/support/strings.js";
import { formatValue } from "../../runtime/values/display.js";
import { Marked, Unknown, type Value } from "../../runtime/values/model.js";
import { enterNestedValue, getContents, isNull } from "../../runtime/values/values.js";
import type { ModuleConfigNode, ResourceBody } from "../config/index.js";
import { isWriteOnlyArgument } from "../config/resource-info.js";
import { resetPrintBudget } from "../plan-json/budget.js";
import type { PlanRun } from "../plan-json/run.js";
import type { Reveal } from "../plan-json/values.js";
import { findModuleConfig, parseModuleAddress, sortInPlanOrder } from "../planner/address.js";
import { formatWithinLimit } from "./output-limit.js";
import { applyStyle, escapeControlCharacters } from "./terminal.js";

type Entries = Readonly<Record<string, Value>>;

/** Each level is four columns wide. The `+` of a line occupies part of its last level. */
const getIndent = (depth: number): string => "    ".repeat(depth);

function formatAddedLine(depth: number, text: string): string {
  consumeStringBudget(4 * depth + 16);
  return `${getIndent(depth - 1)}  ${applyStyle("stdout", "green", "+")} ${text}\n`;
}

const formatDelimited = (open: string, lines: string, close: string, depth: number): string =>
  lines ? `${open}\n${lines}${getIndent(depth)}${close}` : open + close;

function formatString(text: string, depth: number): string {
  consumeStringBudget(text.length);
  const decoded = /^[[{]/.test(text) ? decodeJson(text) : undefined;
  if (decoded !== undefined && !(decoded instanceof EvaluationFailure)) {
    const inner = formatPlannedValue(decoded, enterNestedValue(0, depth));
    return inner.length === 2
      ? `jsonencode(${inner})`
      : formatDelimited("jsonencode(", `${getIndent(depth + 1)}${inner}\n`, ")", depth);
  }
  if (!text.includes("\n")) return quoteAsGo(text);
  const lines = escapeControlCharacters(text.trim().replaceAll("\r\n", "\n")).split("\n");
  return formatDelimited("<<-EOT", lines.map((line) => `${getIndent(depth + 1)}${line}\n`).join(""), "EOT", depth);
}

function formatEntries(
  entries: Entries,
  keys: readonly string[],
  depth: number,
  writeOnlyNames: readonly string[] = [],
): string {
  const labels = keys.map((key) => (/^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(key) ? key : quoteAsGo(key)));
  const width = labels.reduce((widest, { length }) => Math.max(widest, length), 0);
  const formatLine = (key: string, index: number): string =>
    formatAddedLine(
      depth,
      `${labels[index].padEnd(width)} = ${writeOnlyNames.includes(key) ? "(write-only attribute)" : formatPlannedValue(entries[key], depth)}`,
    );
  return keys.map(formatLine).join("");
}

function formatPlannedValue(input: Value, depth: number): string {
  const value = getContents(input);
  if (value instanceof Marked) return "(sensitive value)";
  if (value instanceof Unknown) return "(known after apply)";
  if (typeof value === "string") return formatString(value, depth);
  if (Array.isArray(value)) {
    const inner = enterNestedValue(value.length, depth);
    return formatDelimited(
      "[",
      value.map((item) => formatAddedLine(inner, `${formatPlannedValue(item, inner)},`)).join(""),
      "]",
      depth,
    );
  }
  if (!isRecord<Value>(value)) return formatValue(value);
  const keys = getSortedKeys(value);
  return formatDelimited("{", formatEntries(value, keys, enterNestedValue(keys.length, depth)), "}", depth);
}

/** Formats the non-null arguments of `body`, then its nested blocks. `sources` are the bodies that configure it. */
function formatBody(body: Entries, sources: readonly ResourceBody[], depth: number): string {
  const blocks = sources.flatMap((source) => source.blocks);
  const writeOnlyNames = sources.flatMap((source) =>
    source.arguments.map(({ name }) => name).filter((name) => isWriteOnlyArgument(source, name)),
  );
  const setNames = Object.keys(body).filter((name) => !isNull(body[name]));
  const names = [...new Set([...setNames, ...writeOnlyNames])].sort(compareStrings);
  const isBlock = (name: string): boolean => {
    const items = getContents(body[name]);
    return blocks.some(({ type }) => type === name) && Array.isArray(items) && items.every(isRecord);
  };
  const inner = enterNestedValue(names.length, depth);
  const paragraphs = names.filter(isBlock).map((name) => {
    const nested = blocks.filter(({ type }) => type === name).map((block) => block.body);
    const items = getContents(body[name]) as Entries[];
    return items.map((item) => formatAddedLine(inner, `${name} ${formatBody(item, nested, inner)}`)).join("");
  });
  const argumentNames = names.filter((name) => !isBlock(name));
  const lines = [formatEntries(body, argumentNames, inner, writeOnlyNames), ...paragraphs].filter(Boolean).join("\n");
  return formatDelimited("{", lines, "}", depth);
}

function formatResource(resource: PlannedResource, root: ModuleConfigNode, reveal: Reveal): string {
  const { address, moduleAddress, type, name, values } = resource;
  const { body } = findModuleConfig(root, parseModuleAddress(moduleAddress)!)!.module.resources.get(`${type}.${name}`)!;
  const heading = `  ${applyStyle("stdout", "bold", `# ${address}`)} will be created\n`;
  return `${heading}${formatAddedLine(1, `resource "${type}" "${name}" ${formatBody(reveal(values) as Entries, [body], 1)}`)}\n`;
}

/** Formats the instances and outputs of `plan` on the budget of the call in progress. */
export function formatCreations(
  plan: Pick<Plan, "resources" | "outputs">,
  root: ModuleConfigNode,
  reveal: Reveal,
): string {
  const { outputs } = plan;
  const resources = sortInPlanOrder(plan.resources);
  const instances = formatWithinLimit(resources, (resource) => formatResource(resource, root, reveal)).join("");
  const count = `${applyStyle("stdout", "bold", "Plan:")} ${resources.length} to add, 0 to change, 0 to destroy.\n`;
  const names = getSortedKeys(outputs).filter((name) => !isNull(outputs[name]));
  const changes = formatEntries(reveal(outputs) as Entries, names, 1);
  return `${instances}${count}${changes && `\nChanges to Outputs:\n${changes}`}`;
}

export function formatPlanText(run: PlanRun, reveal: Reveal): string {
  resetPrintBudget(run);
  return formatCreations(run, run.module.root, reveal);
}
