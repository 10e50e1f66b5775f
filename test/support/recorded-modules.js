// Compares a module's results with those recorded from Terraform.
import { isDeepStrictEqual } from "node:util";
import { isSensitive, isUnknown } from "hcl2js/runtime";

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** A result in the form that the cases record. */
export function recorded(value) {
  if (isSensitive(value)) return { $sensitive: recorded(value.reveal()) };
  if (isUnknown(value)) return { $unknown: true };
  if (typeof value === "bigint" || typeof value === "number") return Number(value) + 0;
  if (Array.isArray(value)) return value.map(recorded);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, recorded(part)]));
}

/** A plan shows sensitive arguments in the clear. */
const revealed = (value) => JSON.parse(JSON.stringify(value ?? null), (_, part) => part?.$sensitive ?? part);

/** A provider's schema converts, reorders and completes arguments, so they are compared loosely. */
function covers(actual, expected) {
  if (expected?.$unknown) return true;
  if (expected === null) return actual === null || actual === undefined;
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual)) return actual === undefined && expected.length === 0;
    const areAllThere = expected.every((item) => actual.some((candidate) => covers(candidate, item)));
    return areAllThere && actual.every((candidate) => expected.some((item) => covers(candidate, item)));
  }
  if (!isObject(expected)) return actual !== undefined && typeof actual !== "object" && `${actual}` === `${expected}`;
  return isObject(actual) && Object.entries(expected).every(([key, part]) => covers(actual[key], part));
}

/** The names of the outputs and the addresses of the resources that differ from what was recorded. */
export function differences(result, expect) {
  const [outputs, resources] = [recorded(result.outputs), recorded(result.resources)];
  const differs = (address) => {
    const [actual, expected] = [resources[address], expect.resources[address]].map(revealed);
    const agrees = /(^|\.)terraform_data\./.test(address) ? isDeepStrictEqual : covers;
    return !actual || !expected || Object.keys(expected).some((name) => !agrees(actual[name], expected[name]));
  };
  return [
    ...Object.keys(expect.outputs).filter((name) => !isDeepStrictEqual(outputs[name], recorded(expect.outputs[name]))),
    ...Object.keys({ ...resources, ...expect.resources }).filter(differs),
  ];
}
