// One application for each toolchain, configured as docs/bundlers.md says. `run` returns the command's output.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The files that every application has. */
export const SOURCES = {
  "package.json": '{ "type": "module", "private": true }',
  "net/main.tf": 'output "subnet" {\n  value = cidrsubnet(var.cidr, 8, local.index)\n}\n',
  "net/variables.tf": 'variable "cidr" {\n  type = string\n}\nlocals {\n  index = 2\n}\n',
  "prod.tfvars": 'cidr = "10.0.0.0/16"\n',
  "rules.hcl": "sum = 0.1 + step\n",
  "greeting.tftpl": "Hello, ${name}!",
  "result.js": `
import network from "./net/main.tf?module";
import prod from "./prod.tfvars";
import { sum } from "./rules.hcl";
import greeting from "./greeting.tftpl";
export default [network(prod).outputs.subnet, sum({ step: 0.2 }), greeting({ name: "Ada" })].join(" ");
`,
  "main.js": 'import result from "./result.js";\nconsole.log(result);\n',
};

const EXPECTED = "10.0.2.0/24 0.3 Hello, Ada!";
const TEST_BODY = `import result from "./result.js";\ntest("result", () => expect(result).toBe("${EXPECTED}"));\n`;

const assertResult = (output) => assert.equal(output, `${EXPECTED}\n`);

/** Changes a file that no import names, which a cache must detect. */
function editSibling(directory, index) {
  writeFileSync(join(directory, "net/variables.tf"), SOURCES["net/variables.tf"].replace("2", index));
}

const JEST = ["node", "--experimental-vm-modules", "../node_modules/jest/bin/jest.js", "--cacheDirectory=.cache"];
const createJestConfig = (options, fields = "") => String.raw`
export default {
  extensionsToTreatAsEsm: [".hcl", ".tf", ".tftpl", ".tfvars"],
  transform: { "\\.(hcl|tf|tftpl|tfvars)$": ["hcl2js/jest", ${options}] },
  ${fields}
};`;

export const TRIALS = {
  next: {
    files: {
      "next.config.js": `
export default {
  turbopack: {
    root: import.meta.dirname + "/..",
    rules: { "*.{hcl,tf,tftpl,tfvars,tf.json,tfvars.json}": { loaders: ["hcl2js/loader"], as: "*.js" } },
  },
  experimental: { cpus: 1 },
};`,
      "test.tfvars.json": '{ "zone": "from-json" }',
      "app/layout.js": "export default ({ children }) => <html><body>{children}</body></html>;",
      "app/client.js": '"use client";\nimport result from "../result.js";\nexport default () => <i>{result}</i>;',
      "app/page.js": `
import result from "../result.js";
import values from "../test.tfvars.json";
import Client from "./client.js";
export default () => <main title={values.zone}><b>{result}</b><Client /></main>;`,
    },
    check(run, directory) {
      run("next", "build");
      const page = readFileSync(join(directory, ".next/server/app/index.html"), "utf8");
      assert.ok(page.includes(`<main title="from-json"><b>${EXPECTED}</b><i>${EXPECTED}</i>`), page);
      editSibling(directory, "[local.first, local.second]");
      assert.throws(() => run("next", "build"), /variables\.tf:5:12.*variables\.tf:5:25/s);
    },
  },
  jest: {
    files: {
      "jest.config.js": createJestConfig("{}"),
      "result.test.js": `${TEST_BODY}test("no ?module", () => expect(import("./net/main.tf")).rejects.toThrow("?module"));`,
    },
    check(run, directory) {
      run(...JEST);
      editSibling(directory, "3");
      assert.throws(() => run(...JEST), /Received: "10\.0\.3\.0\/24/);
    },
  },
  "jest-commonjs": {
    files: {
      "jest.config.js": createJestConfig(
        '{ moduleScope: "directory" }',
        String.raw`moduleNameMapper: { "^(.*)\\?module$": "$1" },`,
      ),
      "result.test.cjs": `
const network = require("./net/main.tf?module").default;
test("module", () => expect(network({ cidr: "10.0.0.0/16" }).outputs).toStrictEqual({ subnet: "10.0.2.0/24" }));`,
    },
    check: (run) => run(...JEST),
  },
  vitest: {
    files: {
      "vitest.config.js": 'import hcl2js from "hcl2js/vite";\nexport default { plugins: [hcl2js()] };',
      "result.test.js": `import { expect, test } from "vitest";\n${TEST_BODY}`,
    },
    check: (run) => run("vitest", "run"),
  },
  rolldown: {
    files: {
      "rolldown.config.js": `
import hcl2js from "hcl2js/rolldown";
export default { input: "main.js", output: { dir: "out" }, plugins: [hcl2js()] };`,
    },
    check(run) {
      run("rolldown", "--config");
      assertResult(run("node", "out/main.js"));
    },
  },
  bun: {
    files: {
      "bunfig.toml": 'preload = ["./preload.js"]\n',
      "preload.js": 'import hcl2js from "hcl2js/bun";\nBun.plugin(hcl2js());',
      "build.js": `
import hcl2js from "hcl2js/bun";
await Bun.build({ entrypoints: ["main.js"], outdir: "out", plugins: [hcl2js()] });`,
    },
    check(run) {
      assertResult(run("bun", "main.js"));
      run("bun", "build.js");
      assertResult(run("node", "out/main.js"));
    },
  },
  deno: {
    files: {},
    check(run) {
      assertResult(run("deno", "run", "--allow-read", "--allow-env", "--import", "npm:hcl2js/register", "main.js"));
    },
  },
};
