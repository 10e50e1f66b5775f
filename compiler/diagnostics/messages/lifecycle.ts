// Errors in provisioners and action triggers.
import type { HclError } from "../../../runtime/support/error.js";
import { createErrorAt, type Span } from "../source-file.js";
import { createKind } from "./kind.js";

export function createInvalidKeywordError(span: Span, argumentName: string, keywords: readonly string[]): HclError {
  const detail = `The ${argumentName} argument must be ${keywords.join(" or ")}.`;
  return createErrorAt(span, createKind(`Invalid "${argumentName}" keyword`), detail);
}

export function createDestroyReferenceError(span: Span): HclError {
  return createErrorAt(
    span,
    createKind("Invalid reference from destroy provisioner"),
    "A provisioner with when = destroy, and its connection, can refer only to self, count.index, each.key, path and terraform.",
  );
}

export function createEmptyTriggerListError(span: Span, argumentName: string): HclError {
  const detail = `The ${argumentName} argument of an action_trigger block must have at least one element.`;
  return createErrorAt(span, createKind(`No ${argumentName} specified`), detail);
}

export function createInvalidEventError(span: Span, event: string, events: readonly string[]): HclError {
  const kind = { code: "invalid-event-value", summary: `Invalid "event" value ${event}` };
  return createErrorAt(span, kind, `An event must be one of ${events.join(", ")}.`);
}

export function createDuplicateEventError(span: Span, event: string): HclError {
  const kind = { code: "duplicate-event", summary: `Duplicate "${event}" event` };
  return createErrorAt(span, kind, `The events argument lists ${event} more than once.`);
}

export function createInvalidActionError(span: Span): HclError {
  const detail = "An element of actions must have the form action.TYPE.NAME, with an optional instance key.";
  return createErrorAt(span, createKind("Invalid action argument inside action_triggers"), detail);
}

export function createUndeclaredActionError(span: Span, address: string): HclError {
  const kind = createKind("action_trigger actions references non-existent action");
  return createErrorAt(span, kind, `This module does not declare ${address}.`);
}
