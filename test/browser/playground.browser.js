import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "ava";
import { build, preview } from "vite";
import { projectRoot } from "../support/temporary-app.js";
import { launchBrowser } from "./browser.js";
import VERSION_1_LINKS from "./version-1-links.json" with { type: "json" };

const outputDirectory = mkdtempSync(join(tmpdir(), "hcl2js-playground-"));
let server, browser;
/** A test's handler for HTTP requests. It returns a truthy value for those that the server must not handle. */
let interceptRequest;

const interceptor = {
  name: "interceptor",
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, response, next) => interceptRequest?.(request, response) || next());
  },
};

test.afterEach.always(() => (interceptRequest = undefined));

test.before(async () => {
  const config = {
    root: join(projectRoot, "examples/playground"),
    logLevel: "error",
    build: { outDir: outputDirectory },
  };
  await build(config);
  server = await preview({ ...config, plugins: [interceptor], preview: { host: "127.0.0.1", port: 0 } });
  browser = await launchBrowser();
});

test.after.always(async () => {
  await browser?.close();
  await server?.close();
  rmSync(outputDirectory, { recursive: true, force: true });
});

const waitUntilIdle = (page) => page.locator('#result-pane[aria-busy="false"]').waitFor();
const getText = async (page, id) => (await page.locator(`#${id} .cm-line`).allTextContents()).join("\n");
const getResult = async (page) => JSON.parse(await getText(page, "result"));
const getUnderlinedText = async (page) =>
  (await page.locator("#source .cm-lintRange-error").allTextContents()).join("");

/** `state` is an object of link fields, or a URL fragment. */
async function openPage(t, state, options) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const pageErrors = [];
  context.on("weberror", (event) => pageErrors.push(event.error()));
  t.teardown(async () => {
    await context.close();
    if (pageErrors.length > 0) throw pageErrors[0];
  });
  const page = await context.newPage();
  const hash = typeof state === "object" ? `#${new URLSearchParams({ version: 2, ...state })}` : (state ?? "");
  await page.goto(server.resolvedUrls.local[0] + hash);
  await waitUntilIdle(page);
  return page;
}

async function selectAll(page, id) {
  await page.locator(`#${id} .cm-content`).click();
  await page.keyboard.press("ControlOrMeta+a");
}

async function replaceText(page, id, text) {
  await selectAll(page, id);
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(text);
  await waitUntilIdle(page);
}

const waitForSource = (page, text) => page.locator("#source .cm-content", { hasText: text }).waitFor();
const getKindLabel = (page) => page.locator("#kind").evaluate((menu) => menu.selectedOptions[0].text);
const getTab = (page, id) => page.locator(`button[aria-controls="${id}"]`);
const hasTextIndicator = (page, id) =>
  getTab(page, id).evaluate((tab) => getComputedStyle(tab, "::after").content.includes("●"));

/** Suspends the debounce timer, so that the URL lacks the keystrokes that follow. */
const suspendDebounce = (page) =>
  page.evaluate(() => {
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (callback, delay) => setTimeout(callback, delay === 150 ? 60_000 : delay);
  });

test.serial("opens on an example, with its result, code and declarations", async (t) => {
  const page = await openPage(t);
  t.deepEqual(await getResult(page), { admin: ["ps"], maintainer: ["am", "jb"], viewer: ["st"] });
  t.regex(await getText(page, "code"), /export default function/);
  await page.getByRole("button", { name: "Declarations" }).click();
  t.regex(await getText(page, "declaration"), /export default function/);
});

test.serial("compiles as the user types, and keeps big numbers exact", async (t) => {
  const page = await openPage(t, { source: "n", input: '{ "n": 1 }' });
  await replaceText(page, "source", "n + 41");
  t.is(await getResult(page), 42);
  t.regex(await getText(page, "code"), /41/);
  await replaceText(page, "input", '{ "n": 9007199254740993 }');
  t.is(await getText(page, "result"), "9007199254741034");
});

test.serial("every example in the menu runs", async (t) => {
  const page = await openPage(t);
  const titles = await page.locator("#examples option:not([hidden])").allTextContents();
  for (const title of titles) {
    await page.selectOption("#examples", title);
    await waitUntilIdle(page);
    t.is(await page.textContent("#error"), "", title);
  }
  t.is(await getKindLabel(page), "Module (detected)");
  t.regex(await getText(page, "result"), /"10\.1\.1\.0\/24"/);
});

