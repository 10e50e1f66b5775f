// Lowers `templatefile` and `templatestring`. A constant template becomes a function at compile time; any other is
// selected from the included files, or rendered on the evaluator.
import { EvaluationFailure } from "../../../../runtime/errors/failure.js";
import type { HclFunction } from "../../../../runtime/functions/core/define.js";
import { createFileFinder } from "../../../../runtime/functions/file/index.js";
import {
  bindTemplatefile,
  bindTemplatestring,
  checkTemplateVariables,
  templatefile,
  templatestring,
} from "../../../../runtime/functions/file/template.js";
import { createDynamicTemplatestring } from "../../../evaluate/dynamic-templatestring.js";
import {
  bindTemplatefileCall,
  createIndirectTemplateFailure,
  tryParseTemplate,
  type ParsedTemplate,
} from "../../../evaluate/template-functions.js";
import * as b from "../../../js/builders.js";
import type { CompilationUnit } from "../../../js/unit.js";
import type { Call } from "../../../syntax/ast.js";
import { isBareTraversal } from "../../../syntax/traversal.js";
import {
  combineValueFlags,
  createAnyType,
  LOW_PRECISION,
  LOW_PRECISION_FRACTION,
  MARKED,
  NEEDS_HOST_CONVERSION,
  STRING,
  UNKNOWN,
  UNKNOWN_OR_MARKED,
  type StaticType,
} from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import { recordSourceLength } from "../../core/entry-point.js";
import type { ExternalResources } from "../../core/external-resources.js";
import { getStaticValue } from "../../core/large-constant.js";
import type { Operand } from "../../core/operand.js";
import { getCallSite, lowerArguments } from "../../expressions/calls/call.js";
import {
  emitFailure,
  evaluateCallAtCompileTime,
  importInProcess,
  lowerThrowingCall,
} from "../../expressions/calls/throwing-call.js";
import { callsWithFoldedReference } from "./folded-references.js";
import {
  defineGenericTemplate,
  defineTemplateFunction,
  type TemplateEnvironment,
  type TemplateFunction,
} from "./render.js";

/** Bounds code size: a template is specialized for at most this many combinations of variable types. */
const MAX_SPECIALIZATION_COUNT = 4;

/** A `templatefile` or `templatestring` function, and the static result types of the templates that it can render. */
interface Renderer {
  readonly expression: b.JsExpression;
  readonly results: readonly StaticType[];
}

interface TemplateCall {
  readonly node: Call;
  readonly context: Context;
  readonly definition: HclFunction;
  readonly operands: readonly Operand[];
  readonly environment: TemplateEnvironment;
  /** What the variables of the template may contain. Marks are removed before rendering. */
  readonly valueFlags: number;
}

const memoizedResults = new WeakMap<object, Map<string, unknown>>();

/** Memoizes `create` by `owner` and `key`. It receives the number of entries that `owner` already has. */
function getOrCreate<Result>(owner: object, key: string, create: (entryCount: number) => Result): Result {
  const results = memoizedResults.getOrInsert(owner, new Map());
  return results.getOrInsertComputed(key, () => create(results.size)) as Result;
}

function createTemplateCall(
  node: Call,
  context: Context,
  definition: HclFunction,
  externalResources: ExternalResources,
): TemplateCall {
  const operands = lowerArguments(node, context, definition);
  const isPlan = context.environment.isPlan ?? false;
  const enclosingTemplateFunction = definition.signature.name as ExternalResources["enclosingTemplateFunction"];
  const valueFlags =
    NEEDS_HOST_CONVERSION |
    (combineValueFlags(operands.map(({ staticType }) => staticType)) &
      (UNKNOWN | LOW_PRECISION | LOW_PRECISION_FRACTION));
  return {
    node,
    context,
    definition,
    operands,
    environment: { externalResources: { ...externalResources, enclosingTemplateFunction }, isPlan },
    valueFlags,
  };
}

/** Returns the static result type of a template that is unknown at compile time. */
const getDynamicResultType = ({ environment }: TemplateCall): StaticType =>
  createAnyType(
    NEEDS_HOST_CONVERSION | LOW_PRECISION | LOW_PRECISION_FRACTION | MARKED | (environment.isPlan ? UNKNOWN : 0),
  );

