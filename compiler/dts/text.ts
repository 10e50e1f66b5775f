// Formats the `.d.ts` syntax that contains user text, escaped so that it cannot become code.
import { isReserved } from "../js/names.js";

const IDENTIFIER = /^[A-Za-z_]\w*$/;
const LINE_BREAK = /\r\n?|[\n\u0085\u2028\u2029]/;
const MAX_INLINE_LENGTH = 80;

export function formatStringLiteral(text: string): string {
  return JSON.stringify(text).replace(
    /[\u0085\u2028\u2029]/g,
    (end) => `\\u${end.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export const formatPropertyName = (name: string): string => (IDENTIFIER.test(name) ? name : formatStringLiteral(name));

export const isBindable = (name: string): boolean => IDENTIFIER.test(name) && !isReserved(name);

export interface Documented {
  readonly description?: string;
  readonly deprecated?: string;
}

/** Returns a doc comment and a newline, or "". `@` is escaped, since it could start a tag or a directive. */
export function formatDocComment({ description = "", deprecated }: Documented): string {
  const escape = (text: string): string =>
    text
      .trim()
      .replaceAll("*/", "*\\/")
      .replace(/(?<!\w)@/g, "\\@");
  const paragraphs = [escape(description), deprecated === undefined ? "" : `@deprecated ${escape(deprecated)}`];
  const lines = paragraphs.filter(Boolean).flatMap((paragraph) => paragraph.split(LINE_BREAK));
  if (lines.length < 2) return lines.length === 0 ? "" : `/** ${lines[0]} */\n`;
  return `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */\n`;
}

export interface Member extends Documented {
  readonly name: string;
  readonly type: string;
  readonly isOptional?: boolean;
  readonly isReadonly?: boolean;
}

export function formatMember(member: Member): string {
  const { name, type, isOptional, isReadonly } = member;
  const undefinedSuffix = isOptional && type !== "unknown" ? " | undefined" : "";
  return `${formatDocComment(member)}${isReadonly ? "readonly " : ""}${formatPropertyName(name)}${isOptional ? "?" : ""}: ${type}${undefinedSuffix}`;
}

/** Formats `members` as an object type, on one line if it is short. */
export function formatObjectType(members: readonly string[]): string {
  const inline = members.join("; ");
  if (inline.length <= MAX_INLINE_LENGTH && !inline.includes("\n")) return `{ ${inline} }`;
  return `{\n${members.map((member) => `  ${member.replaceAll("\n", "\n  ")};\n`).join("")}}`;
}

/** Formats the type of an input object. With no `members`, it accepts any object. */
export const formatInputObjectType = (members: readonly Member[]): string =>
  members.length > 0 ? formatObjectType(members.map(formatMember)) : "object";
