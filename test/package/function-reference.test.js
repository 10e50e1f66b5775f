import { readFileSync } from "node:fs";
import test from "ava";
import { build } from "esbuild";
import { compileExpression } from "hcl2js";
import { generateFunctionReference, REFERENCE } from "../../scripts/function-reference.js";
import { projectRoot } from "../support/temporary-app.js";

test("the reference is up to date", async (t) => {
  t.is(readFileSync(REFERENCE, "utf8"), await generateFunctionReference(), "npm run docs:functions writes it");
});

test("the functions are exactly Terraform's, and type", async (t) => {
  // The names that `terraform metadata functions -json` lists in 1.15.5.
  const recorded = readFileSync(new URL("../support/terraform-functions.txt", import.meta.url), "utf8").match(/\w+/g);
  const listed = (await generateFunctionReference()).match(/(?<=^\| `)\w+/gm);
  t.is(recorded.length, 119);
  t.deepEqual(listed.sort(), [...recorded, "type"].sort());
});

async function listBundledFiles(text) {
  const stdin = { contents: compileExpression(text).code, resolveDir: projectRoot };
  const { metafile } = await build({ stdin, bundle: true, format: "esm", write: false, metafile: true });
  const { inputs } = Object.values(metafile.outputs)[0];
  return Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0);
}

test("a bundle holds only the functions that are called", async (t) => {
  const heavy = [/yaml/, /hash/, /regex|re2/, /compiler/];
  const kindsIn = (files) => heavy.filter((kind) => files.some((path) => kind.test(path)));
  const light = await listBundledFiles("upper(name)");
  t.true(light.some((path) => path.includes("functions/string")));
  t.deepEqual(kindsIn(light), []);
  t.deepEqual(kindsIn(await listBundledFiles("[yamldecode(a), md5(a), regex(a, a), templatestring(a, {})]")), heavy);
});
