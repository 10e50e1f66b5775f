import { readFileSync } from "node:fs";
import test from "ava";
import { loadConfiguration, createMemoryFileSystem } from "../../../dist/compiler/config/index.js";

/** Returns the summary of the error from loading one call to an installed module, or null if it loads. */
function getErrorSummary({ source, version, installedSource, installedVersion }) {
  const record = { Key: "m", Source: installedSource, Version: installedVersion, Dir: ".terraform/modules/m" };
  const files = {
    "main.tf": `module "m" {\nsource = "${source}"\n${version === undefined ? "" : `version = "${version}"`}\n}`,
    ".terraform/modules/modules.json": JSON.stringify({ Modules: [record] }),
    ".terraform/modules/m/main.tf": "",
  };
  try {
    loadConfiguration(createMemoryFileSystem(files));
    return null;
  } catch (error) {
    return error.summary;
  }
}

// Each `error` was recorded from `terraform plan` 1.15.5, with the same manifest.
const recordedLines = readFileSync(new URL("installed.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

for (const line of recordedLines) {
  const { error, ...testCase } = JSON.parse(line);
  test(JSON.stringify(testCase), (t) => t.is(getErrorSummary(testCase), error));
}

test("an address with no host matches a module that OpenTofu installed", (t) => {
  const installedSource = "registry.opentofu.org/a/b/aws";
  t.is(getErrorSummary({ source: "a/b/aws", installedSource }), null);
  t.is(getErrorSummary({ source: "registry.terraform.io/a/b/aws", installedSource }), "Module source has changed");
});

test("a malformed installed version invalidates the manifest", (t) => {
  const testCase = { source: "a/b/aws", installedSource: "a/b/aws", installedVersion: "latest" };
  t.is(getErrorSummary(testCase), "Failed to read module manifest");
});
