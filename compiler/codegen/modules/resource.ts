import { RESOURCE_POSTCONDITION_FAILED, RESOURCE_PRECONDITION_FAILED } from "../../../runtime/errors/catalogue.js";
import {
  addDataSource,
  addResource,
  checkCondition,
  createResourceValue,
  createTerraformDataValue,
  planInstance,
} from "../../../runtime/module/index.js";
import type { Value } from "../../../runtime/values/model.js";
import { getAttributeReads } from "../../config/attribute-reads.js";
import { findInvalidBlocks } from "../../config/dynamic-references.js";
import type { GraphNode } from "../../config/index.js";
import { createResourceInfo } from "../../config/resource-info.js";
import { isTerraformData } from "../../config/terraform-data.js";
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import { emitDiagnosticKind } from "../../js/diagnostic-kind.js";
import { inferArgumentsType, inferInstanceType } from "../../types/resource-types.js";
import {
  createAnyType,
  createObjectType,
  MARKED,
  NEEDS_HOST_CONVERSION,
  STRING,
  UNKNOWN,
  type StaticType,
} from "../../types/static-type.js";
import { getBodyCost, lowerBody } from "../bodies/body.js";
import { emitLiteral } from "../core/operand.js";
import { emitDescriptor, pruneDescriptor } from "./descriptors.js";
import { emitInstances } from "./expansion.js";
import { lowerCheckRules, storeNodeValue, type NodeContext } from "./node-context.js";
import { emitRuleProperties } from "./providers.js";

/** Returns the static type of a `terraform_data` instance. */
function inferTerraformDataType(body: StaticType & { kind: "object" }): StaticType {
  const { input, triggers_replace, store } = body.attributes;
  const argumentsType = (staticType?: StaticType): StaticType =>
    createAnyType((staticType?.valueFlags ?? 0) | NEEDS_HOST_CONVERSION);
  return createObjectType({
    id: createAnyType(UNKNOWN, [STRING]),
    input: argumentsType(input),
    output: createAnyType(UNKNOWN),
    triggers_replace: argumentsType(triggers_replace),
    ...(store && { store: createAnyType(store.valueFlags | UNKNOWN | MARKED) }),
  });
}

/** Lowers a resource of any mode. Returns the static type of its arguments, or undefined if it has no instances. */
export function lowerResource(
  nodeContext: NodeContext,
  node: GraphNode & { kind: "resource" },
): StaticType | undefined {
  const resource = node.declaration;
  const { symbols, moduleInstance } = nodeContext;
  const { unit } = nodeContext.context;
  const { mode, address, body, preconditions, postconditions } = resource;
  const invalidBlocks = findInvalidBlocks(resource, symbols.config);
  const isBuiltIn = isTerraformData(resource);
  const isRead = nodeContext.isRead || postconditions.length > 0;
  const { names: readNames, isWhole } = getAttributeReads(resource, symbols.config.module);
  const { schema: wholeSchema, nesting = {} } = createResourceInfo(resource);
  const schema = wholeSchema && (isWhole ? wholeSchema : pruneDescriptor(wholeSchema, [body], readNames));
  const ruleProperties = emitRuleProperties(nodeContext, node);
  const emitResourceInfo = (): b.JsExpression => {
    const properties: [string, b.JsExpression][] = [["local", b.literal(address)]];
    if (schema) properties.push(["schema", emitDescriptor(unit, schema, `${resource.type}_${resource.name}`)]);
    if (isRead && Object.keys(nesting).length > 0) properties.push(["nesting", emitLiteral(unit, nesting as Value)]);
    return b.object([...properties, ...ruleProperties]);
  };

  let argumentsType: StaticType | undefined;
  const getInstanceCost = (): number => getBodyCost(body, nodeContext.context);
  const instances = emitInstances(nodeContext, resource.expansion, getInstanceCost, ({ context, key }) => {
    const info = unit.defineTopLevel({}, toCamelCase(`${resource.type}_${resource.name}_info`), emitResourceInfo);
    lowerCheckRules(
      preconditions,
      context,
      checkCondition,
      emitDiagnosticKind(context.unit, RESOURCE_PRECONDITION_FAILED),
    );
    // A provider converts each argument, so an argument's exact type is observable only in `terraform_data`.
    const options = {
      demand: isBuiltIn ? "exactType" : "valueOnly",
      acceptsEphemeral: mode === "ephemeral",
      invalidBlocks,
    } as const;
    const lowered = lowerBody(body, context, options);
    argumentsType = schema ? inferArgumentsType(schema, lowered.staticType) : lowered.staticType;
    const values = context.declare(
      toCamelCase(`${resource.name}_arguments`),
      schema ? context.callRuntime(planInstance, moduleInstance, info, key, lowered.expression) : lowered.expression,
    );
    const args = [moduleInstance, info, key, values];
    if (mode !== "ephemeral") {
      const record = context.callRuntime(mode === "data" ? addDataSource : addResource, ...args);
      if (isRead && (mode === "data" || ruleProperties.length > 0)) args.push(record);
      else context.emit(b.expressionStatement(record));
    }
    if (!isRead) return undefined;

    const expression = context.declare(
      "self",
      context.callRuntime(isBuiltIn ? createTerraformDataValue : createResourceValue, ...args),
    );
    const valueFlags = lowered.staticType.valueFlags | UNKNOWN | (mode === "ephemeral" ? MARKED : 0);
    const staticType = isBuiltIn
      ? inferTerraformDataType(argumentsType as never)
      : schema && mode !== "ephemeral"
        ? inferInstanceType(schema, valueFlags, readNames)
        : createAnyType(valueFlags, undefined, false);
    const self = { expression, staticType };
    const postconditionKind = emitDiagnosticKind(context.unit, RESOURCE_POSTCONDITION_FAILED);
    lowerCheckRules(postconditions, context.bind("self", self), checkCondition, postconditionKind);
    return nodeContext.isRead ? self : undefined;
  });
  if (instances) storeNodeValue(nodeContext, resource, instances);
  return argumentsType;
}
