// Formats test results as Terraform's `-junit-xml` does.
import { stripVTControlCharacters } from "node:util";
import type { HclError } from "../../../runtime/support/error.js";
import { countRuns, type FileReport, type RunReport } from "../../testing/report.js";
import { formatTestDiagnostic } from "./diagnostic-text.js";

type Attributes = Readonly<Record<string, string | number>>;

const ENTITIES: Readonly<Record<string, string>> = { "<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;" };

/** XML 1.0 cannot represent most control characters or a lone surrogate, even as a character reference. */
function escapeText(text: string): string {
  return text
    .toWellFormed()
    .replace(/[<>&"]/g, (character) => ENTITIES[character])
    .replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]/g, "\ufffd");
}

/** A parser would replace a literal tab or line break in an attribute with a space. */
const escapeAttribute = (text: string): string =>
  escapeText(text).replace(/[\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);

/** `content` is already XML. */
function formatElement(name: string, attributes: Attributes, content: string): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeAttribute(`${value}`)}"`);
  return `<${name}${pairs.join("")}>${content}</${name}>`;
}

function formatChildren(children: readonly string[], depth: number): string {
  const margin = `\n${"  ".repeat(depth)}`;
  return children.length === 0 ? "" : children.map((child) => `${margin}  ${child}`).join("") + margin;
}

function formatDiagnostics(severity: HclError["severity"], diagnostics: readonly HclError[], root: string): string {
  const text = diagnostics.map((error) => formatTestDiagnostic(error, severity, root)).join("");
  return escapeText(stripVTControlCharacters(text));
}

function formatSkipped(run: RunReport, { runs }: FileReport): string {
  if (run.missingProvider !== undefined) return formatElement("skipped", { message: run.missingProvider }, "");
  const cause = runs.slice(0, runs.indexOf(run)).find(({ status }) => status === "error");
  if (!cause) return formatElement("skipped", {}, "");
  const detail = escapeText(`The run "${cause.name}" had an error, so the rest of the file was skipped.`);
  return formatElement("skipped", { message: "Testcase skipped due to a previous testcase error" }, detail);
}

function formatOutcome(run: RunReport, file: FileReport, root: string): string[] {
  const { status, diagnostics } = run;
  if (status === "pass") return [];
  if (status === "skip") return [formatSkipped(run, file)];
  const content = formatDiagnostics("error", diagnostics, root);
  if (status === "error") return [formatElement("error", { message: "Encountered an error" }, content)];
  return [formatElement("failure", { message: diagnostics[0]?.detail ?? "Test run failed" }, content)];
}

function formatTestCase(run: RunReport, file: FileReport, root: string): string {
  const timing = run.status !== "skip" && {
    time: run.duration / 1000,
    timestamp: new Date(run.startTime).toISOString().replace(/\.\d+/, ""),
  };
  const children = formatOutcome(run, file, root);
  if (run.warnings.length > 0)
    children.push(formatElement("system-err", {}, formatDiagnostics("warning", run.warnings, root)));
  return formatElement("testcase", { name: run.name, classname: file.path, ...timing }, formatChildren(children, 2));
}

function formatTestSuite(file: FileReport, root: string): string {
  const { path, runs, diagnostics } = file;
  const { skipped, failed, errored } = countRuns(runs);
  const children = runs.map((run) => formatTestCase(run, file, root));
  if (diagnostics.length > 0)
    children.push(formatElement("system-err", {}, formatDiagnostics("error", diagnostics, root)));
  const attributes = { name: path, tests: runs.length, skipped, failures: failed, errors: errored };
  return formatElement("testsuite", attributes, formatChildren(children, 1));
}

/** `root` is the directory to which the file names of diagnostics are relative. */
export function formatJunitXml(files: readonly FileReport[], root: string): string {
  const content = formatChildren(
    files.map((file) => formatTestSuite(file, root)),
    0,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>${formatElement("testsuites", {}, content)}\n`;
}
