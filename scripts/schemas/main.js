// Regenerates schemas/*.json from installed providers. schemas/README.md has the steps.
// Usage: TERRAFORM=PATH PLUGIN_DIR=DIRECTORY node scripts/schemas/main.js [PROVIDER...]
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { BUNDLED_PROVIDERS } from "../../dist/compiler/schema/providers/bundled.js";
import { convertProviderSchemas } from "../../dist/compiler/schema/providers/terraform-json.js";
import { measureDefaults, PROVIDER_BLOCKS } from "./defaults.js";
import { encodeProvider } from "./encode.js";
import { runTerraform } from "./terraform.js";

function generateSchema(name) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "hcl2js-schemas-"));
  const configuration = { terraform: { required_providers: { [name]: { source: `hashicorp/${name}` } } } };
  writeFileSync(join(directory.path, "main.tf.json"), JSON.stringify(configuration));
  runTerraform(directory.path, ["init", "-json", `-plugin-dir=${resolve(process.env.PLUGIN_DIR)}`]).throwOnError();
  const [, version] = /version\s*= "(.+)"/.exec(readFileSync(join(directory.path, ".terraform.lock.hcl"), "utf8"));
  const [document] = runTerraform(directory.path, ["providers", "schema", "-json"]).messages;
  const [provider] = convertProviderSchemas(document);
  const defaults = PROVIDER_BLOCKS[name] && measureDefaults(directory.path, provider, PROVIDER_BLOCKS[name]);
  return encodeProvider(provider, { version, license: "MPL-2.0", defaults });
}

const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : BUNDLED_PROVIDERS) {
  const schema = generateSchema(name);
  writeFileSync(new URL(`../../schemas/${name}.json`, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
  console.log(`${name} ${schema.version}`);
}
