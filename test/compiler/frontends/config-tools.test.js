import { readFileSync } from "node:fs";
import test from "ava";
import { assertFails, createCliRunner } from "../../support/cli.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { bundlers } from "../plugins/drivers.js";
import { createProject } from "../plugins/project.js";

const temporaryApp = createTemporaryApp();
test.after.always(temporaryApp.remove);
const { run } = createCliRunner(temporaryApp);

const bodySchema = { blocks: { job: { labels: ["name"], attributes: { count: { type: "number", default: 1 } } } } };
const files = {
  "app/jobs.hcl": 'job "web" {\n  count = size\n}\njob "db" {}\n',
  "app/misspelt.hcl": 'job "web" {\n  cuont = 1\n}\n',
  "app/schema.json": JSON.stringify(bodySchema),
  "app/main.js": 'import config from "./jobs.hcl";\nconsole.log(JSON.stringify(config({ size: "2" })));\n',
};

test("the loader imports a configuration file", async (t) => {
  const { stdout } = await createProject(t, files).node("--import", "hcl2js/register", "main.js");
  t.deepEqual(JSON.parse(stdout), { job: { web: [{ count: "2" }], db: [{}] } });
});

test("a plugin applies bodySchema", async (t) => {
  const { app, node } = createProject(t, files);
  await bundlers.esbuild.build(app, { bodySchema });
  const { stdout } = await node("out/main.js");
  t.is(stdout, '{"job":[{"name":"web","count":2},{"name":"db","count":1}]}\n');
});

test("build applies --body-schema", async (t) => {
  const { app, path } = createProject(t, files);
  const build = (source) => run(["build", source, "-o", "out.js", "--body-schema", "schema.json"], { cwd: app });
  t.like(await build("jobs.hcl"), { status: 0 });
  t.regex(readFileSync(path("app/out.d.ts"), "utf8"), /job: \{ name: string; count: number \}\[\]/);
  assertFails(t, await build("misspelt.hcl"), 1, /misspelt\.hcl:2:3.*Did you mean "count"/s);
});
