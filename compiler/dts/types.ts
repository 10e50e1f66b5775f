import { getOwnProperty } from "../../runtime/support/records.js";
import type { Type } from "../../runtime/values/model.js";
import {
  getChildTypes,
  getOwnFlags,
  isMappingType,
  isSequenceType,
  MARKED,
  UNKNOWN,
  UNKNOWN_OR_MARKED,
  withoutNull,
  type StaticType,
} from "../types/static-type.js";
import { getChildType } from "../types/unions.js";
import { formatInputObjectType, formatMember, formatObjectType } from "./text.js";

const ALIASES = {
  Items: "type Items<T> = readonly T[] | ReadonlySet<T>;",
  Entries: "type Entries<T> = { readonly [key: string]: T | undefined } | ReadonlyMap<string, T>;",
};
/** Trusted input is not converted from a `Set` or a `Map`, and has no undefined entry. */
const TRUSTED_ALIASES: typeof ALIASES = {
  Items: "type Items<T> = readonly T[];",
  Entries: "type Entries<T> = { readonly [key: string]: T };",
};
export const IMPORTED_TYPE_NAMES = [
  "JsonSchema",
  "VariableDescription",
  "HclError",
  "ModuleContext",
  "SensitiveValue",
  "UnknownValue",
] as const;

/** A longer tuple whose elements have one type is printed as an array. */
const MAX_UNIFORM_TUPLE_LENGTH = 16;
/** A bit of `possibleFlags`, distinct from every value flag: a nullable attribute is also optional. */
const NULL_IS_ABSENT = 1 << 16;
const EMPTY_OBJECT = "Record<string, never>";

const formatUnion = (options: readonly string[]): string => options.join(" | ") || "never";

/** Prints the TypeScript types of one `.d.ts`, and records the aliases and imports that they use. */
export class TypePrinter {
  readonly #usedNames = new Set<string>();

  constructor(private readonly isInputTrusted = false) {}

  importType(name: keyof typeof ALIASES | (typeof IMPORTED_TYPE_NAMES)[number]): string {
    this.#usedNames.add(name);
    return name;
  }

  /**
   * Prints the input accepted for `type`. `staticType` is that of the decoded value, and says where null is declared.
   */
  printInput(type: Type, staticType: StaticType): string {
    if (type.kind === "any") return "unknown";
    return `${this.#printNonNullInput(type, staticType)}${staticType.nullable === true ? " | null" : ""}`;
  }

