import test from "ava";
import { compileExpression } from "hcl2js";
import { evaluateCompiled } from "../../support/tiers.js";
import { NameAllocator, toIdentifierName } from "../../../dist/compiler/js/names.js";

test("an identifier retains the spelling of its hint", (t) => {
  const hints = ["user_name", "web-server", "région", 'aws_vpc.main["a"]', "2nd", "__proto__", "日本", ""];
  t.deepEqual(hints.map(toIdentifierName), [
    "user_name",
    "web_server",
    "region",
    "aws_vpc_main_a",
    "value2nd",
    "value__proto__",
    "value",
    "value",
  ]);
});

test("a reserved or repeated hint gets a suffix, which is released with its scope", (t) => {
  const names = new NameAllocator();
  t.is(names.allocate("default"), "defaultValue");
  names.enterScope();
  t.is(names.allocate("defaultValue"), "defaultValue2");
  names.leaveScope();
  t.is(names.allocate("default"), "defaultValue2");
});

test("loop variables with the same derived name do not collide", (t) => {
  const text = "[for région in xs : [for region in ys : [for locations in ys : [région, region, locations]]]]";
  t.deepEqual(evaluateCompiled(text, { xs: [1], ys: [2] }), [[[[1, 2, 2]]]]);
  t.regex(compileExpression(text).code, /^const locations = /m);
});
