import { Unknown, type Type, type Value } from "../../values/model.js";
import { anyType, boolType } from "../../values/types.js";
import { box, EPHEMERAL, getMarks, getType, REDACTED, SENSITIVE, unmark, withMarks } from "../../values/values.js";
import { replaceMarked } from "../../values/walk.js";
import { defineFunction } from "../core/define.js";
import { createUntypedResult, isOpenBlock } from "../core/operands.js";

const ANY_VALUE = { name: "value", type: anyType, nullable: true, unknown: "all", marks: "own" } as const;

const getArgumentType = ([value]: Value[]): Type => getType(value);

/** Marks a value as sensitive, which redacts it and every value derived from it in printed output. */
export const sensitive = /* @__PURE__ */ defineFunction(
  {
    name: "sensitive",
    parameters: [ANY_VALUE],
    returns: getArgumentType,
    inferable: true,
    nullable: true,
    infallible: true,
    addsMarks: true,
  },
  (value) => withMarks(value, SENSITIVE),
);

/** Removes the sensitive mark from a value, but not from its elements or attributes. */
export const nonsensitive = /* @__PURE__ */ defineFunction(
  {
    name: "nonsensitive",
    parameters: [ANY_VALUE],
    returns: getArgumentType,
    inferable: true,
    nullable: true,
    infallible: true,
  },
  (value) => withMarks(unmark(value), getMarks(value) & ~(SENSITIVE | REDACTED)),
);

/** Returns whether a value has a top-level sensitive mark. */
export const issensitive = /* @__PURE__ */ defineFunction(
  {
    name: "issensitive",
    parameters: [ANY_VALUE],
    returns: boolType,
    infallible: true,
  },
  (value) => (getMarks(value) & SENSITIVE ? true : unmark(value) instanceof Unknown ? new Unknown(boolType) : false),
);

/** An unknown value stays unknown, because its type may become more specific, but loses its refinements. */
function createNullOfSameType(value: Value): Value {
  if (!(value instanceof Unknown)) return box(getType(value), null);
  return isOpenBlock(value) ? createUntypedResult(value) : new Unknown(value.type);
}

function replaceEphemeralWithNull(value: Value): Value {
  return replaceMarked(value, ({ value: inner, marks }) =>
    withMarks(marks & EPHEMERAL ? createNullOfSameType(inner) : replaceEphemeralWithNull(inner), marks & ~EPHEMERAL),
  );
}

/** Replaces a value, or each nested value, that is ephemeral with null. */
export const ephemeralasnull = /* @__PURE__ */ defineFunction(
  {
    name: "ephemeralasnull",
    parameters: [ANY_VALUE],
    returns: getArgumentType,
    inferable: true,
    nullable: true,
    infallible: true,
  },
  (value) => replaceEphemeralWithNull(value),
);
