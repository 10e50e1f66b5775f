// Lowers the functions that read the file system, except `templatefile`.
import { EvaluationFailure } from "../../../../runtime/errors/failure.js";
import type { HclFunction } from "../../../../runtime/functions/core/define.js";
import { invokeExpanded, invokeFunction } from "../../../../runtime/functions/core/invoke.js";
import { isPrivateName } from "../../../../runtime/functions/file/embedded.js";
import {
  bindAbspath,
  bindFileexists,
  bindFileFunction,
  bindFileset,
  bindPathexpand,
  fileexists,
  fileset,
  pathexpand,
} from "../../../../runtime/functions/file/index.js";
import { stringType } from "../../../../runtime/values/types.js";
import { bindToFileSystem } from "../../../evaluate/file-functions.js";
import { isReaderName } from "../../../files/rooted-reader.js";
import * as b from "../../../js/builders.js";
import type { CompilationUnit } from "../../../js/unit.js";
import type { Call } from "../../../syntax/ast.js";
import { createAnyType, STRING, UNKNOWN, UNKNOWN_OR_MARKED } from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import { recordSourceLength } from "../../core/entry-point.js";
import type { ExternalResources, FileResources } from "../../core/external-resources.js";
import { createConstant, isConstant, type Operand } from "../../core/operand.js";
import { getCallSite, lowerArguments } from "../../expressions/calls/call.js";
import {
  evaluateCallAtCompileTime,
  importInProcess,
  lowerThrowingCall,
} from "../../expressions/calls/throwing-call.js";

/** A longer string is emitted once, as a top-level constant that all calls share. */
const MAX_INLINE_LENGTH = 200;

/** Emits `definition`, bound to the included files. */
function emitEmbeddedFunction(
  unit: CompilationUnit,
  definition: HclFunction,
  files: FileResources | undefined,
): b.JsExpression {
  if (definition === pathexpand) return unit.callRuntime(bindPathexpand);
  const { fileReader, embedding } = files!;
  if (definition === fileexists) return unit.callRuntime(bindFileexists, embedding.emitFileReader(unit));
  if (definition === fileset) return unit.callRuntime(bindFileset, embedding.emitFileReader(unit, true));
  const { name } = definition.signature;
  if (!isReaderName(name)) return unit.callRuntime(bindAbspath, b.literal(fileReader.cwd));
  const finder = embedding.emitFinder(unit, (path) => fileReader.readAs(name, path));
  return unit.callRuntime(bindFileFunction, unit.importRuntime(definition), finder);
}

/**
 * Tests whether the call can be evaluated at compile time. Every included file is compiled as a template, so a call
 * inside one must not be able to embed a private file.
 */
function canReadAtCompileTime(operands: readonly Operand[], { isIncluded }: ExternalResources): boolean {
  const isPublic = ({ constant: path }: Operand): boolean =>
    typeof path === "string" && path.split(/[/\\]/).every((name) => /^\.\.?$/.test(name) || !isPrivateName(name));
  return operands.every(isIncluded ? isPublic : isConstant);
}

function lowerConstantCall(
  node: Call,
  context: Context,
  definition: HclFunction,
  operands: readonly Operand[],
): Operand {
  const { unit } = context;
  const values = operands.map((operand) => operand.constant!);
  const run = (): ReturnType<typeof invokeFunction> =>
    node.expandsLast
      ? invokeExpanded(definition, values.slice(0, -1), values.at(-1)!)
      : invokeFunction(definition, values);
  const staticType = definition.signature.returns === stringType ? STRING : undefined;
  return evaluateCallAtCompileTime(context, node, run, staticType, (result) => {
    if (result instanceof EvaluationFailure)
      return context.emitStaticFailure(result, {
        ...getCallSite(node),
        callee: { definition, expression: b.undefinedLiteral },
      });
    if (typeof result === "string") recordSourceLength(unit, result, result.length);
    const operand = createConstant(unit, result);
    const isLong = typeof result === "string" && result.length > MAX_INLINE_LENGTH;
    return isLong
      ? { ...operand, expression: unit.defineTopLevel(`contents ${result}`, "fileContents", () => operand.expression) }
      : operand;
  });
}

/**
 * A call with constant arguments becomes its result. Any other reads the included files at run time, or the real file
 * system if the program runs in this process.
 */
export function lowerFileCall(
  node: Call,
  context: Context,
  definition: HclFunction,
  externalResources: ExternalResources,
): Operand {
  const { unit, environment } = context;
  const operands = lowerArguments(node, context, definition);
  const { files, onFileRead } = externalResources;
  const bound = bindToFileSystem(
    node,
    definition,
    { fileReader: files?.fileReader, isPlan: environment.isPlan },
    onFileRead,
  );
  if (canReadAtCompileTime(operands, externalResources)) return lowerConstantCall(node, context, bound, operands);

  const { name } = definition.signature;
  if (definition === fileexists || definition === fileset || isReaderName(name))
    files?.embedding.dynamicReads.add(node);
  const expression =
    bound === definition
      ? unit.importRuntime(definition)
      : externalResources.inProcess
        ? importInProcess(unit, bound)
        : unit.defineTopLevel(`bound ${name}`, `${name}Embedded`, () => emitEmbeddedFunction(unit, definition, files));
  const result = lowerThrowingCall(node, context, { definition, expression }, operands);
  if (definition !== pathexpand || !environment.isPlan) return result;
  return {
    expression: result.expression,
    staticType: createAnyType((result.staticType.valueFlags & UNKNOWN_OR_MARKED) | UNKNOWN, [STRING], false),
  };
}
