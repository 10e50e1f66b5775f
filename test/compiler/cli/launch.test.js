import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "ava";
import { createCliRunner } from "../../support/cli.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

test("a corrupt block in the bytecode cache is detected, and the cache is rewritten", async (t) => {
  const cachePath = join(app.directory, "hcl2js/eval.v8");
  const assertEvaluates = async () =>
    t.deepEqual(await createCliRunner(app).run(["eval", "1 + 1"]), { status: 0, stdout: "2\n", stderr: "" });
  await assertEvaluates();
  for (const fraction of [0.01, 0.5, 0.9]) {
    const corruptBytes = readFileSync(cachePath);
    const offset = Math.floor(corruptBytes.length * fraction);
    writeFileSync(cachePath, corruptBytes.fill(0xff, offset, offset + 4096));
    await assertEvaluates();
    t.false(readFileSync(cachePath).equals(corruptBytes));
  }

  const { mtimeMs } = statSync(cachePath);
  await assertEvaluates();
  t.is(statSync(cachePath).mtimeMs, mtimeMs, "a valid cache is reused");
  t.deepEqual(readdirSync(dirname(cachePath)), ["eval.v8"]);
});
