// Measures the values that a provider plans for unset top-level attributes, by planning generated minimal resources.
// A probe is one such resource: `{ type, values }`, where `values` maps an argument's path to its expression.
import { existsSync, globSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { runTerraform } from "./terraform.js";

/** An unknown value of any type, which passes every validation. */
const UNKNOWN = "terraform_data.unknown.output";
const UNKNOWN_RESOURCE = 'resource "terraform_data" "unknown" { input = jsondecode(timestamp()) }';
const MAX_REPAIR_ROUNDS = 1;
/** Terraform is slow on a resource whose schema has more nested blocks than this. */
const MAX_BLOCK_COUNT = 200;
/** These come from the provider block, so they are not defaults. */
const PROVIDER_ATTRIBUTES = new Set(["region", "tags_all"]);

/** The provider blocks of the providers that are probed. */
export const PROVIDER_BLOCKS = {
  random: 'provider "random" {}',
  tls: 'provider "tls" {}',
  aws: `provider "aws" {
  region                      = "eu-west-1"
  access_key                  = "offline"
  secret_key                  = "offline"
  max_retries                 = 1
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}`,
};

function createLiteral(name, type) {
  if (type.kind === "number") return "1";
  if (type.kind === "bool") return "true";
  if (type.kind === "list" || type.kind === "set") return `[${createLiteral(name, type.element)}]`;
  if (type.kind !== "string") return UNKNOWN;
  if (/arns?$|role$/.test(name)) return '"arn:aws:iam::123456789012:role/example"';
  if (/cidr/.test(name)) return '"10.0.0.0/16"';
  return /policy$/.test(name) ? '"{}"' : '"example"';
}

/** The lines of a body that has the required arguments and blocks, and those in `probe.values`. */
function* generateBody(probe, schema, prefix) {
  for (const [name, { required, type }] of Object.entries(schema.attributes)) {
    const path = prefix + name;
    if (required) probe.values[path] ??= probe.usesLiterals ? createLiteral(name, type) : UNKNOWN;
    if (Object.hasOwn(probe.values, path)) yield { probe, path, text: `${name} = ${probe.values[path]}` };
  }
  for (const [name, block] of Object.entries(schema.blocks)) {
    const path = prefix + name;
    const blockCount = block.minItems || Number(Object.hasOwn(probe.values, path));
    for (let index = 0; index < blockCount; index++) {
      yield { probe, text: `${name} {` };
      yield* generateBody(probe, block, `${path}.`);
      yield { probe, text: "}" };
    }
  }
}

/** Changes the probe so that `diagnostic` goes away. Returns false if there is no such change. */
function repairProbe({ probe, path }, { summary, detail }) {
  const message = `${summary} ${detail}`;
  const alternatives = /one of `([\w,]+)`\s+must be specified/.exec(message)?.[1].split(",");
  if (alternatives) {
    probe.values[alternatives.at(probe.usesLiterals ? -1 : 0)] = UNKNOWN;
    return true;
  }
  if (!path || !probe.usesLiterals) return false;
  const member = /one of:? \["?([\w.:-]+)/.exec(message)?.[1];
  probe.values[path] = member && probe.values[path] === '"example"' ? `"${member}"` : UNKNOWN;
  return true;
}

/** Sets `change` on each probe that the provider plans. Invalid probes are repaired, or else left out. */
function planProbes(directory, providerBlock, probes, repairRounds) {
  const planPath = join(directory, "probes.tfplan");
  rmSync(planPath, { force: true });
  writeFileSync(join(directory, "shared.tf"), `${UNKNOWN_RESOURCE}\n${providerBlock}`);
  const remaining = new Set(probes);
  for (let round = 0; !existsSync(planPath); round++) {
    // One file for each probe, because Terraform parses a whole file again for each diagnostic in it.
    const linesByFile = new Map();
    for (const name of globSync("probe_*.tf", { cwd: directory })) rmSync(join(directory, name));
    for (const [index, probe] of probes.entries()) {
      if (!remaining.has(probe)) continue;
      const header = { probe, text: `resource "${probe.type}" "probe_${index}" {` };
      const lines = [header, ...generateBody(probe, probe.schema, ""), { probe, text: "}" }];
      linesByFile.set(`probe_${index}.tf`, lines);
      writeFileSync(join(directory, `probe_${index}.tf`), lines.map(({ text }) => text).join("\n"));
    }
    // A validation error prevents the plan. After any later error, Terraform saves the other resources' changes.
    const result = runTerraform(directory, ["plan", "-json", "-refresh=false", `-out=${planPath}`]);
    const errors = result.messages.map(({ diagnostic }) => diagnostic).filter((item) => item?.severity === "error");
    console.error(`Round ${round}: ${remaining.size} probes, ${errors.length} errors`);
    if (existsSync(planPath)) break;
    const located = errors.filter(({ range }) => linesByFile.has(range?.filename));
    if (located.length === 0) throw new Error(`terraform plan saved no plan: ${JSON.stringify(result.error)}`);
    for (const error of located) {
      const line = linesByFile.get(error.range.filename)[error.range.start.line - 1];
      if (line.path) line.probe.errorsByPath[line.path] = `${error.summary} ${error.detail}`;
      if (round >= repairRounds || !repairProbe(line, error)) remaining.delete(line.probe);
    }
  }
  const [plan] = runTerraform(directory, ["show", "-json", planPath]).messages;
  for (const { name, change } of plan.resource_changes) {
    if (name.startsWith("probe_")) probes[Number(name.slice("probe_".length))].change = change;
  }
}

/**
 * The planned value of an unset attribute, if it is a known primitive. A null proves nothing: the provider may
 * suppress a default that applies with other arguments.
 */
function getPlannedValue({ change, values }, name) {
  if (Object.hasOwn(values, name) || change.after_unknown[name]) return undefined;
  const value = change.after[name];
  return typeof value === "object" ? undefined : value;
}

/** The older SDK has static defaults on attributes that are not computed, and the framework on those that are. */
function canHaveDefault(schema, name) {
  const { optional, computed, writeOnly } = schema.attributes[name];
  return optional && !writeOnly && computed !== schema.legacySdk && !PROVIDER_ATTRIBUTES.has(name);
}

function countBlocks({ blocks }) {
  return Object.values(blocks).reduce((count, block) => count + countBlocks(block), 1);
}

/** Returns `{ [resourceType]: { [attribute]: value } }`. `directory` is initialized with the provider. */
export function measureDefaults(directory, provider, providerBlock) {
  const createProbe = (type, usesLiterals, values = {}) => {
    return { type, schema: provider.getSchema("resource", type), usesLiterals, values, errorsByPath: {} };
  };
  // First, a value must be the same with unknown required arguments and with literal ones.
  const pairs = provider.listNames("resource").flatMap((type) => {
    const pair = [createProbe(type, false), createProbe(type, true)];
    const { schema } = pair[0];
    if (countBlocks(schema) > MAX_BLOCK_COUNT) return [];
    return Object.keys(schema.attributes).some((name) => canHaveDefault(schema, name)) ? [pair] : [];
  });
  planProbes(directory, providerBlock, pairs.flat(), MAX_REPAIR_ROUNDS);
  const defaults = {};
  const variants = [];
  const enumProbes = [];
  for (const [first, second] of pairs) {
    if (!first.change || !second.change) continue;
    const { type, schema, values } = first;
    if (Object.keys(values).length > 0 && isDeepStrictEqual(values, second.values)) continue;
    const entries = Object.keys(schema.attributes)
      .filter((name) => canHaveDefault(schema, name))
      .map((name) => [name, getPlannedValue(first, name)])
      .filter(([name, value]) => value !== undefined && value === getPlannedValue(second, name));
    if (entries.length > 0) defaults[type] = Object.fromEntries(entries);
    if (entries.length < 2) continue;
    const invalidValues = entries.filter(([, value]) => typeof value === "string").map(([name]) => [name, '"?"']);
    if (invalidValues.length > 0) {
      enumProbes.push({
        ...createProbe(type, false, { ...values, ...Object.fromEntries(invalidValues) }),
        base: values,
      });
    }
    for (const [name, value] of entries) {
      const expression = typeof value === "boolean" ? String(!value) : UNKNOWN;
      variants.push(createProbe(type, false, { ...values, [name]: expression }));
    }
  }
  // The error for an invalid string lists the members of its enumeration.
  planProbes(directory, providerBlock, enumProbes, 0);
  for (const { type, base, errorsByPath } of enumProbes) {
    for (const [name, message] of Object.entries(errorsByPath)) {
      const members = /one of:? \[(.*?)\]/.exec(message)?.[1].match(/"[^"]*"/g) ?? [];
      for (const member of members) variants.push(createProbe(type, false, { ...base, [name]: member }));
    }
  }
  // Then a value must survive a change to each other default: `aws_lb` has an `idle_timeout` for one `load_balancer_type`.
  planProbes(directory, providerBlock, variants, 0);
  for (const variant of variants.filter(({ change }) => change)) {
    for (const [name, value] of Object.entries(defaults[variant.type])) {
      if (Object.hasOwn(variant.values, name)) continue;
      if (getPlannedValue(variant, name) !== value) delete defaults[variant.type][name];
    }
  }
  return defaults;
}
