// Reads entries of maps and of untyped objects, by the cheapest test of whether a key is an own enumerable property.
//
//   user.name, user.role    →    const userKeyMask = scanForKeys(user, "name", "role");
//                                userKeyMask & 1 ? user.name : undefined, userKeyMask & 2 ? user.role : undefined
import { getNormalizedProperty, getTrustedEntry } from "../../../runtime/host/decode-shallow.js";
import { scanForKeys } from "../../../runtime/host/guards.js";
import { isNormalizationUnique } from "../../../runtime/support/strings.js";
import * as b from "../../js/builders.js";
import { NUMBER } from "../../types/static-type.js";
import type { Context } from "./context.js";
import { emitDeclaredRead, emitFieldRead } from "./input-reads.js";
import { getOperandKind } from "./input.js";
import { getNameHint, type Operand } from "./operand.js";
import { trustsInput } from "./trusted-input.js";

/**
 * Whether a property read may enumerate its target. Outside loops only `var`, which is small, is enumerated, so that
 * the cost of a read is independent of the input size.
 */
export function shouldScan(context: Context, { path }: Operand): boolean {
  return context.loops.length > 0 || (path !== undefined && path.steps.every((step) => step === "var"));
}

/** Reads `target[key]` from a plain object. A missing key yields undefined. */
export function emitEntryRead(context: Context, target: Operand, key: Operand): b.JsExpression {
  const { unit } = context;
  const isTrusted = trustsInput(unit) && getOperandKind(target) === "map";
  if (typeof key.constant !== "string")
    return unit.callRuntime(isTrusted ? getTrustedEntry : getNormalizedProperty, target.expression, key.expression);
  return isTrusted
    ? emitDeclaredRead(unit, target.expression, key.constant)
    : emitFieldRead(unit, target.expression, key.constant, shouldScan(context, target));
}

/** The number of key parameters of `scanForKeys`. */
const MAX_KEYS_PER_SCAN = 4;

/** An emitted call of `scanForKeys`. A later read of the same object appends its name to both arrays. */
interface KeyScan extends Operand {
  readonly names: string[];
  readonly callArguments: unknown[];
}

function emitKeyScan(context: Context, fields: Operand): KeyScan {
  const call = context.callRuntime(scanForKeys, fields.expression) as b.JsExpression & { arguments: unknown[] };
  const expression = context.declare(`${getNameHint(fields)}KeyMask`, call);
  return { expression, staticType: NUMBER, names: [], callArguments: call.arguments };
}

/** Like `emitFieldRead`, but the reads of `fields`, which must be a plain object, share an enumeration of its keys. */
export function emitSharedFieldRead(context: Context, fields: Operand, name: string): b.JsExpression {
  if (!shouldScan(context, fields) || !isNormalizationUnique(name))
    return emitFieldRead(context.unit, fields.expression, name, false);
  for (let scanIndex = 0; ; scanIndex++) {
    const scan = context.getOrEmit(fields, `key scan ${scanIndex}`, () => emitKeyScan(context, fields)) as KeyScan;
    if (!scan.names.includes(name)) {
      if (scan.names.length === MAX_KEYS_PER_SCAN) continue;
      scan.names.push(name);
      scan.callArguments.push(b.literal(name));
    }
    const isPresent = b.binary(scan.expression, "&", b.literal(1 << scan.names.indexOf(name)));
    return b.conditional(isPresent, b.member(fields.expression, name), b.undefinedLiteral);
  }
}
