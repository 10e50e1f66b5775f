import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { compileModule } from "hcl2js";
import { createCliRunner } from "../../support/cli.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const getWarnings = (files, options) =>
  compileModule(files, options).warnings?.map(({ code, range }) => [code, range.filename, range.start.line]);

test("lists the reads of paths that are computed at run time, unless the build includes files", (t) => {
  const files = {
    "main.tf": `variable "name" { type = string }
      output "a" { value = file("a.txt") }
      output "b" { value = file(var.name) }
      output "c" { value = templatefile(var.name, {}) }
      output "d" { value = abspath(var.name) }`,
    "a.txt": "a",
  };
  t.deepEqual(
    getWarnings(files),
    [3, 4].map((line) => ["include-required", "main.tf", line]),
  );
  t.is(getWarnings(files, { include: ["*.txt"] }), undefined);
  t.is(getWarnings(files, { targets: ["output.a"] }), undefined);
});

test("lists each data source that a count or for_each depends on", (t) => {
  const files = {
    "main.tf": `data "x_zones" "all" {}
      data "x_image" "latest" {}
      module "child" {
        source = "./child"
        zones  = data.x_zones.all.names
        image  = data.x_image.latest.id
      }`,
    "child/main.tf": `variable "zones" {}
      variable "image" {}
      resource "x_server" "a" {
        count = length(var.zones)
        image = var.image
      }
      resource "x_server" "b" { for_each = toset(var.zones) }`,
  };
  t.deepEqual(getWarnings(files), [["known-value-required", "child/main.tf", 4]]);
  t.regex(compileModule(files).warnings[0].detail, /^The count argument depends on data\.x_zones\.all,/);
});

test("the CLI prints them as warnings, and the build succeeds", async (t) => {
  const app = createTemporaryApp();
  t.teardown(app.remove);
  const source = 'variable "name" {}\noutput "text" { value = file(var.name) }';
  writeFileSync(join(app.directory, "main.tf"), source);
  const { status, stderr } = await createCliRunner(app).run(["build", "main.tf", "-o", "out.js"]);
  t.is(status, 0);
  t.regex(stderr, /^Warning: No files are included[^]*main\.tf:2:25[^]*--include/);
  t.is(compileModule({ "main.tf": source }).warnings[0].severity, "warning");
});
