import test from "ava";
import { createMemoryFileSystem } from "../../../dist/compiler/config/index.js";
import { compileSource } from "../../../dist/compiler/api/source.js";

/** Asserts that the output has no "SECRET", and that each other word of the sources is at its original position. */
function assertRedacted(t, files, source, options) {
  const compiled = compileSource(createMemoryFileSystem(files), source, options);
  t.notRegex(JSON.stringify(compiled), /SECRET/);
  const { sources, sourcesContent } = compiled.map;
  const lines = sourcesContent[sources.indexOf(Object.keys(files)[0])].split("\n");
  for (const [lineIndex, line] of Object.values(files)[0].split("\n").entries()) {
    for (const { 0: word, index } of line.matchAll(/retained\w*/g))
      t.true(lines[lineIndex].startsWith(word, index), line);
  }
}

const MODULE = `# SECRET
terraform {
  backend "s3" { secret_key = "SECRET" }
}
provider "aws" { secret_key = "SECRET" }
variable "other" { default = "SECRET" }
variable "retained" {
  description = "retained # text"
  default     = "SECRET, overridden" # SECRET
}
locals {
  unused = "SECRET"
  retained   = var.retained.a /* SECRET */
}
module "retained" {
  source = "./child"
  retained   = local.retained
  other  = "SECRET"
}
resource "terraform_data" "retained" {
  input = module.retained.retained
  connection { password = "SECRET" }
}
output "retained" { value = terraform_data.retained.input } // SECRET
`;

for (const [name, lineBreak] of Object.entries({ LF: "\n", CRLF: "\r\n" })) {
  test(`a module's output holds only the compiled blocks (${name})`, (t) => {
    const files = {
      "main.tf": MODULE.replaceAll("\n", lineBreak),
      "override.tf": 'variable "retained" { default = { a = 1 } }',
      "child/main.tf":
        'variable "retained" { default = "SECRET" }\nvariable "other" {}\noutput "retained" { value = var.retained.b }',
    };
    assertRedacted(t, files, ".", { targets: ["output.retained"] });
  });
}

test("a quoted line of a one-line JSON module omits the other blocks", (t) => {
  const module = {
    provider: { aws: { secret_key: "SECRET" } },
    variable: { retained: { "//": "SECRET" } },
    output: { o: { value: "${var.retained.a}" } },
  };
  assertRedacted(t, { "main.tf.json": JSON.stringify(module) }, ".");
});

test("a variables file loses its comments", (t) => {
  const text =
    '# SECRET\nretained = { // SECRET\n  a = "# retained" /* SECRET */\n  b = <<E\n# retained\nE\n} # SECRET\n';
  assertRedacted(t, { "a.tfvars": text }, "a.tfvars");
  assertRedacted(t, { "a.tfvars": "# SECRET\n" }, "a.tfvars");
  assertRedacted(t, { "a.tfvars.json": '{"//": "SECRET", "retained": 1}' }, "a.tfvars.json");
});

test("an .hcl file loses its unused variables and its comments", (t) => {
  const text =
    'variable "other" { default = "SECRET" }\nvariable "retained" {} # SECRET\nretained = var.retained.a # SECRET';
  assertRedacted(t, { "a.hcl": text }, "a.hcl");
  assertRedacted(t, { "a.hcl": 'variable "other" { default = "SECRET" }' }, "a.hcl");
});
