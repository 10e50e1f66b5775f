import test from "ava";
import * as conversion from "../../../dist/runtime/functions/conversion/index.js";
import { invokeFunction } from "../../../dist/runtime/functions/core/invoke.js";
import { resetEvaluationState } from "../../../dist/runtime/support/evaluation-state.js";
import { formatValue } from "../../../dist/runtime/values/display.js";
import { listOf, schemaBlockType, stringType } from "../../../dist/runtime/values/types.js";
import { DYNAMIC, EPHEMERAL, SENSITIVE } from "../../../dist/runtime/values/values.js";
import { Marked, Unknown } from "../../../dist/runtime/values/model.js";
import { createFunctionCaller } from "../../support/function-caller.js";

const createBlock = (configuredAttributes) => new Unknown(schemaBlockType, { notNull: true, configuredAttributes });
const web = createBlock({ name: "web" });

const callFunction = createFunctionCaller(conversion);

test.serial("formatValue matches the output of terraform console", (t) => {
  resetEvaluationState();
  const value = {
    text: "one\nEOT",
    hidden: [new Marked("secret", SENSITIVE), new Marked("token", EPHEMERAL), DYNAMIC],
    none: invokeFunction(conversion.createConvertTo(listOf(stringType)), [null]),
    ports: callFunction("toset", [443, 80]),
  };
  const lines = [
    "{",
    '  "hidden" = [',
    "    (sensitive value),",
    "    (ephemeral value),",
    "    (known after apply),",
    "  ]",
    '  "none" = tolist(null) /* of string */',
    '  "ports" = toset([',
    "    80,",
    "    443,",
    "  ])",
    '  "text" = <<-EOT_',
    "  one",
    "  EOT",
    "  EOT_",
    "}",
  ];
  t.is(formatValue(value), lines.join("\n"));
});

test.serial("formatValue prints the configured attributes of a resource and redacts sensitive ones", (t) => {
  resetEvaluationState();
  const printed = formatValue(createBlock({ key: new Marked("secret", SENSITIVE) }));
  t.is(printed, '{\n  "key" = (sensitive value)\n  # any other attribute: (known after apply)\n}');
  t.is(formatValue(new Marked(web, SENSITIVE)), "(sensitive value)");
});
