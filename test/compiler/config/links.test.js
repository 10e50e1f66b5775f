import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { loadConfiguration } from "../../../dist/compiler/config/index.js";
import { DiskFileSystem } from "../../../dist/compiler/node/disk.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

/** Creates a root module that calls `source`, and the symbolic links that `getLinks(directory)` returns. */
function createDisk(source, getLinks) {
  const directory = writeTree(app, {
    "app/main.tf": `module "a" { source = "${source}" }`,
    "app/b/main.tf": "",
    "app/local/main.tf": 'module "b" { source = "../b" }',
    "lib/a/main.tf": 'module "b" { source = "../b" }',
    "lib/b/main.tf": "",
  });
  for (const [path, target] of Object.entries(getLinks(directory))) symlinkSync(target, join(directory, path));
  return new DiskFileSystem(join(directory, "app"));
}

function getModulePaths(disk) {
  const child = loadConfiguration(disk, disk.source).children.get("a");
  return [child.path, child.children.get("b").path];
}

for (const [title, source, getLinks] of [
  ["a relative link", "./a", () => ({ "app/a": "../lib/a" })],
  ["an absolute link", "./a", (directory) => ({ "app/a": join(directory, "lib/a") })],
  ["a link to a parent directory", "./lib/a", () => ({ "app/lib": "../lib" })],
  ["a chain of links", "./a", () => ({ "app/a": "next/../a", "app/next": "../lib/b" })],
]) {
  test(`a module reached through ${title} resolves paths from the target`, (t) => {
    t.deepEqual(getModulePaths(createDisk(source, getLinks)), ["../lib/a", "../lib/b"]);
  });
}

test("a path with no link is not shortened", (t) => {
  t.deepEqual(getModulePaths(createDisk("../app/local", () => ({}))), ["../app/local", "../app/b"]);
});

test("dangling and cyclic links are errors", (t) => {
  const getSummary = (target) => t.throws(() => getModulePaths(createDisk("./a", () => ({ "app/a": target })))).summary;
  t.deepEqual(["missing", "a", "."].map(getSummary), [
    "Unreadable module directory",
    "Unreadable module directory",
    "Recursive module call",
  ]);
});

test("a watcher detects a link that has a new target", (t) => {
  const disk = createDisk("./a", () => ({ "app/a": "../lib/a" }));
  getModulePaths(disk);
  t.false(disk.hasChanged());
  rmSync(join(disk.root, "a"));
  symlinkSync("local", join(disk.root, "a"));
  t.true(disk.hasChanged());
});
