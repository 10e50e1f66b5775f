import test from "ava";
import { ALL_FUNCTIONS } from "../../../dist/compiler/builtins/all-groups.js";
import { group as hashes } from "../../../dist/compiler/builtins/groups/hashes.js";
import { compileExpression } from "../../../dist/compiler/frontends/expression.js";
import { functionGroupNames } from "../../../dist/compiler/signatures/names.js";
import { FunctionRegistry } from "../../../dist/compiler/signatures/registry.js";

test("a compilation can call only the functions of its own registry", (t) => {
  const registry = new FunctionRegistry([hashes]);
  t.regex(compileExpression(ALL_FUNCTIONS, "upper(a)").code, /upper/);
  t.regex(compileExpression(registry, "core::md5(a)").code, /md5/);
  t.throws(() => compileExpression(registry, "upper(a)"), { message: /Call to unknown function/ });
});

test("every rule belongs to a function of its group", async (t) => {
  for (const groupName of new Set(functionGroupNames.values())) {
    const { group } = await import(`../../../dist/compiler/builtins/groups/${groupName}.js`);
    for (const name of Object.keys(group.rules ?? {})) t.is(functionGroupNames.get(name), groupName, name);
  }
});
