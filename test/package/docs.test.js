// Runs the samples of the manual, as docs/architecture.md describes, and follows its links.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import test from "ava";
import { manifest } from "../support/cli.js";
import { projectRoot, createTemporaryApp } from "../support/temporary-app.js";

const FENCED = /^```(.*)\n([^]*?)^```$/gm;
const SHOWN_RESULT = /^(\s*)(.+); \/\/ => (.+)$/gm;

const read = (path) => readFileSync(path, "utf8");
const manual = readdirSync(join(projectRoot, "docs")).filter((name) => name.endsWith(".md"));
const pages = [
  "README.md",
  "bench/README.md",
  "examples/playground/README.md",
  ...manual.map((name) => `docs/${name}`),
];

function findCodeBlocks(text) {
  return Array.from(text.matchAll(FENCED), ({ 0: whole, 1: info, 2: body, index }) => {
    const [language, ...marks] = info.split(" ");
    return {
      body,
      language,
      file: /\bfile=(\S+)/.exec(info)?.[1],
      runs: language === "js" ? !marks.includes("no-run") : language === "sh" && marks.includes("run"),
      line: text.slice(0, index).split("\n").length,
      output: /^\n\n```\n([^]*?)^```$/m.exec(text.slice(index + whole.length)),
    };
  });
}

/** Results are counted too, so that one in a `catch` that is never reached cannot pass. */
function withChecks(code) {
  return `import { deepStrictEqual as $equal } from "node:assert"; let $checked = 0;
${code.replace(SHOWN_RESULT, "$1$$equal($2, $3), $$checked++;")}
$equal($checked, ${code.split("// =>").length - 1}, "A result that is shown was not checked.");`;
}

function run({ directory }, program, ...args) {
  const command = join(projectRoot, manifest.bin.hcl2js);
  const env = { PATH: process.env.PATH, XDG_CACHE_HOME: directory, XDG_STATE_HOME: directory, COMMAND: command };
  return promisify(execFile)(program, args, { cwd: directory, env });
}

/** `npx` is replaced so that a mistake in a sample cannot install a package. */
const SHELL_PRELUDE = 'exec 2>&1; hcl2js() { node "$COMMAND" "$@"; }; npx() { "$@"; }\n';

async function runShell(t, app, { body, output }) {
  const { stdout } = await run(app, "sh", "-ec", SHELL_PRELUDE + body);
  for (const [, shown] of body.matchAll(/ # (.+)$/gm))
    t.true(stdout.split("\n").includes(shown), `${shown}\n${stdout}`);
  if (output?.index === 0) t.is(stdout.trim(), output[1].trim());
}

async function runModule(app, { body, line }) {
  const name = `sample-at-line-${line}.js`;
  writeFileSync(join(app.directory, name), withChecks(body));
  await run(app, process.execPath, name);
}

/** The anchors that GitHub gives a page's headings. */
function listAnchors(path) {
  const headings = read(path)
    .replace(FENCED, "")
    .match(/(?<=^#+ ).+/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

for (const page of pages) {
  const path = join(projectRoot, page);
  const text = read(path);
  const blocks = findCodeBlocks(text);

  if (blocks.some(({ runs }) => runs)) {
    test.serial(`the samples of ${page} run`, async (t) => {
      const app = createTemporaryApp();
      t.teardown(app.remove);
      for (const block of blocks) {
        if (block.file) {
          mkdirSync(dirname(join(app.directory, block.file)), { recursive: true });
          writeFileSync(join(app.directory, block.file), block.body);
        }
        if (!block.runs) continue;
        const running = block.language === "js" ? runModule(app, block) : runShell(t, app, block);
        await t.notThrowsAsync(running, `${page}:${block.line}`);
      }
    });
  }

  const prose = text.replace(FENCED, "").replace(/`[^`\n]*`/g, "");
  const links = prose.match(/(?<=\]\()(?!\w+:)[^)]+/g);
  if (links) {
    test(`the links of ${page} resolve`, (t) => {
      const isBroken = (link) => {
        const [file, anchor] = link.split("#");
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(target) || (anchor && !listAnchors(target).includes(anchor));
      };
      t.deepEqual(links.filter(isBroken), []);
    });
  }
}

test("the README lists every page", (t) => {
  const readme = read(join(projectRoot, "README.md"));
  t.deepEqual(
    manual.filter((name) => !readme.includes(`](docs/${name})`)),
    [],
  );
});
