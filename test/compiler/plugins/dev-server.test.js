import test from "ava";
import hcl2js from "hcl2js/vite";
import { createServer } from "vite";
import { editable, waitUntilMatches, everyKind, createProject } from "./project.js";

async function serve(t, app) {
  const server = await createServer({
    root: app,
    configFile: false,
    logLevel: "silent",
    plugins: [hcl2js()],
    server: { host: "127.0.0.1", port: 0 },
  });
  t.teardown(() => server.close());
  await server.listen();
  const get = async (url) => (await fetch(new URL(url, server.resolvedUrls.local[0]))).text();
  return { server, get };
}

test.serial("each edit reloads the page with fresh code, including invalid ones", async (t) => {
  const { app, write } = createProject(t, editable.files);
  const { server, get } = await serve(t, app);
  let sent = "";
  server.environments.client.hot.send = ({ type }) => (sent += ` ${type}`);
  const [, url] = /from "(.*)"/.exec(await get("/main.js"));
  t.regex(await get(url), /first-word/);
  for (const [file, text, expected] of editable.edits) {
    sent = "";
    write(file, text);
    await waitUntilMatches(t, () => sent, /full-reload/);
    await waitUntilMatches(t, () => get(url), expected);
  }
});

test.serial("every kind of source loads on the server side", async (t) => {
  const main = everyKind.files["app/main.js"].replace("console.log(", "export default (").replace("console.error", "");
  const { app } = createProject(t, { ...everyKind.files, "app/main.js": main });
  const { server } = await serve(t, app);
  t.deepEqual(JSON.parse((await server.ssrLoadModule("/main.js")).default), everyKind.output);
});

test.serial("the browser gets JSON forms compiled, and a map to each file of a module", async (t) => {
  const { app } = createProject(t, everyKind.files);
  const { server, get } = await serve(t, app);
  const urls = [...(await get("/main.js")).matchAll(/from "(.*)"/g)].map(([, url]) => url);
  t.regex(await get(urls.find((url) => url.includes("other.tf.json"))), /outputs/);
  t.regex(await get(urls.at(-1)), /outputs/);
  const { map } = await server.transformRequest(decodeURI(urls.at(-1)).replace("import&", ""));
  t.true(map.sources.includes("child/main.tf"));
});

test.serial("an error has its location for the overlay", async (t) => {
  const { app, path } = createProject(t, { "app/a.hcl": "a = 1\nb = nope(1)\n" });
  const { server } = await serve(t, app);
  const error = await t.throwsAsync(server.transformRequest("/a.hcl"), { message: /unknown function/ });
  t.like(error, { plugin: "hcl2js", loc: { file: path("app/a.hcl"), line: 2, column: 4 } });
});

test.serial("a file that server.fs keeps from the browser is not compiled for it", async (t) => {
  const { app, path } = createProject(t, {
    "private.tfvars": 'word = "kept-back"',
    "app/open.tfvars": 'word = "served"',
  });
  const { get } = await serve(t, app);
  t.regex(await get(`/@fs${path("app/open.tfvars")}?import`), /served/);
  t.notRegex(await get(`/@fs${path("private.tfvars")}?import`), /kept-back/);
});
