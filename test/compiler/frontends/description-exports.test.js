import test from "ava";
import { build } from "esbuild";
import { compileModule, describeModule } from "hcl2js";

const files = {
  "main.tf": `
    variable "size" {
      description = "The instance size. </script>"
      type        = object({ name = optional(string, "small"), limit = optional(number, 1e30) })
      default     = {}
      validation {
        condition     = contains(["small", "large"], var.size.name)
        error_message = "Unknown size."
      }
    }
    variable "login" {
      type      = object({ user = optional(string, "hunter1"), password = string })
      default   = { password = "hunter2" }
      sensitive = true
    }
    variable "__proto__" { default = "untargeted" }
    module "child" {
      source = "./child"
      count  = 2
      text   = upper(var.size.name)
    }
    output "name" { value = var.size.name }`,
  "child/main.tf": 'variable "text" {}\nresource "x_y" "z" { text = var.text }',
};

/** Bundles the exports `names` of the compiled module. */
async function bundleExports(names, options) {
  const { code } = compileModule(files, options);
  const resolveDir = import.meta.dirname;
  const plugin = {
    name: "compiled-module",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^compiled$/ }, ({ path }) => ({ path, namespace: "compiled" }));
      onLoad({ filter: /./, namespace: "compiled" }, () => ({ contents: code, resolveDir }));
    },
  };
  const stdin = { contents: `export { ${names} } from "compiled";`, resolveDir };
  const { outputFiles } = await build({ stdin, plugins: [plugin], bundle: true, format: "esm", write: false });
  const [{ text }] = outputFiles;
  return { text, exports: await import(`data:text/javascript,${encodeURIComponent(text)}`) };
}

test("a form's bundle has the descriptions, but no runtime and no sensitive default", async (t) => {
  const { text, exports } = await bundleExports("variables, schema");
  const { variables, schema } = describeModule(files);
  t.deepEqual(exports.schema, schema);
  t.deepEqual(exports.variables, variables.with(1, { ...variables[1], default: undefined }));
  t.notRegex(text, /hunter|function|=>/);
});

test("a bundle of the default export has no descriptions", async (t) => {
  const { text, exports } = await bundleExports("default");
  t.is(exports.default().outputs.name, "small");
  t.notRegex(text, /json-schema|The instance size/);
});

test("the variables that targets leaves out are not described", async (t) => {
  const options = { targets: ["output.name"] };
  t.notRegex(JSON.stringify(compileModule(files, options)), /login|untargeted/);
  t.deepEqual(Object.keys((await bundleExports("schema", options)).exports.schema.properties), ["size"]);
});