test.serial("selecting HCL highlights the JavaScript generated from it", async (t) => {
  const page = await openPage(t, { source: "[\nupper(a),\nlower(a),\n]", input: '{ "a": "x" }' });
  for (const [line, expected, unexpected] of [
    [1, /upper/, /lower/],
    [2, /lower/, /upper/],
  ]) {
    await page.locator("#source .cm-line").nth(line).click();
    await page.keyboard.press("Shift+Home");
    await page.locator("#code .mapped", { hasText: expected }).first().waitFor();
    t.notRegex((await page.locator("#code .mapped").allTextContents()).join(""), unexpected);
  }
});

test.serial("underlines an error where it is, until it is fixed", async (t) => {
  const page = await openPage(t, { source: '["👨‍👩‍👧", a.nope]', input: '{ "a": {} }' });
  t.is(await getUnderlinedText(page), ".nope");
  t.regex(await page.textContent("#error"), /Unsupported attribute/);
  await replaceText(page, "source", "1 + * 2");
  t.is(await getUnderlinedText(page), "*");
  await replaceText(page, "source", "a");
  t.is(await getUnderlinedText(page), "");
  t.true(await page.isHidden("#error"));
  await replaceText(page, "input", "{ a }");
  t.regex(await page.textContent("#error"), /Invalid JSON in Input/);
});

test.serial("the copied link restores the state, and the page says that it holds the input", async (t) => {
  const page = await openPage(t);
  const source = '"é & #+%20 ${keys(var.users)[0]}"';
  await replaceText(page, "source", source);
  await page.click("#copy");
  await page.getByText(/Copied.*holds the HCL and the input/).waitFor();
  const link = await page.evaluate(() => location.href);
  await selectAll(page, "input");
  await page.keyboard.press("ControlOrMeta+v");
  t.is(await getText(page, "input"), link);

  const other = await page.context().newPage();
  await other.goto(link);
  await waitUntilIdle(other);
  t.is(await getText(other, "source"), source);
  t.is(await getResult(other), "é & #+%20 am");
});

test.serial("users' text stays text", async (t) => {
  const markup = "<b id=markup>bold</b>";
  const input = JSON.stringify({ a: { [markup]: markup } });
  const page = await openPage(t, { source: `a["${markup}"]`, input });
  t.is(await getResult(page), markup);
  await replaceText(page, "source", `a["${markup}!"]`);
  await page.locator("#source .cm-lintRange-error").first().hover();
  t.true((await page.textContent(".cm-diagnostic")).includes(markup));
  t.true((await page.textContent("#error")).includes(markup));
  t.is(await page.locator("#markup").count(), 0);
});

test.serial("a worker that times out is replaced", async (t) => {
  // The limits reject real expressions first, so the worker is patched to loop forever on one input.
  const infiniteLoop = `addEventListener("message", ({ data }) => {
    if (data.state.source === "forever") for (postMessage({ id: data.id, type: "loaded" }); ; );
  });`;
  interceptRequest = ({ url }, response) =>
    /worker.*\.js$/.test(url) &&
    response.setHeader("Content-Type", "text/javascript").end(infiniteLoop + readFileSync(join(outputDirectory, url)));
  const page = await openPage(t, { source: "forever" });
  t.regex(await page.textContent("#error"), /Stopped after/);
  await replaceText(page, "source", "1 + 1");
  t.is(await getResult(page), 2);
});

test.serial("fetches a function group when it is first called, and again if that failed", async (t) => {
  let requestCount = 0;
  interceptRequest = ({ url }, response) =>
    /yaml.*\.js$/.test(url) && ++requestCount === 1 && response.writeHead(503).end();
  const page = await openPage(t, { source: "1 + 1" });
  t.is(requestCount, 0);
  await replaceText(page, "source", 'yamldecode("a: 1")');
  t.regex(await page.textContent("#error"), /could not be loaded/);
  await replaceText(page, "source", 'yamldecode("a: 2")');
  t.deepEqual(await getResult(page), { a: 2 });
});

