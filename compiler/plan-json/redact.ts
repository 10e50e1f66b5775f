// Marks the secrets in the values that a plan takes from the configuration and from its variables.
import { isSecretName } from "../../runtime/module/schemaless.js";
import { getOwnProperty, isRecord } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import { getContents, getKind, isNull, REDACTED, withMarks } from "../../runtime/values/values.js";
import type { AttributePath, InputVariable } from "../config/model.js";
import { redactAttributes } from "../planner/redact.js";
import { getDeclaredMarks, type SecretPath } from "./secrets.js";
import { mapLeaves } from "./values.js";

const URL_USER_INFO = /(?<=:\/\/)(?!git@)[^/?#@\s]+(?=@)/;
const URL_PARAMETER = /(?<=[?&])(\w+)=[^&]*/g;

/** `REDACTED` alone applies only to strings and numbers, as it does in a resource. */
function applyMarks(value: Value, marks: number): Value {
  if (marks !== REDACTED) return withMarks(value, marks);
  return mapLeaves(value, (leaf) => (isNull(leaf) || getKind(leaf) === "bool" ? leaf : withMarks(leaf, marks)))!;
}

/** Marks `value` with `marks`, and its parts that are secrets by their names or are URLs with credentials. */
export function redactConstant(name: string, value: Value, marks: number): Value {
  const redactUrl = (leaf: Value): Value =>
    typeof leaf === "string" && URL_USER_INFO.test(leaf) ? withMarks(leaf, REDACTED) : leaf;
  return applyMarks(mapLeaves(redactAttributes({ [name]: value }, "")[name], redactUrl)!, marks);
}

/** Marks the part of `value` at `path`. Where a step of `path` cannot be followed, as into a set, marks the container. */
function markPath(value: Value, [key, ...rest]: AttributePath, marks: number): Value {
  const contents = getContents(value);
  if (key === undefined) return applyMarks(value, marks);
  if (Array.isArray(contents) && Object.hasOwn(contents, key))
    return contents.with(Number(key), markPath(contents[Number(key)], rest, marks));
  if (!isRecord<Value>(contents)) return applyMarks(value, marks);
  const child = getOwnProperty(contents, `${key}`);
  return child === undefined ? value : { ...contents, [key]: markPath(child, rest, marks) };
}

/** `value` is the default of `variable`, or its input. */
export function redactVariable(variable: InputVariable, value: Value, secretPaths: readonly SecretPath[]): Value {
  const redacted = redactConstant(variable.name, value, getDeclaredMarks(variable));
  return secretPaths.reduce((result, { path, marks }) => markPath(result, path, marks), redacted);
}

/** Removes the credentials from the source address of a module, even where sensitive values are shown. */
export function redactSourceAddress(source: string): string {
  const isCredential = (name: string): boolean => isSecretName(name, "") || /key|sig/i.test(name);
  return source
    .replace(URL_USER_INFO, "redacted")
    .replace(URL_PARAMETER, (parameter, name: string) => (isCredential(name) ? `${name}=redacted` : parameter));
}
