// Generated code, bundled, under a Content Security Policy that forbids eval.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test from "ava";
import { build } from "esbuild";
import hcl from "hcl2js/esbuild";
import { createTemporaryApp } from "../support/temporary-app.js";
import { launchBrowser } from "./browser.js";

const FILES = {
  "rules.hcl": String.raw`
    by_role = { for name, user in users : user.role => name... }
    mixed   = [regexall(pattern, text), yamldecode(text), md5(text), format(layout, 1 / 3), cidrhost(block, 1)]`,
  "main.tf": `
    variable "names" { type = set(string) }
    resource "example_server" "web" {
      for_each = var.names
      name     = upper(each.key)
    }`,
  "app.js": `
    import { by_role, mixed } from "./rules.hcl";
    import evaluateModule from "./main.tf";

    const violations = [];
    addEventListener("securitypolicyviolation", ({ blockedURI }) => violations.push(blockedURI));
    const results = [
      by_role({ users: { ps: { role: "admin" }, am: { role: "admin" } } }),
      mixed({ pattern: "[a-z]+", text: "a: 1", layout: "%.2f", block: "10.0.0.0/8" }),
      evaluateModule({ names: ["a"] }).resources,
    ];
    let evalErrorName;
    try {
      globalThis.createdFunction = new Function("");
    } catch (error) {
      evalErrorName = error.name;
    }
    Object.assign(globalThis, { results, evalErrorName, violations });`,
};

test("generated code runs where eval is forbidden", async (t) => {
  const app = createTemporaryApp();
  t.teardown(app.remove);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(app.directory, name), text);
  const options = { absWorkingDir: app.directory, entryPoints: ["app.js"], bundle: true, minify: true, write: false };
  const [bundle] = (await build({ ...options, plugins: [hcl()] })).outputFiles;

  const server = createServer(({ url }, response) => {
    const isScript = url === "/app.js";
    response.setHeader("Content-Security-Policy", "default-src 'self'");
    response.setHeader("Content-Type", `text/${isScript ? "javascript" : "html"}; charset=utf-8`);
    response.end(isScript ? bundle.text : '<!doctype html><script src="/app.js"></script>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.teardown(() => server.close());
  const browser = await launchBrowser();
  t.teardown(() => browser.close());

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  t.deepEqual(await page.evaluate(() => globalThis.results), [
    { admin: ["am", "ps"] },
    [["a"], { a: 1 }, "270f9e65a80226eccd82c99cdd0dd2fb", "0.33", "10.0.0.1"],
    { 'example_server.web["a"]': { name: "A" } },
  ]);
  // The app's own attempt shows that the policy is enforced, and it is the only one.
  t.is(await page.evaluate(() => globalThis.evalErrorName), "EvalError");
  await page.waitForFunction(() => globalThis.violations.length > 0);
  t.deepEqual(await page.evaluate(() => globalThis.violations), ["eval"]);
});
