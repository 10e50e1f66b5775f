import test from "ava";
import * as collection from "../../../../dist/runtime/functions/collection/index.js";
import * as conversion from "../../../../dist/runtime/functions/conversion/index.js";
import * as set from "../../../../dist/runtime/functions/set/index.js";
import { schemaAttributeType, schemaBlockType } from "../../../../dist/runtime/values/types.js";
import { getElements } from "../../../../dist/runtime/values/values.js";
import { Unknown } from "../../../../dist/runtime/values/model.js";
import { createFunctionCaller } from "../../../support/function-caller.js";

const createBlock = (configuredAttributes) => new Unknown(schemaBlockType, { notNull: true, configuredAttributes });
const web = createBlock({ name: "web" });
const unknownAttribute = new Unknown(schemaAttributeType);

const callFunction = createFunctionCaller(collection, conversion, set);

test.serial("lookup in a resource returns a configured attribute or an unknown, never the default", (t) => {
  t.is(callFunction("lookup", web, "name", "other"), "web");
  t.deepEqual(callFunction("lookup", web, "arn", "other"), unknownAttribute);
  t.deepEqual(callFunction("lookup", web, "constructor"), unknownAttribute);
});

test.serial("merge with a resource drops the earlier entries, which the resource may override", (t) => {
  t.deepEqual(callFunction("merge", { before: 1 }, web, null, { after: 2 }), createBlock({ name: "web", after: 2 }));
  t.deepEqual(callFunction("merge", web, unknownAttribute), unknownAttribute);
});

test.serial("flatten treats a resource as a leaf, but not an unknown attribute that may be a list", (t) => {
  t.deepEqual(callFunction("flatten", [[web], ["a"]]), [web, "a"]);
  t.deepEqual(callFunction("flatten", [[unknownAttribute], ["a"]]), unknownAttribute);
});

test.serial("functions that only rearrange values preserve resources", (t) => {
  const list = callFunction("tolist", [web, { name: "plain" }]);
  t.is(callFunction("element", list, 2), web);
  t.is(callFunction("one", callFunction("slice", list, 0, 1)), web);
  t.is(callFunction("coalesce", null, web, { name: "plain" }), web);
  t.is(getElements(callFunction("coalescelist", [], list))[0], web);
  t.is(getElements(callFunction("concat", callFunction("tolist", [{ id: 1 }]), list))[1], web);
  t.is(getElements(callFunction("values", callFunction("tomap", { a: web, b: { id: 1 } })))[0], web);
  t.is(callFunction("lookup", callFunction("zipmap", ["a", "b"], list), "a", {}), web);
  t.is(getElements(callFunction("tolist", [{ inner: { id: 1 } }, { inner: web }]))[1].inner, web);
  t.is(getElements(callFunction("setproduct", [web, web], ["a"]))[1][0], web);
});
