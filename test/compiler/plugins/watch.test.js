import { readFileSync } from "node:fs";
import test from "ava";
import { bundlers } from "./drivers.js";
import { editable, waitUntilMatches, createProject } from "./project.js";

for (const [name, { watch }] of Object.entries(bundlers)) {
  test(`${name} rebuilds after each edit, including invalid ones`, async (t) => {
    const { app, path, write } = createProject(t, editable.files);
    let latest = "";
    t.teardown(await watch(app, (error) => (latest = error ?? readFileSync(path("app/out/main.js"), "utf8"))));
    await waitUntilMatches(t, () => latest, /first-word/);
    for (const [file, text, expected] of editable.edits) {
      write(file, text);
      await waitUntilMatches(t, () => latest, expected);
    }
  });
}