function lowerRendererCall({ node, context, definition, operands }: TemplateCall, renderer: Renderer): Operand {
  const { expression } = lowerThrowingCall(node, context, { definition, expression: renderer.expression }, operands);
  const { results } = renderer;
  const isString = definition === templatestring || results.every(({ kind }) => kind === "string");
  const valueFlags = combineValueFlags([...operands.map(({ staticType }) => staticType), ...results]);
  if (isString && !(valueFlags & UNKNOWN_OR_MARKED)) return { expression, staticType: STRING };
  return {
    expression,
    staticType: createAnyType(valueFlags | NEEDS_HOST_CONVERSION, isString ? [STRING] : undefined, false),
  };
}

/** A template selected at run time may divide the counts that it receives, which reveals their precision. */
function lowerDynamicCall(call: TemplateCall, renderer: Renderer): Operand {
  if (call.valueFlags & LOW_PRECISION) call.context.unit.observesCountPrecision = true;
  return lowerRendererCall(call, renderer);
}

/** If the variables are an object of a static type, calls a version of `template` that is specialized for that type. */
function lowerSpecializedCall(call: TemplateCall, template: ParsedTemplate): Operand | undefined {
  const { node, context, definition, operands, environment } = call;
  const { expression, staticType } = operands[1];
  if (staticType.kind !== "object" || staticType.nullable || staticType.valueFlags & MARKED) return undefined;
  if (checkTemplateVariables(template.variableNames, staticType.attributes)) return undefined;
  const { throws } = context.handler;
  const key = JSON.stringify([throws, template.variableNames.map((name) => staticType.attributes[name])]);
  const specialization = getOrCreate(template, key, (entryCount): TemplateFunction | undefined =>
    entryCount < MAX_SPECIALIZATION_COUNT
      ? defineTemplateFunction(context.unit, template, environment, {
          getVariableType: (name) => staticType.attributes[name],
          throws,
        })
      : undefined,
  );
  if (!specialization) return undefined;
  const renderCall = b.withLocation(
    node,
    b.call(specialization.expression, expression, ...(throws ? [context.unit.referenceLocation({ span: node })] : [])),
  );
  const errorLocation = { span: node, callee: { definition, expression: context.unit.importRuntime(definition) } };
  const result =
    specialization.canFail && !throws
      ? context.emitFallibleCall("rendered", renderCall, errorLocation)
      : context.declare("rendered", renderCall);
  return { expression: result, staticType: specialization.staticType };
}

/** Lowers a call whose template is constant. `load` reads and parses it. */
function lowerConstantTemplate(call: TemplateCall, load: () => ParsedTemplate | EvaluationFailure): Operand {
  const { node, context, definition, environment, valueFlags } = call;
  const { unit } = context;
  return evaluateCallAtCompileTime(context, node, load, undefined, (template) => {
    const bindTemplate = (templateExpression: b.JsExpression): b.JsExpression =>
      unit.defineTopLevel(templateExpression, `${definition.signature.name}Constant`, () =>
        unit.callRuntime(
          definition === templatefile ? bindTemplatefile : bindTemplatestring,
          b.arrow([], templateExpression),
        ),
      );
    if (template instanceof EvaluationFailure) {
      // With unknown variables the result is unknown, and the failure is not reported.
      if (valueFlags & UNKNOWN)
        return lowerRendererCall(call, { expression: bindTemplate(emitFailure(unit, template)), results: [] });
      return context.emitStaticFailure(template, {
        ...getCallSite(node),
        callee: { definition, expression: b.undefinedLiteral },
      });
    }
    const defineGenericRenderer = (): Renderer => {
      const { expression, staticType } = defineGenericTemplate(unit, template, environment, valueFlags);
      return { expression: bindTemplate(expression), results: [staticType] };
    };
    return (
      lowerSpecializedCall(call, template) ??
      lowerRendererCall(call, getOrCreate(template, `${valueFlags}`, defineGenericRenderer))
    );
  });
}

function getConstantSource({ node, operands }: TemplateCall): string | undefined {
  const text = operands.length === 2 && !node.expandsLast ? getStaticValue(operands[0]) : undefined;
  return typeof text === "string" ? text : undefined;
}

