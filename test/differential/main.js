// Compares hcl2js with Terraform on generated expressions. See docs/conformance.md.
import { appendFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { findMismatch, evaluatesWithoutError, mayBeMasked } from "./compare.js";
import { generateExpression } from "./expressions.js";
import { Random } from "./random.js";
import { getDescendants, shrink } from "./shrink.js";
import { queryTerraform, findTerraform } from "./terraform.js";
import { renderCase } from "./tree.js";

const USAGE = "Usage: npm run differential -- [--seed N] [--count N] [--show N] [--save CASES.jsonl]";
const BATCH_SIZE = 1000;
const RETRY_COUNT = 40;

function exitWithUsageError(message) {
  console.error(message);
  process.exit(2);
}

function readOptions() {
  const defaults = { seed: `${Date.now() % 1e9}`, count: "20000", show: "20" };
  const options = Object.fromEntries([...Object.keys(defaults), "save"].map((name) => [name, { type: "string" }]));
  try {
    const { save, ...numbers } = { ...defaults, ...parseArgs({ options }).values };
    const invalidName = Object.keys(numbers).find((name) => !/^\d{1,9}$/.test(numbers[name]));
    if (invalidName) throw new Error(`--${invalidName} takes a non-negative integer of at most nine digits.`);
    return { save, seed: Number(numbers.seed), count: Number(numbers.count), show: Number(numbers.show) };
  } catch (error) {
    return exitWithUsageError(`${error.message}\n${USAGE}`);
  }
}

const { seed, count, show, save } = readOptions();
const { binary, version } =
  findTerraform() ?? exitWithUsageError("Put terraform or tofu on the PATH, or name it in TERRAFORM.");

/** Queries Terraform for `trees`. Returns one function per tree, which runs hcl2js and returns a finding on a mismatch. */
function createChecks(trees, countAnswer = () => {}) {
  const cases = trees.map((tree) => renderCase(tree));
  const answers = [];
  while (answers.length < cases.length)
    answers.push(...queryTerraform(binary, cases.slice(answers.length, answers.length + BATCH_SIZE)));
  return answers.map((answer, index) => (caseIndex) => {
    countAnswer(answer);
    const message = !answer.skipReason && findMismatch(cases[index], answer, { caseIndex, acceptsError: mayBeMasked });
    return message ? { message, answer, ...cases[index], tree: trees[index] } : undefined;
  });
}

/** Tests for a subexpression that hcl2js evaluates and Terraform panics on, which `try` or a branch can suppress. */
function hidesPanic({ tree }) {
  const parts = getDescendants(tree).map((part) => renderCase(part));
  return queryTerraform(binary, parts).some(
    ({ skipReason }, index) => skipReason === "panic" && evaluatesWithoutError(parts[index]),
  );
}

/** Where Go's map iteration order determines the answer, hcl2js need only match one of Terraform's answers. */
function isNondeterministic({ tree }) {
  return createChecks(Array(RETRY_COUNT).fill(tree)).some((check) => check() === undefined);
}

/**
 * Tests whether only the summary differs, and may do so because the expression has several errors. That is excluded if
 * the mismatch recurs in a subexpression whose own operands all succeed in Terraform.
 */
function mayHaveSeveralErrors({ tree, expr, vars, answer }) {
  if (findMismatch({ expr, vars }, answer, { acceptsError: () => true })) return false;
  const nodes = [tree, ...getDescendants(tree)];
  const cases = nodes.map((node) => renderCase(node));
  const answers = queryTerraform(binary, cases);
  const succeeds = (node) => answers[nodes.indexOf(node)].type !== undefined;
  return !nodes.some(
    (node, index) =>
      answers[index].error &&
      getDescendants(node).every(succeeds) &&
      findMismatch(cases[index], answers[index], { acceptsError: mayBeMasked }),
  );
}

const totals = {};

function countAnswer({ skipReason, error, phase, value }) {
  const valueKind = ["unknown", "sensitive"].find((word) => JSON.stringify(value ?? null).includes(`"$${word}"`));
  const label = skipReason
    ? `skipped (${skipReason})`
    : error
      ? `errors in ${phase}`
      : `${valueKind ?? "known"} values`;
  totals[label] = (totals[label] ?? 0) + 1;
}

console.log(`Seed ${seed}, against ${version}`);
const random = new Random(seed);
const findings = [];
let hiddenPanicCount = 0;
let nondeterministicCount = 0;
let severalErrorsCount = 0;
for (let completedCount = 0; completedCount < count; completedCount += BATCH_SIZE) {
  const trees = Array.from({ length: Math.min(BATCH_SIZE, count - completedCount) }, () => generateExpression(random));
  for (const finding of createChecks(trees, countAnswer).flatMap((check, caseIndex) => check(caseIndex) ?? [])) {
    if (hidesPanic(finding)) hiddenPanicCount++;
    else if (mayHaveSeveralErrors(finding)) severalErrorsCount++;
    else if (isNondeterministic(finding)) nondeterministicCount++;
    else findings.push(finding);
  }
  if (process.stderr.isTTY) process.stderr.write(`${completedCount + trees.length} run, ${findings.length} disagree\r`);
}

const shortest = findings.toSorted((a, b) => a.expr.length - b.expr.length).slice(0, show);
const shrunk = new Map(shrink(shortest, createChecks).map((finding) => [finding.expr, finding]));
for (const { expr, vars, answer, message } of shrunk.values()) {
  const variables = Object.entries(vars).map(([name, variable]) => `  var.${name}: ${JSON.stringify(variable)}\n`);
  console.log(`\n${expr}\n${variables.join("")}${message.replace(/^/gm, "  ")}`);
  if (save) appendFileSync(save, `${JSON.stringify({ expr, vars, answer })}\n`);
}
const summary = Object.keys(totals)
  .sort()
  .map((label) => `${totals[label]} ${label}`);
console.log(
  `\n${count} expressions: ${summary.join(", ")}\n${findings.length} disagree, besides ${hiddenPanicCount} that hide a panic, ${severalErrorsCount} with several errors and ${nondeterministicCount} where Terraform varies`,
);
process.exitCode = findings.length > 0 ? 1 : 0;
