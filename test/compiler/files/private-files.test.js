import test from "ava";
import { zipSync } from "fflate";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { importSource } from "../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const SECRET = "hunter2";
const NAMES = "prod.tfvars~ #prod.tfvars# prod.tfvars_old prod.tfvars.json.bak terraform.tfstate~ #.env# s3.tfbackend";
const PRIVATE_FILES = {
  ...Object.fromEntries(`${NAMES} tfplan tfplan~ prod.tfplan tfplan.txt`.split(" ").map((name) => [name, SECRET])),
  "plan.out": zipSync({ tfplan: new TextEncoder().encode(SECRET) }, { level: 0 }),
  "plan.json": JSON.stringify({ format_version: "1.2", terraform_version: "1.15.5", variables: SECRET }),
  "pulled.json": JSON.stringify({ version: 4, terraform_version: "1.15.5", outputs: SECRET }, null, 2),
  "sorted.json": JSON.stringify({ lineage: "0f", outputs: { a: SECRET } }),
};

for (const [name, contents] of Object.entries(PRIVATE_FILES)) {
  test(`only its literal name includes ${name}`, async (t) => {
    const files = { "a.hcl": "a = filebase64(path)", [name]: contents, "public.json": '{"version": 4}' };
    const expected = Buffer.from(contents).toString("base64");
    const { code, exports } = await importSource(app, files, { include: ["**"] });
    t.false(code.includes(expected));
    t.throws(() => exports.a({ path: name }), { message: /File not included/ });
    t.is(exports.a({ path: "public.json" }), btoa(files["public.json"]));
    t.is((await importSource(app, files, { include: ["**", name] })).exports.a({ path: name }), expected);
  });
}