test.serial("no chunk imports the worker's entry, which WebKit would run again", (t) => {
  const names = readdirSync(join(outputDirectory, "assets"));
  const entry = names.find((name) => name.startsWith("worker-"));
  const importers = names.filter((name) => readFileSync(join(outputDirectory, "assets", name), "utf8").includes(entry));
  t.deepEqual(
    importers.map((name) => name.split("-")[0]),
    ["index"],
  );
});

test.serial("fits a narrow screen", async (t) => {
  const page = await openPage(t, undefined, { viewport: { width: 360, height: 700 } });
  t.true(await page.locator("html").evaluate((root) => root.scrollWidth <= root.clientWidth));
  for (const pane of await page.locator("section").all()) t.true((await pane.boundingBox()).width > 330);
});

for (const [index, { hash, state }] of VERSION_1_LINKS.entries()) {
  test.serial(`a link of version 1 opens with all of its text: ${index}`, async (t) => {
    const page = await openPage(t, hash);
    const result = await getText(page, "result");
    t.true(result.includes(['"maintainer": ["am", "jb"]', '"o": "é😀 & #+%20 1 x"', "2"][index]), result);
    t.is(await getText(page, "source"), state.source);
    const fields = new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
    for (const name of ["source", "input", "types", "known"]) t.is(fields.get(name) ?? "", state[name]);
  });
}

test.serial("Back restores the text that an example replaced", async (t) => {
  const page = await openPage(t);
  await replaceText(page, "input", '{ "n": 2 }');
  await replaceText(page, "source", "n * 21");
  await page.selectOption("#examples", "A template");
  await waitForSource(page, "endfor");
  await page.evaluate(() => history.back());
  await waitForSource(page, "n * 21");
  await waitUntilIdle(page);
  t.is(await getResult(page), 42);
  await page.evaluate(() => history.forward());
  await waitForSource(page, "endfor");
});

test.serial("undo stops at the text that was loaded", async (t) => {
  const page = await openPage(t, { source: "1 + 1" });
  await replaceText(page, "source", "3");
  for (let count = 0; count < 3; count++) await page.keyboard.press("ControlOrMeta+z");
  t.is(await getText(page, "source"), "1 + 1");
});

test.serial("a reload keeps keystrokes that the URL does not have yet", async (t) => {
  const page = await openPage(t, { source: "1" });
  await suspendDebounce(page);
  await selectAll(page, "source");
  await page.keyboard.type("40 + 2");
  t.notRegex(await page.evaluate(() => location.hash), /40/);
  await page.reload();
  await waitUntilIdle(page);
  t.is(await getResult(page), 42);
});

test.serial("Forward restores keystrokes that the URL did not have yet", async (t) => {
  const page = await openPage(t, { source: "12345" });
  await page.selectOption("#examples", "A template");
  await waitUntilIdle(page);
  await suspendDebounce(page);
  await selectAll(page, "source");
  await page.keyboard.type("40 + 2");
  await page.evaluate(() => history.back());
  await waitForSource(page, "12345");
  await page.evaluate(() => history.forward());
  await waitForSource(page, "40 + 2");
  t.is(await getText(page, "source"), "40 + 2");
});

test.serial("no types apply to text that is typed over the first example", async (t) => {
  const page = await openPage(t);
  t.false(await hasTextIndicator(page, "types"));
  await replaceText(page, "input", '{ "var": { "region": "eu" } }');
  await replaceText(page, "source", "var.region");
  t.is(await getResult(page), "eu");
});

test.serial("a tab shows that it has text, and an error points to the types", async (t) => {
  const types = "var = object({ zone = optional(string) })";
  const page = await openPage(t, { source: "var.region", input: '{ "var": { "region": "eu" } }', types });
  t.true(await hasTextIndicator(page, "types"));
  await page.getByRole("button", { name: "Show the types" }).click();
  await selectAll(page, "types");
  await page.keyboard.press("Delete");
  await waitUntilIdle(page);
  t.false(await hasTextIndicator(page, "types"));
  t.true(await page.isHidden("#types-hint"));
  t.is(await getResult(page), "eu");
});

