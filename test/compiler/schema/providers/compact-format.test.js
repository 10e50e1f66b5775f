import test from "ava";
import { inflateSync } from "fflate";
import { readCompactSchema } from "../../../../dist/compiler/schema/providers/compact-reader.js";
import { convertProviderSchemas } from "../../../../dist/compiler/schema/providers/terraform-json.js";
import { getBlockType } from "../../../../dist/compiler/schema/providers/types.js";
import {
  anyType,
  boolType,
  listOf,
  mapOf,
  numberType,
  objectOf,
  setOf,
  stringType,
  tupleOf,
} from "../../../../dist/runtime/values/types.js";
import { encodeProvider } from "../../../../scripts/schemas/encode.js";

const rule = { attributes: { port: { type: "number", required: true } } };
const server = {
  version: 2,
  block: {
    attributes: {
      id: { type: "string", optional: true, computed: true, description: "Not kept" },
      password: { type: "string", optional: true, sensitive: true, write_only: true },
      pair: { type: ["tuple", ["bool", ["map", "dynamic"]]], optional: true },
      routes: { nested_type: { nesting_mode: "map", ...rule }, optional: true },
    },
    block_types: {
      ingress: { nesting_mode: "set", block: rule },
      egress: { nesting_mode: "list", min_items: 1, max_items: 3, block: rule },
      timeouts: { nesting_mode: "single", block: {} },
      extra: { nesting_mode: "list", block: { attributes: { value: { type: "dynamic", optional: true } } } },
    },
  },
};
const createDocument = (provider) => ({ format_version: "1.0", provider_schemas: { "example.com/a/b": provider } });
const [converted] = convertProviderSchemas(
  createDocument({
    provider: { block: rule },
    resource_schemas: { b_server_pool: { block: rule }, b_server: server },
    data_source_schemas: { b_server: { block: rule } },
    ephemeral_resource_schemas: { b_token: { block: rule } },
    functions: {
      join: {
        return_type: ["list", "string"],
        parameters: [{ name: "options", type: ["object", { trim: "bool" }, ["trim"]], is_nullable: true }],
        variadic_parameter: { name: "items", type: "string" },
      },
    },
  }),
);

function roundTrip(options) {
  const compact = encodeProvider(converted, { version: "1.2.3", license: "MIT", ...options });
  return readCompactSchema(JSON.parse(JSON.stringify(compact)), inflateSync);
}

test("converts types, flags and nesting", (t) => {
  const schema = converted.getSchema("resource", "b_server");
  const ruleType = objectOf({ port: numberType });
  t.like(schema, { version: 2, legacySdk: true, blocks: { egress: { nesting: "list", minItems: 1, maxItems: 3 } } });
  t.deepEqual(schema.attributes.password, {
    type: stringType,
    required: false,
    optional: true,
    computed: false,
    sensitive: true,
    writeOnly: true,
  });
  t.true(schema.attributes.routes.nested.attributes.port.required);
  t.false(converted.getSchema("resource", "b_server_pool").legacySdk);
  t.deepEqual(getBlockType(schema).attributes, {
    id: stringType,
    password: stringType,
    pair: tupleOf([boolType, mapOf(anyType)]),
    routes: mapOf(ruleType),
    ingress: setOf(ruleType),
    egress: listOf(ruleType),
    timeouts: objectOf({}),
    extra: anyType,
  });
});

test("converts function signatures", (t) => {
  t.deepEqual(converted.getFunction("join"), {
    parameters: [{ name: "options", type: objectOf({ trim: boolType }, { trim: null }), nullable: true }],
    variadicParameter: { name: "items", type: stringType, nullable: false },
    returnType: listOf(stringType),
  });
});

for (const pageSize of [1, 150, 100_000]) {
  test(`every entry survives a round trip with pageSize ${pageSize}`, (t) => {
    const decoded = roundTrip({ pageSize });
    t.like(decoded, { source: "example.com/a/b", version: "1.2.3" });
    for (const kind of ["resource", "data", "ephemeral"]) {
      t.deepEqual(decoded.listNames(kind), converted.listNames(kind));
      for (const type of converted.listNames(kind)) {
        t.deepEqual(decoded.getSchema(kind, type), converted.getSchema(kind, type));
      }
      for (const type of ["a", "b_serve", "z", "constructor", "__proto__"]) {
        t.is(decoded.getSchema(kind, type), undefined);
        t.is(converted.getSchema(kind, type), undefined);
      }
    }
    t.deepEqual(decoded.getConfigurationSchema(), converted.getConfigurationSchema());
    t.deepEqual(decoded.getFunction("join"), converted.getFunction("join"));
  });
}

test("an empty default differs from no default", (t) => {
  const { attributes } = roundTrip({ defaults: { b_server: { password: "" } } }).getSchema("resource", "b_server");
  t.is(attributes.password.default, "");
  t.false("default" in attributes.id);
});

test("a lookup decompresses one page, once", (t) => {
  let inflateCount = 0;
  const decoded = readCompactSchema(encodeProvider(converted, { pageSize: 1 }), (bytes) => {
    inflateCount++;
    return inflateSync(bytes);
  });
  t.is(decoded.getSchema("resource", "b_server"), decoded.getSchema("resource", "b_server"));
  t.is(inflateCount, 1);
});

test("rejects other documents and malformed entries", (t) => {
  for (const document of [null, [], {}, { format_version: "2.0" }]) {
    t.throws(() => convertProviderSchemas(document), { message: /terraform providers schema -json/ });
  }
  const block = { attributes: { name: { type: "text" } } };
  const [provider] = convertProviderSchemas(createDocument({ resource_schemas: { b_bad: { block } } }));
  t.throws(() => provider.getSchema("resource", "b_bad"), { message: /"b_bad".*"text" is not a type/ });
});
