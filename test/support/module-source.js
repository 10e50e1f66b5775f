// Builds and evaluates the source of Terraform modules in tests.
import { HclError } from "hcl2js";
import { evaluateModuleInBothModes } from "./module-modes.js";
import { recorded } from "./recorded-modules.js";

export const toFiles = (source) => (typeof source === "string" ? { "main.tf": source } : source);
export const evaluateSource = (source, ...rest) => evaluateModuleInBothModes(toFiles(source), ...rest);
export const evaluateOutput = (source, value, known) =>
  recorded(evaluateSource(`${source}\noutput "o" { value = ${value} }`, {}, { known }).outputs.o);
export const formatBlock = (header, ...lines) => `${header} {\n${lines.join("\n")}\n}\n`;
export const formatRule = (type, condition, message) =>
  formatBlock(type, `condition = ${condition}`, `error_message = "${message}"`);
export const assertHclError = (t, summary, ...args) => {
  const error = t.throws(() => evaluateSource(...args), { instanceOf: HclError });
  t.is(error.summary, summary);
  return error;
};
