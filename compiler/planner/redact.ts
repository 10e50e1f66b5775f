import { isSecretName } from "../../runtime/module/schemaless.js";
import { getOwnProperty, isRecord, updateArray, updateRecord } from "../../runtime/support/records.js";
import { isWriteOnlyName } from "../../runtime/values/blocks.js";
import { BoxedValue, Marked, Unknown, type Value } from "../../runtime/values/model.js";
import {
  box,
  enterNestedValue,
  getElementType,
  getKind,
  isNull,
  REDACTED,
  SENSITIVE,
  unbox,
  withMarks,
} from "../../runtime/values/values.js";

type Attributes = Record<string, Value>;

function redactValue(value: Value, name: string, isSecret: boolean, depth: number): Value {
  if (value instanceof Unknown || isNull(value)) return value;
  if (value instanceof Marked) {
    const redacted = redactValue(value.value, name, isSecret && !(value.marks & SENSITIVE), depth);
    return redacted === value.value ? value : withMarks(redacted, value.marks);
  }
  const kind = getKind(value);
  if (kind === "string" || kind === "number") return isSecret ? withMarks(value, REDACTED) : value;
  const contents = value instanceof BoxedValue ? value.contents : value;
  if (!Array.isArray(contents) && !isRecord<Value>(contents)) return value;

  const innerDepth = enterNestedValue(Object.keys(contents).length, depth);
  const redactChild = (child: Value, key: string | number): Value => {
    if (typeof key === "number") {
      // Objects in a sequence are nested blocks, which are redacted by their own attribute names.
      return redactValue(child, name, isSecret && getKind(child) !== "object", innerDepth);
    }
    if (isWriteOnlyName(key) && kind === "object") return null;
    return redactValue(child, key, isSecret || isSecretName(key, name), innerDepth);
  };
  const updateChild = (child: Value, key: string | number): Value => {
    if (!(value instanceof BoxedValue)) return redactChild(child, key);
    const boxed = box(getElementType(value), child);
    const redacted = redactChild(boxed, key);
    return redacted === boxed ? child : unbox(getElementType(value), redacted);
  };
  const updated = Array.isArray(contents) ? updateArray(contents, updateChild) : updateRecord(contents, updateChild);
  if (updated === contents) return value;
  if (!(value instanceof BoxedValue)) return updated;
  // The elements of a set carry no marks of their own.
  return kind === "set" ? withMarks(value, REDACTED) : new BoxedValue(value.type, updated);
}

/** Marks the secret-named attributes of a resource `REDACTED`, and sets the write-only ones to null, at any depth. */
export function redactAttributes(attributes: Readonly<Attributes>, resourceType: string): Attributes {
  return redactValue(attributes, resourceType, false, 0) as Attributes;
}

/** Marks the arguments whose `prior` attributes are sensitive as a whole, which is how a state records the schema's flag. */
export function redactByPriorState(values: Attributes, prior: Readonly<Attributes>): Attributes {
  return updateRecord(values, (value, name) =>
    getOwnProperty(prior, name) instanceof Marked && !(value instanceof Marked) ? withMarks(value, REDACTED) : value,
  );
}
