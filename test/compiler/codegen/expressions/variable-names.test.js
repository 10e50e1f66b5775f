import test from "ava";
import { compileExpression } from "hcl2js";
import { evaluateCompiled } from "../../../support/tiers.js";

const types = { azs: "list(string)", subnets: "list(object({ id = string }))", i: "number", enabled: "bool" };

function getDeclaredNames(source) {
  const { code } = compileExpression(source, { types });
  return Array.from(code.matchAll(/\b(?:let|const) (\w+)/g), ([, name]) => name);
}

for (const [source, expected] of [
  ["azs[i]", "azsElement"],
  ["subnets[*].id", "idList"],
  ["[for subnet in subnets : subnet.id]", "subnetList"],
  ["{ for s in subnets : s.id => s }", "subnetsMap"],
  ['{ cidr_block = enabled ? azs[i] : "none" }', "cidrBlock"],
  ['{ first_zone = try(azs[0], "none") }', "firstZone"],
]) {
  test(`${source} declares ${expected}`, (t) => {
    const names = getDeclaredNames(source);
    t.true(names.includes(expected), names.join());
  });
}

test("a name from the source cannot collide with a keyword, a global or another variable", (t) => {
  const keys = ["class", "Object", "undefined", "scope", "azs", "a_b", "aB", "2nd", ""];
  const source = `{ ${keys.map((key, index) => `"${key}" = try(azs[${index}], "none")`).join(", ")} }`;
  const azs = keys.map((_, index) => `zone${index}`);
  t.deepEqual(
    evaluateCompiled(source, { azs }, { types }),
    Object.fromEntries(keys.map((key, index) => [key, azs[index]])),
  );
});