  #printNonNullInput(type: Type, staticType: StaticType): string {
    if (type.kind === "tuple")
      return `readonly [${type.elements.map((childType, index) => this.printInput(childType, getChildType(staticType, index))).join(", ")}]`;
    if (type.kind === "object") {
      const members = Object.entries(type.attributes).map(([name, childType]) => {
        const isOptional = getOwnProperty(type.optional ?? {}, name) !== undefined;
        return { name, type: this.printInput(childType, getChildType(staticType, name)), isOptional, isReadonly: true };
      });
      return formatInputObjectType(members);
    }
    if ("element" in type)
      return `${this.importType(type.kind === "map" ? "Entries" : "Items")}<${this.printInput(type.element, getChildType(staticType))}>`;
    return type.kind === "number" ? "number | bigint" : type.kind === "bool" ? "boolean" : "string";
  }

  /** Prints a result type. `possibleFlags` says whether the value can be unknown or marked in this position. */
  printResult(staticType: StaticType, possibleFlags = UNKNOWN_OR_MARKED): string {
    return formatUnion(this.#printUnionMembers(staticType, possibleFlags));
  }

  printUnmarked(staticType: StaticType): string {
    return this.printResult(staticType, UNKNOWN);
  }

  /** Prints a resource's arguments. Null arguments are omitted, in nested blocks too, which are typed as objects. */
  printArguments(staticType: StaticType): string {
    if (staticType.kind !== "object") return "Record<string, unknown>";
    const members = Object.entries(staticType.attributes).map(([name, childType]) => {
      const type = this.printResult(withoutNull(childType), UNKNOWN_OR_MARKED | NULL_IS_ABSENT);
      return formatMember({ name, type, isOptional: childType.nullable === true });
    });
    return members.length > 0 ? formatObjectType(members) : EMPTY_OBJECT;
  }

  /** Prints the result type of a value that is always marked. */
  printSensitive(staticType: StaticType): string {
    return `${this.importType("SensitiveValue")}<${this.printUnmarked(staticType)}>`;
  }

  #printUnionMembers(staticType: StaticType, outerFlags: number): string[] {
    if (staticType.kind === "input") return this.#printUnionMembers(staticType.decodedType, outerFlags);
    const possibleFlags = outerFlags & (staticType.valueFlags | NULL_IS_ABSENT);
    if (staticType.kind === "any" && staticType.isDefinitelyMarked && possibleFlags & MARKED)
      return [this.printSensitive(staticType)];
    const unionMembers = staticType.kind === "any" ? staticType.unionMembers : [staticType];
    if (!unionMembers || unionMembers.some(({ kind }) => kind === "any")) return ["unknown"];
    // An empty tuple or object is subsumed by a collection type in the same union.
    const isSubsumed = (option: StaticType): boolean =>
      getChildTypes(option).length === 0 &&
      [isSequenceType, isMappingType].some(
        (is) => is(option) && unionMembers.some((other) => is(other) && "element" in other),
      );
    const options = new Set(
      unionMembers.flatMap((option) => (isSubsumed(option) ? [] : this.#printNonNull(option, possibleFlags))),
    );
    if (staticType.nullable === true) options.add("null");
    if (possibleFlags & getOwnFlags(staticType) & UNKNOWN) options.add(this.importType("UnknownValue"));
    if (possibleFlags & getOwnFlags(staticType) & MARKED) options.add(this.printSensitive(staticType));
    return [...options];
  }

  #printNonNull(staticType: StaticType, possibleFlags: number): string[] {
    const formatArray = (options: string[]): string =>
      options.length > 1 ? `(${formatUnion(options)})[]` : `${formatUnion(options)}[]`;
    if (staticType.kind === "tuple") {
      const elements = staticType.elements.map((element) => this.#printUnionMembers(element, possibleFlags));
      const texts = elements.map(formatUnion);
      const isUniform = texts.length > MAX_UNIFORM_TUPLE_LENGTH && texts.every((text) => text === texts[0]);
      return [isUniform ? formatArray(elements[0]) : `[${texts.join(", ")}]`];
    }
    if (staticType.kind === "object") {
      const members = Object.entries(staticType.attributes).map(([name, childType]) =>
        formatMember({
          name,
          type: this.printResult(childType, possibleFlags),
          isOptional: childType.nullable === true && !!(possibleFlags & NULL_IS_ABSENT),
        }),
      );
      return [members.length > 0 ? formatObjectType(members) : EMPTY_OBJECT];
    }
    if ("element" in staticType) {
      const options = this.#printUnionMembers(staticType.element, possibleFlags);
      return [isSequenceType(staticType) ? formatArray(options) : `Record<string, ${formatUnion(options)}>`];
    }
    if (staticType.kind === "number" && staticType.isHuge) return ["number", "bigint"];
    return [staticType.kind === "bool" ? "boolean" : staticType.kind];
  }

  /** Prints the complete file. `export {}` keeps the aliases private. */
  printFile(statements: readonly string[]): string {
    const imported = IMPORTED_TYPE_NAMES.filter((name) => this.#usedNames.has(name));
    const imports = imported.length > 0 ? [`import type { ${imported.join(", ")} } from "hcl2js/runtime";`] : [];
    const aliases = Object.entries(this.isInputTrusted ? TRUSTED_ALIASES : ALIASES).flatMap(([name, text]) =>
      this.#usedNames.has(name) ? [text] : [],
    );
    return `${[...imports, ...statements, [...aliases, "export {};"].join("\n")].join("\n\n")}\n`;
  }
}
