// Terraform's representation of unevaluated expressions and bodies: constant values and references.
import { VARIABLES_NOT_ALLOWED } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { getOwnProperty, mapRecord, setOwnProperty } from "../../runtime/support/records.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import type { Value } from "../../runtime/values/model.js";
import type { ModuleConfigNode, NestedBlock, ResourceBody } from "../config/index.js";
import { evaluateExpression, type EvaluationEnvironment } from "../evaluate/index.js";
import type { Argument, Expression } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import { redactConstant } from "./redact.js";
import { formatReferencePrefixes, listBodyExpressions } from "./references.js";
import type { SecretAnalysis } from "./secrets.js";
import { encodeValue, omitEmptyFields, type JsonObject, type Reveal } from "./values.js";

const NO_NAMES: EvaluationEnvironment = {
  resolve: () => ({ value: new EvaluationFailure(VARIABLES_NOT_ALLOWED, ""), consumedStepCount: 0 }),
};

const listReferences = (expression: Expression): string[] =>
  findReferences(expression).flatMap(formatReferencePrefixes);

/** Encodes the expressions of one module. */
export class ExpressionEncoder {
  constructor(
    private readonly config: ModuleConfigNode,
    private readonly secrets: SecretAnalysis,
    private readonly reveal: Reveal,
  ) {}

  /** Returns the value of `expression` with its secrets marked, or undefined if it needs a name or a function. */
  #evaluateConstant(expression: Expression, name: string): Value | undefined {
    const { value, diagnostics } = evaluateExpression(expression, NO_NAMES);
    if (diagnostics.length > 0) return undefined;
    return redactConstant(name, value, this.secrets.getMarks(this.config, expression));
  }

  #encodeFields(constant: Value | undefined, references: string[]): JsonObject {
    const value = constant === undefined ? undefined : encodeValue(this.reveal(constant));
    return { ...(value !== undefined && { constant_value: value }), ...omitEmptyFields({ references }) };
  }

  /** `name` is what the value is assigned to. */
  encodeExpression(expression: Expression, name = ""): JsonObject {
    return this.#encodeFields(this.#evaluateConstant(expression, name), listReferences(expression));
  }

  encodeArguments(bodyArguments: Iterable<Argument>): JsonObject {
    return Object.fromEntries(
      Array.from(bodyArguments, ({ name, value }) => [name, this.encodeExpression(value, name)]),
    );
  }

  /** Returns the objects that `blocks` stand for, with null for each unset attribute, if they are constant. */
  #evaluateBlocks(blocks: readonly NestedBlock[]): Value | undefined {
    const objects = blocks.map(({ body, dynamic }) => {
      const attributes = body.schema?.attributes ?? {};
      const object = mapRecord(attributes, (): Value | undefined => null);
      for (const { name, value } of body.arguments) {
        const constant = this.#evaluateConstant(value, name);
        const type = getOwnProperty(attributes, name)?.type;
        const converted = type && constant !== undefined ? convert(constant, type) : constant;
        setOwnProperty(object, name, converted instanceof ConversionFailure ? constant : converted);
      }
      for (const [type, nested] of Map.groupBy(body.blocks, (block) => block.type))
        setOwnProperty(object, type, this.#evaluateBlocks(nested));
      return dynamic || Object.values(object).includes(undefined) ? undefined : (object as Value);
    });
    return objects.includes(undefined) ? undefined : (objects as Value[]);
  }

  #encodeBlocks({ schema }: ResourceBody, type: string, blocks: readonly NestedBlock[]): Value {
    // Blocks that set an attribute are a single expression.
    if (schema && getOwnProperty(schema.attributes, type)) {
      const references = blocks.flatMap(({ body }) => listBodyExpressions(body)).flatMap(listReferences);
      return this.#encodeFields(this.#evaluateBlocks(blocks), references);
    }
    const nesting = schema && getOwnProperty(schema.blocks, type)?.nesting;
    const bodies = blocks.map(({ body }) => this.encodeBody(body));
    return nesting === "single" || nesting === "group" ? bodies[0] : bodies;
  }

  /** As in Terraform, dynamic blocks are omitted. */
  encodeBody(body: ResourceBody): JsonObject {
    const fields = this.encodeArguments(body.arguments);
    const staticBlocks = body.blocks.filter(({ dynamic }) => !dynamic);
    for (const [type, blocks] of Map.groupBy(staticBlocks, (block) => block.type))
      setOwnProperty(fields, type, this.#encodeBlocks(body, type, blocks));
    return fields;
  }
}
