// One run of `tsc --strict` checks every file. Each test then asserts on the errors in its own file.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { compileExpression, compileModule, evaluate, evaluateModule, isSensitive, isUnknown } from "hcl2js";
import { createMemoryFileSystem } from "../../../dist/compiler/config/index.js";
import { compileSource } from "../../../dist/compiler/api/source.js";
import { loadCases } from "../../support/recorded-cases.js";
import { projectRoot, createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
const write = (name, text) => writeFileSync(join(app.directory, name), text);
const sourceDeclaration = (name, text, options) =>
  compileSource(createMemoryFileSystem({ [name]: text }), name, options).declaration;
const PRELUDE = `import type { SensitiveValue, UnknownValue } from "hcl2js/runtime";
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function typeOf<A>(value: A): { is<B>(...differs: Same<A, B> extends true ? [] : [never]): void };
declare const unknown: UnknownValue;
declare function sensitive<T>(value: T): SensitiveValue<T>;
`;

const preparations = [];
let errors;

/**
 * `prepare` returns a declaration, and TypeScript that imports it as "subject". An invalid use follows `@ts-expect-
 * error`.
 */
function check(title, prepare) {
  const name = `case${preparations.length}-`;
  preparations.push(() => {
    const [declaration, uses, others = {}] = prepare();
    write(`${name}subject.d.ts`, declaration);
    write(`${name}uses.ts`, PRELUDE + uses.replaceAll('"subject"', `"./${name}subject.js"`));
    for (const [other, text] of Object.entries(others)) write(name + other, text);
  });
  test(title, (t) => {
    const shown = errors.filter((line) => line.startsWith(name));
    t.deepEqual(shown.map(withSourceLine), []);
  });
}

function withSourceLine(error) {
  const [, file, line] = /^(.*?)\((\d+)/.exec(error);
  return `${error}\n${readFileSync(join(app.directory, file), "utf8").split("\n")[line - 1].slice(0, 400)}`;
}

test.before((t) => {
  for (const prepare of preparations) prepare();
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    lib: ["esnext", "dom"],
    types: [],
    skipDefaultLibCheck: true,
    paths: { "hcl2js/runtime": [join(projectRoot, "runtime/index.ts")] },
  };
  write("tsconfig.json", JSON.stringify({ compilerOptions }));
  write("wrong.ts", "export const wrong: string = 1;");
  const tsc = join(projectRoot, "node_modules/@typescript/native/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc], { cwd: app.directory, encoding: "utf8" });
  errors = stdout.split("\n");
  t.regex(stdout, /^wrong\.ts.*TS2322/m, stdout);
});
test.after.always(app.remove);

const types = {
  var: `object({
    users = map(object({ role = string, nick = optional(string) }))
    tags  = optional(map(string), {})
    names = list(string)
    ports = set(number)
    grid  = list(list(string))
    pair  = object({ a = string, b = number })
    on    = bool
  })`,
};
const USER = "{ role: string; nick: string | null }";

for (const [expression, type] of [
  ["{ for name, user in var.users : user.role => name... }", "Record<string, string[]>"],
  ["var.users", `Record<string, ${USER}>`],
  ["var.pair.a", "string"],
  ["var.users.ps.nick", "string | null"],
  ['coalesce(var.users.ps.nick, "none")', "string"],
  ['var.on ? 1 : "a"', "string"],
  ["var.on ? var.names[0] : null", "string | null"],
  ["var.on ? var.names : []", "string[]"],
  ["try(var.names[0], 0)", "string | number"],
  ['merge(var.tags, { Name = "x" })', "Record<string, string>"],
  ["merge(var.pair, { c = true })", "{ a: string; b: number; c: boolean }"],
  ["merge([for user in var.users : { (user.role) = 1 }]...)", "Record<string, number>"],
  ['concat(var.names, ["a"])', "string[]"],
  ['lookup(var.tags, "a", null)', "string | null"],
  ["distinct(concat(keys(var.users), values(var.users)[*].role))", "string[]"],
  ["[for role in toset([for user in var.users : user.role]) : role]", "string[]"],
  ["flatten(var.grid)", "string[]"],
  ["flatten([for n in var.names : [for p in var.ports : { n = n, p = p }]])", "{ n: string; p: number }[]"],
  ["setproduct(var.names, var.ports)", "[string, number][]"],
  ['regex("(a)?b", var.pair.a)', "[string | null]"],
  ["{ secret = sensitive(var.names), open = 1 }", "{ secret: SensitiveValue<string[]>; open: number }"],
  ["nonsensitive(sensitive(var.pair.b))", "number"],
  ["1e30", "number | bigint"],
  ["untyped.a", "unknown"],
]) {
  check(`${expression} is ${type}`, () => [
    compileExpression(expression, { types }).declaration,
    `import run from "subject";\ntypeOf(run(null!)).is<${type}>();`,
  ]);
}

check("a scope needs only what the expression reads, in any form that is accepted", () => [
  compileExpression("[var.users, var.tags, var.ports, other]", { types: { ...types, unused: "string" } }).declaration,
  `import run from "subject";
  const users = { ps: { role: "admin" } } as const;
  run({ var: { users, ports: [1, 2n] as const }, other: null });
  run({ var: { users: new Map([["a", { role: "x", nick: null }]]), ports: new Set([1]), tags: {} }, other: 1 });
  // @ts-expect-error a root is missing
  run({ var: { users, ports: [] } });
  // @ts-expect-error a variable is missing
  run({ var: { users }, other: 1 });
  // @ts-expect-error an element has the wrong type
  run({ var: { users, ports: ["a"] }, other: 1 });
  // @ts-expect-error null was not asked for
  run({ var: { users: { ps: { role: null } }, ports: [] }, other: 1 });
  // @ts-expect-error the types differ
  typeOf("").is<string | null>();`,
]);

check("an .hcl file exports a function for each name, whatever the name", () => [
  sourceDeclaration(
    "a.hcl",
    `variable "name" { type = string }
    variable "size" {
      type    = number
      default = null
    }
    variable "token" {
      type      = string
      sensitive = true
    }
    greeting       = "Hello, \${var.name} in \${path.module}"
    default        = var.size
    class          = 1
    with-dash      = true
    SensitiveValue = var.token`,
  ),
  `import size, { greeting, class as one, "with-dash" as dash, SensitiveValue as token } from "subject";
  typeOf(greeting({ var: { name: "a", size: null } })).is<string>();
  typeOf([size(), one(), dash()] as const).is<readonly [number | null, number, boolean]>();
  typeOf(token({ var: { token: "t" } })).is<SensitiveValue<string>>();
  // @ts-expect-error name has no default
  greeting({ var: {} });
  // @ts-expect-error no such variable
  size({ var: { sise: 1 } });`,
]);

check("a template takes its variables and gives a string", () => [
  sourceDeclaration("a.tftpl", "%{ for a in all }${a}:${port}%{ endfor }", { types: { port: "number" } }),
  `import render from "subject";
  typeOf(render({ all: [], port: 1 })).is<string>();
  // @ts-expect-error all is missing
  render({ port: 1 });`,
]);

check("a variables file has the types of its values, and odd keys stay keys", () => [
  sourceDeclaration("a.tfvars", 'a = [1, "x", null]\nb = { "\\"; }" = 1, "\\u2028" = 2, __proto__ = true, new = {} }'),
  `import values from "subject";
  typeOf(values.a).is<[number, string, null]>();
  typeOf(values.b).is<{ '"; }': number; "\\u2028": number; __proto__: boolean; new: Record<string, never> }>();`,
]);

const network = {
  "main.tf": `
    variable "networks" {
      description = "By name. */ export const leak: 1; /*\\n@ts-expect-error"
      type        = map(object({ cidr = string, label = optional(string) }))
    }
    variable "region" {
      type    = string
      default = "eu"
    }
    variable "password" {
      type      = string
      default   = "hunter2"
      sensitive = true
    }
    locals {
      names = keys(var.networks)
      login = { user = "root", password = var.password }
    }
    resource "aws_vpc" "this" {
      for_each = var.networks
      cidr     = each.value.cidr
      label    = each.value.label
    }
    resource "aws_eip" "one" { region = var.region }
    module "child" {
      source = "./child"
      count  = 2
      names  = local.names
    }
    output "region" { value = var.region }
    output "names" { value = module.child[0].names }
    output "address" { value = { known = var.region, url = "https://\${aws_eip.one.ip}" } }
    output "password" {
      value     = var.password
      sensitive = true
    }`,
  "child/main.tf": `
    variable "names" { type = set(string) }
    resource "thing" "it" { size = length(var.names) }
    output "names" { value = var.names }`,
};

check("a module's variables, outputs, locals and resources", () => [
  compileModule(network).declaration,
  `import network, { type Variables } from "subject";
  // @ts-expect-error a description is no code
  import { leak } from "subject";
  const variables: Variables = { networks: { a: { cidr: "10.0.0.0/16" } } };
  const { outputs, locals, resources } = network(variables, { known: { "aws_eip.one": { ip: "1.1.1.1" } } });
  typeOf(outputs.region).is<string>();
  typeOf(outputs.names).is<string[]>();
  typeOf(outputs.address).is<{ known: string; url: string | UnknownValue }>();
  typeOf(outputs.password).is<SensitiveValue<string>>();
  typeOf(locals).is<{ names: string[]; login: { user: string; password: SensitiveValue<string> } }>();
  typeOf(resources["aws_eip.one"]).is<{ region: string }>();
  typeOf(resources['aws_vpc.this["a"]']).is<{ cidr: string; label?: string | undefined }>();
  typeOf(resources["module.child[1].thing.it"].size).is<number>();
  // @ts-expect-error networks has no default
  network({ region: "us" });
  // @ts-expect-error no such output
  outputs.regoin;`,
]);

test("a description is a doc comment, and a default is not shown", (t) => {
  const { declaration } = compileModule(network);
  t.regex(declaration, /\* By name\..*\n.*\n\s*\*\/\n\s*readonly networks:/);
  t.false(declaration.includes("hunter2"));
});

test("a declaration that needs nothing imports nothing", (t) => {
  t.notRegex(compileExpression("var.users", { types }).declaration, /import|UnknownValue|SensitiveValue/);
});

function loadSuccessfulCases(directory) {
  const cases = loadCases(`${directory}/*`);
  // Declarations do not admit every null that a caller can pass.
  return cases.filter(
    ({ expect, vars, variables }) => !expect.error && !/null/.test(JSON.stringify(vars ?? variables)),
  );
}

/** Returns a TypeScript literal with the type of `value`. */
function formatLiteral(value) {
  if (isUnknown(value)) return "unknown";
  if (isSensitive(value)) return `sensitive(${formatLiteral(value.reveal())})`;
  if (typeof value === "number" || typeof value === "bigint") return "0";
  if (typeof value !== "object" || value === null) return typeof value === "string" ? '""' : `${value}`;
  if (Array.isArray(value)) return `[${value.map(formatLiteral)}]`;
  return `{ ${Object.entries(value).map(([key, part]) => `${JSON.stringify(key)}: ${formatLiteral(part)}`)} }`;
}

/**
 * Checks that each case's result is assignable to its declaration. The conformance tests report the cases that fail to
 * run.
 */
function checkResults(directory, run) {
  check(`the results of the recorded ${directory} cases fit their declarations`, () => {
    const distinct = new Map();
    for (const item of loadSuccessfulCases(directory)) {
      try {
        const { declaration, value } = run(item);
        distinct.set(declaration + formatLiteral(value), { id: item.id, declaration, value });
      } catch {
        continue;
      }
    }
    const cases = [...distinct.values()];
    if (cases.length < 100) throw new Error(`Only ${cases.length} ${directory} cases ran.`);
    const named = (item) => JSON.stringify(`${directory}:${cases.indexOf(item)}:${item.id}`);
    const modules = cases.map((item) => `declare module ${named(item)} {\n${item.declaration}}`);
    const uses = cases.map(
      (item, at) =>
        `const value${at}: ReturnType<typeof import(${named(item)}).default> = ${formatLiteral(item.value)};`,
    );
    return ["export {};", uses.join("\n"), { "modules.d.ts": modules.join("\n") }];
  });
}

for (const directory of ["language", "functions"]) {
  checkResults(directory, ({ expr, vars = {} }) => {
    const entries = Object.entries(vars);
    const options = {
      types: { var: `object({\n${entries.map(([name, { type = "any" }]) => `${name} = ${type}\n`).join("")}})` },
    };
    const scope = { var: Object.fromEntries(entries.map(([name, { value }]) => [name, value])) };
    return { declaration: compileExpression(expr, options).declaration, value: evaluate(expr, scope, options) };
  });
}

checkResults("modules", ({ files, variables, known }) => {
  const result = evaluateModule(files, variables, { known });
  return {
    declaration: compileModule(files).declaration,
    value: result.warnings ? { ...result, warnings: [] } : result,
  };
});
