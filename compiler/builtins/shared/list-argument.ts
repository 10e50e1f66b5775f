// Converts the elements of a producer as those of an argument of type list(string) or list(bool) are converted.
import { convertListElement } from "../../../runtime/functions/core/arguments.js";
import { isPrimitiveType } from "../../../runtime/values/types.js";
import { CONVERSIONS } from "../../codegen/core/coerce.js";
import type { Context } from "../../codegen/core/context.js";
import { boxOperand, emitBoxingDescriptor } from "../../codegen/core/operand.js";
import {
  createIndexEmitter,
  lowerElementValue,
  matchFusibleProducer,
  MAX_SMALL_SITE_COUNT,
  type Producer,
  type Site,
} from "../../codegen/expressions/fusion/producer.js";
import * as b from "../../js/builders.js";
import type { Call } from "../../syntax/ast.js";
import { getFusedCallSite, getOnlyArgument } from "./fusion.js";

type ElementKind = "string" | "bool";

/** Returns the producer of the only argument of `node`, unless its type alone can prevent the conversion to `kind`. */
export function matchListArgument(node: Call, context: Context, kind: ElementKind): Producer | undefined {
  const argument = getOnlyArgument(node);
  const list = argument && matchFusibleProducer(argument, context);
  if (!list || list.minSiteCount > MAX_SMALL_SITE_COUNT) return undefined;
  const { elementType } = list;
  return !elementType || (kind === "string" ? isPrimitiveType(elementType) : elementType.kind === kind)
    ? list
    : undefined;
}

/**
 * Returns a function that emits the element of a site as a value of `kind` or null. If `mayConvert` is set, the
 * producer must be ordered, because an error reports the index of the element.
 */
export function createElementConverter(
  node: Call,
  context: Context,
  kind: ElementKind,
  mayConvert: boolean,
): (site: Site) => b.JsExpression {
  const { unit } = context;
  const emitIndex = mayConvert ? createIndexEmitter(context) : undefined;
  return (site) => {
    const index = emitIndex?.(site);
    const element = site.context.storeInTemporary(lowerElementValue(site));
    if (!index || element.staticType.kind === kind) return element.expression;
    const conversion = context.callRuntime(
      convertListElement,
      unit.importRuntime(CONVERSIONS[kind][0]),
      emitBoxingDescriptor(unit, { kind }),
      b.literal(0),
      boxOperand(unit, element).expression,
      index,
    );
    const hasKind = b.hasTypeof(element.expression, kind === "bool" ? "boolean" : kind);
    return site.context.emitFallibleCall(kind, conversion, getFusedCallSite(node, context), [
      hasKind,
      element.expression,
    ]);
  };
}