test.serial("detects the kind of source, unless the menu selects one", async (t) => {
  const page = await openPage(t, { source: "a", input: '{ "a": 1 }' });
  for (const [source, kind, expected] of [
    ['variable "a" {}\noutput "b" { value = var.a + 1 }', "Module", /"outputs": { "b": 2 }/],
    ["a == 1", "Expression", /^true$/],
    ['# x\njob "web" { count = a + 1 }', "Configuration file", /"web": \[{ "count": 2 }\]/],
    ["# b = 1\n/* c { */ a", "Expression", /^1$/],
    ["locals { b = 2 }\nc = local.b", "Configuration file", /^{ "c": 2 }$/],
  ]) {
    await replaceText(page, "source", source);
    t.is(await getKindLabel(page), `${kind} (detected)`);
    t.regex(await getText(page, "result"), expected);
    t.is(await getTab(page, "known").isVisible(), kind === "Module");
  }
  await replaceText(page, "source", 'output "file" { path = ? }');
  t.is(await getUnderlinedText(page), "?");
  await replaceText(page, "source", 'output "file" { path = "a" }');
  await page.selectOption("#kind", "Configuration file");
  await waitUntilIdle(page);
  await page.reload();
  await waitUntilIdle(page);
  t.deepEqual(await getResult(page), { output: { file: [{ path: "a" }] } });
});

test.serial("a stalled chunk does not block later edits", async (t) => {
  const page = await openPage(t, { source: "1" });
  const { promise, resolve } = Promise.withResolvers();
  interceptRequest = ({ url }) => /yaml.*\.js$/.test(url) && (resolve(), true);
  await selectAll(page, "source");
  await page.keyboard.insertText('yamldecode("a: 1")');
  await promise;
  await replaceText(page, "source", "1 + 1");
  t.is(await getResult(page), 2);
});

test.serial("the highlight scrolls into view in both directions, and the page does not", async (t) => {
  const source = `[\n${Array.from({ length: 12 }, (_, index) => `a${index}.b,`).join(" ")}\n"${"x".repeat(99)}",\n777,\n]`;
  const page = await openPage(t, { source }, { viewport: { width: 360, height: 700 } });
  await page.locator("#source .cm-content").focus();
  for (const key of ["ControlOrMeta+End", "ArrowUp"]) await page.keyboard.press(key);
  const mark = page.locator("#code .mapped", { hasText: "777" }).first();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const [inner, outer] = [await mark.boundingBox(), await page.locator("#code").boundingBox()];
  t.true(inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width);
  t.true(inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height);
  t.true(await page.locator("#code .cm-scroller").evaluate((pane) => pane.scrollLeft > 0 && pane.scrollTop > 0));
  t.is(await page.evaluate(() => scrollY), 0);
});

test.serial("the result has sorted keys", async (t) => {
  const page = await openPage(t, { source: '{ b = 1, "😀" = 1, a = { y = 1, x = 1 }, 9 = 1, 10 = 1, "ｚ" = 1 }' });
  const keys = (await getText(page, "result")).match(/(?<=")[^" ]+(?=":)/g);
  t.deepEqual(keys, ["10", "9", "a", "x", "y", "b", "ｚ", "😀"]);
});

test.serial("at 1280 px, an address and an error's marker each fit on one line", async (t) => {
  const page = await openPage(t);
  await page.selectOption("#examples", "A module: VPCs and subnets");
  await waitUntilIdle(page);
  const address = page.locator("#result .cm-line", { hasText: "private.cache" }).last();
  t.true((await address.boundingBox()).height < 25);

  await replaceText(page, "source", '["a long first element, to move the marker right", networks.nope]');
  const [line, marker] = await Promise.all(
    ["networks.nope", "^^^^^"].map((hasText) => page.locator("#error span", { hasText }).boundingBox()),
  );
  t.true(marker.y - line.y < 25 && marker.height < 25);
  t.true(await page.locator("#error").evaluate((pane) => pane.scrollWidth <= pane.clientWidth));
});

test.serial("double-clicking a word of the first example highlights its own code", async (t) => {
  const page = await openPage(t);
  for (const [word, expected] of [
    ["for", /^for \(/],
    ["if", /^if \(!.*continue;$/],
  ]) {
    await page.locator("#source").getByText(word, { exact: true }).dblclick();
    await page.locator("#code .mapped", { hasText: word }).first().waitFor();
    t.regex((await page.locator("#code .mapped").allTextContents()).join(""), expected);
  }
});
