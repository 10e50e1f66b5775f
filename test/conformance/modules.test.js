// Runs each recorded module as generated code, and on the interpreter: with host values, and as the CLI plans it.
import test from "ava";
import { compileModule, evaluateModule, HclError } from "hcl2js";
import { createMemoryFileSystem } from "../../dist/compiler/config/index.js";
import { planModule } from "../../dist/compiler/api/plan.js";
import { decodeAny } from "../../dist/runtime/host/decode-deep.js";
import { toHostValue } from "../../dist/runtime/host/output.js";
import { loadCases } from "../support/recorded-cases.js";
import { differences } from "../support/recorded-modules.js";
import { createTemporaryApp } from "../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const executionModes = {
  async compiled({ files, variables, known }) {
    const { default: run } = await app.importCode(compileModule(files, { include: ["**"] }).code);
    return run(variables, { known });
  },
  async interpreted({ files, variables, known }) {
    return evaluateModule(files, variables, { known });
  },
  async planned({ files, variables = {}, known = {} }) {
    const plan = planModule(createMemoryFileSystem(files), ".", {
      variables: decodeAny(variables),
      known: decodeAny(known),
    });
    const resources = Object.fromEntries(plan.resources.map(({ address, values }) => [address, toHostValue(values)]));
    return { outputs: toHostValue(plan.outputs), resources };
  },
};

for (const recordedCase of loadCases("modules/*")) {
  const { id, expect } = recordedCase;
  test.serial(id, async (t) => {
    for (const [mode, runModule] of Object.entries(executionModes)) {
      if (expect.error) {
        const error = await t.throwsAsync(runModule(recordedCase), { instanceOf: HclError }, mode);
        t.is(error.summary, expect.error, mode);
        if (expect.message) t.true(error.message.includes(expect.message), `${mode}: ${error.message}`);
      } else {
        t.deepEqual(differences(await runModule(recordedCase), expect), [], mode);
      }
    }
  });
}
