// Writes docs/functions.md from the signatures and their doc comments. Run it after a build.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { listBuiltInFunctions } from "../dist/compiler/builtins/all-groups.js";
import { readFunctionDescriptions } from "./function-descriptions.js";

export const REFERENCE = fileURLToPath(new URL("../docs/functions.md", import.meta.url));

/** Each heading, with the modules below `runtime/functions/` that it lists. */
const SECTIONS = {
  Numbers: ["numeric/index"],
  Strings: ["string/index", "format/index"],
  "Regular expressions": ["regex/index"],
  Collections: ["collection/index"],
  Sets: ["set/index"],
  Encodings: [
    "encoding/base64",
    "charset/index",
    "encoding/csv",
    "encoding/gzip",
    "json/index",
    "encoding/url",
    "yaml/index",
  ],
  "Files and templates": ["file/index", "file/path", "file/template"],
  "Dates and times": ["time/index"],
  "Hashes and cryptography": ["crypto/bcrypt", "crypto/hash", "rsa/index", "crypto/uuid"],
  Networks: ["network/index"],
  "Types and errors": ["conversion/index"],
  "Sensitive values": ["conversion/marks"],
};

/** These take expressions and not values, so the compiler lowers them and they have no signature. */
const FORMS = [
  { name: "can", call: "can(expression)", result: "bool", text: "Whether an expression evaluates without an error." },
  {
    name: "try",
    call: "try(expressions...)",
    result: "any",
    text: "The value of the first expression that evaluates without an error.",
  },
].map((form) => ({ ...form, module: "conversion/index" }));

const INTRODUCTION = `# Functions

<!-- Written by scripts/function-reference.js. Change the signatures and their doc comments, then run it. -->

These are the 119 functions of Terraform 1.15.5, and \`type\`. Each can also be called as \`core::name\`. A bundle holds
only those that its code calls. [Files and templates](files.md) has the rules for the file functions, and
[Host functions](host-functions.md) shows how to add your own.

Arguments are converted to the types shown. Only a parameter marked \`?\` takes null, and \`...\` stands for further
arguments. A result of \`any\` has a type that depends on the arguments.`;

function formatConstraint(type) {
  if (typeof type === "function") return "any";
  return "element" in type ? `${type.kind}(${formatConstraint(type.element)})` : type.kind;
}

/** Maps each export of the modules in `SECTIONS` to its module. */
async function indexModules() {
  const modules = new Map();
  for (const module of Object.values(SECTIONS).flat())
    for (const value of Object.values(await import(`../dist/runtime/functions/${module}.js`)))
      modules.set(value, module);
  return modules;
}

function describeFunction(definition, descriptions, module) {
  const { name, parameters, rest, returns } = definition.signature;
  const formatParameter = (parameter) =>
    `${parameter.name}: ${formatConstraint(parameter.type)}${parameter.nullable ? "?" : ""}`;
  const list = [...parameters.map(formatParameter), ...(rest ? [`${formatParameter(rest)}...`] : [])];
  const text = descriptions.get(name);
  if (!text) throw new Error(`${name} has no doc comment`);
  return { name, module, text, call: `${name}(${list.join(", ")})`, result: formatConstraint(returns) };
}

export async function generateFunctionReference() {
  const descriptions = readFunctionDescriptions();
  const modules = await indexModules();
  const entries = [
    ...Array.from(listBuiltInFunctions().values(), (called) =>
      describeFunction(called, descriptions, modules.get(called)),
    ),
    ...FORMS,
  ];
  entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  const sections = Object.entries(SECTIONS).map(([heading, sectionModules]) => {
    const rows = entries
      .filter(({ module }) => sectionModules.includes(module))
      .map(({ call, result, text }) => `| \`${call}\` | \`${result}\` | ${text.replaceAll("|", "\\|")} |`);
    return [`## ${heading}\n`, "| Function | Result | What it does |", "| - | - | - |", ...rows].join("\n");
  });
  return format([INTRODUCTION, ...sections].join("\n\n"), { ...(await resolveConfig(REFERENCE)), parser: "markdown" });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(REFERENCE, await generateFunctionReference());
