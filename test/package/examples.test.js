import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { createSnapshots } from "../../scripts/snapshots.js";
import { projectRoot } from "../support/temporary-app.js";

const expected = createSnapshots();

for (const [path, text] of expected) {
  test(`${path} is up to date`, (t) => {
    t.is(readFileSync(join(projectRoot, path), "utf8"), text, "npm run snapshots writes it");
  });
}

test("the README shows generated code", (t) => {
  const [, sample] = expected.get("README.md").match(/^```js no-run generated\n(.+?)^```$/ms);
  t.true(expected.get("examples/users-by-role/generated/users-by-role.js").includes(sample));
});

function runExample(name, ...flags) {
  const options = { cwd: projectRoot, encoding: "utf8", env: { ...process.env, FORCE_COLOR: "0" } };
  return execFileSync(process.execPath, [...flags, `examples/${name}/app.js`], options);
}

test("networks", (t) => {
  t.is(runExample("networks"), "dmz.firewall: 10.2.0.0/24\nprivate.db1: 10.1.1.0/24\nprivate.db2: 10.1.2.0/24\n");
});

test("users-by-role", (t) => {
  t.is(runExample("users-by-role"), "admin: ps\nmaintainer: am, jb\nviewer: zq\n");
});

test("splats", (t) => {
  t.deepEqual(runExample("splats").trimEnd().split("\n"), [
    "[ 'web', 'db' ]",
    "[ 'eth0', 'ens3' ]",
    "[ { name: 'eth0' }, { name: 'eth1' } ]",
    "[] [ '10.0.0.1' ]",
  ]);
});

test("vpc-module", (t) => {
  const printed = runExample("vpc-module", "--import", "hcl2js/register");
  t.regex(printed, /main\.eu-west-1b"\]': \{\s+vpc_id: 'vpc-1'/);
  t.regex(printed, /lab\.eu-west-1a"\]': \{\s+vpc_id: \(known after apply\)/);
});

test("website-module", (t) => {
  t.regex(runExample("website-module", "--import", "hcl2js/register"), /website: \[\].*error_document: 'error\.html'/s);
});

test("job-scheduler", (t) => {
  t.deepEqual(runExample("job-scheduler").trimEnd().split("\n"), [
    "eu/web: 3 x acme/web:1.4.0, timeout 120 s",
    "  http on 80",
    "  https on 443",
    "eu/backup: 1 x acme/backup:1.4.0, timeout 30 s",
  ]);
});
