import test from "ava";
import { compileModule, evaluateModule } from "hcl2js";
import { createTemporaryApp } from "../../support/temporary-app.js";

test("an encoded location table reports the same ranges and source lines as the interpreter", async (t) => {
  const app = createTemporaryApp();
  t.teardown(app.remove);
  const formatOutputs = (firstIndex, prefix) =>
    Array.from({ length: 40 }, (_, offset) => {
      const index = firstIndex + offset;
      const separator = index % 3 ? " " : "\n";
      return `output "o${index}" {\n  value = ["${prefix}", cidrhost(${separator}var.cidrs[${index}], 1)]\n}\n`;
    }).join("");
  const files = {
    "a.tf": `variable "cidrs" { type = list(string) }\n${formatOutputs(0, "")}`,
    "b.tf": formatOutputs(40, "日本語"),
  };
  const { code } = compileModule(files);
  t.true(code.includes("decodeLocations("));
  const { default: run } = await app.importCode(code);
  for (const index of [0, 1, 39, 40, 42, 79]) {
    const validCidrs = Array(index).fill("10.0.0.0/8");
    for (const cidrs of [validCidrs, [...validCidrs, "invalid"]]) {
      const { message, range } = t.throws(() => evaluateModule(files, { cidrs }));
      t.like(
        t.throws(() => run({ cidrs })),
        { message, range },
      );
    }
  }
});