function defineIncludedRenderer(
  call: TemplateCall,
  parse: (path: string) => ParsedTemplate | EvaluationFailure,
): Renderer {
  const { context, environment } = call;
  const { unit } = context;
  environment.externalResources.files!.embedding.dynamicReads.add(call.node);
  const valueFlags = NEEDS_HOST_CONVERSION | (environment.isPlan ? UNKNOWN : call.valueFlags & UNKNOWN);
  return getOrCreate(unit, `included ${valueFlags}`, () => {
    const results: StaticType[] = [];
    const included = { ...environment, externalResources: { ...environment.externalResources, isIncluded: true } };
    const finder = environment.externalResources.files!.embedding.emitFinder(unit, (path) => {
      const template = parse(path);
      if (template instanceof EvaluationFailure) return template;
      const { expression, staticType } = defineGenericTemplate(unit, template, included, valueFlags);
      results.push(staticType);
      return expression;
    });
    return {
      expression: unit.defineTopLevel(finder, "templatefileEmbedded", () => unit.callRuntime(bindTemplatefile, finder)),
      results,
    };
  });
}

export function lowerTemplatefile(node: Call, context: Context, externalResources: ExternalResources): Operand {
  const call = createTemplateCall(node, context, templatefile, externalResources);
  const { unit } = context;
  if (!externalResources.files)
    return lowerRendererCall(call, { expression: unit.importRuntime(templatefile), results: [] });
  const { fileReader, foldFileReads } = externalResources.files;
  const parse = (path: string): ParsedTemplate | EvaluationFailure => {
    const text = fileReader.readAs("file", path);
    if (typeof text === "string") externalResources.onFileRead?.(node, path, text);
    return text instanceof EvaluationFailure
      ? text
      : getOrCreate(unit, `file ${path}`, () => tryParseTemplate(path, text, unit.limits));
  };
  const constantPath = getConstantSource(call);
  if (constantPath !== undefined) {
    const parseAndFold = (path: string): ParsedTemplate | EvaluationFailure => {
      const template = parse(path);
      if (!(template instanceof EvaluationFailure))
        recordSourceLength(
          unit,
          path,
          foldFileReads(unit.builtIns, template.node, call.environment.externalResources, unit.limits),
        );
      return template;
    };
    return lowerConstantTemplate(call, () =>
      createFileFinder(fileReader.restrictTo(node.file.filename), parseAndFold)(constantPath),
    );
  }
  if (!externalResources.inProcess) return lowerDynamicCall(call, defineIncludedRenderer(call, parse));

  const { builtIns, limits } = unit;
  const { hostFunctions, onFileRead } = externalResources;
  const resources = { builtIns, limits, hostFunctions, fileReader, onFileRead, isPlan: call.environment.isPlan };
  const expression = importInProcess(unit, bindTemplatefileCall(node, templatefile, resources));
  return lowerDynamicCall(call, { expression, results: [getDynamicResultType(call)] });
}

function defineDynamicTemplatestring(
  unit: CompilationUnit,
  { environment: { externalResources, isPlan } }: TemplateCall,
): b.JsExpression {
  const runtimeExport = { module: "hcl2js/runtime/templatestring", name: "createDynamicTemplatestring" };
  const factory = unit.importRuntime(createDynamicTemplatestring, {
    ...runtimeExport,
    value: createDynamicTemplatestring.bind(undefined, unit.builtIns),
  });
  return unit.defineTopLevel(`templatestring ${isPlan}`, "templatestringDynamic", () => {
    const hosts = [...externalResources.hostFunctions.values()]
      .filter(({ missingProperty }) => !missingProperty)
      .map((host) => host.emitReference(unit));
    return b.call(factory, b.literal(isPlan), b.array(hosts));
  });
}

export function lowerTemplatestring(node: Call, context: Context, externalResources: ExternalResources): Operand {
  const { unit } = context;
  const [first] = node.arguments;
  if (first && !isBareTraversal(first) && !callsWithFoldedReference.has(node)) {
    const errorLocation = {
      ...getCallSite(node),
      callee: { definition: templatestring, expression: b.undefinedLiteral },
    };
    return context.emitStaticFailure(createIndirectTemplateFailure(), errorLocation);
  }
  const call = createTemplateCall(node, context, templatestring, externalResources);
  const text = getConstantSource(call);
  if (text === undefined)
    return lowerDynamicCall(call, {
      expression: defineDynamicTemplatestring(unit, call),
      results: [getDynamicResultType(call)],
    });
  const { line, column } = node.file.getPosition(node.start);
  const filename = `${node.file.filename} (template at ${line}.${column})`;
  return lowerConstantTemplate(call, () =>
    getOrCreate(unit, `text ${text}`, () => tryParseTemplate(filename, text, unit.limits, 0)),
  );
}
