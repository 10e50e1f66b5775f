// Runs each recorded expression as generated code.
import test from "ava";
import { HclError } from "hcl2js";
import { evaluateCompiled } from "../support/tiers.js";
import {
  createExpressionInputs,
  loadCases,
  overlapsRecordedRange,
  STANDALONE_SUMMARIES,
  toRecordedValue,
} from "../support/recorded-cases.js";
import { recordedTypeText } from "../support/recorded-type.js";
import { createTemporaryApp } from "../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

for (const { id, expr, vars, expect } of loadCases("language/*", "functions/*")) {
  test.serial(id, async (t) => {
    const { scope, options } = createExpressionInputs(vars);
    const runGeneratedCode = async () => (await app.compile(expr, options))(scope);
    if (expect.error) {
      const error = await t.throwsAsync(runGeneratedCode, { instanceOf: HclError });
      t.true([expect.error, STANDALONE_SUMMARIES[expect.error]].includes(error.summary), error.message);
      // Terraform locates a null key at the attribute's value, and hcl2js at the key.
      if (expect.start && expect.error !== "Null value as key")
        t.true(overlapsRecordedRange(error.range, expect), error.message);
      return;
    }
    const applyFunction = (name) => evaluateCompiled(`${name}(\n${expr}\n)`, scope, options);
    t.deepEqual(toRecordedValue(await runGeneratedCode()), toRecordedValue(JSON.parse(expect.json)));
    t.is(applyFunction("jsonencode"), expect.json);
    t.is(applyFunction("type").replace(/\s/g, ""), recordedTypeText(expect.type));
  });
}
