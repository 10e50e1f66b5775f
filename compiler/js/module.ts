import type * as ES from "estree";
import type { SourceFile, Span } from "../diagnostics/source-file.js";
import type * as b from "./builders.js";
import { linkDefinitions, type LinkResult } from "./link.js";
import { SourceMapGenerator } from "./map-generator.js";
import { printStatement } from "./print.js";
import { redactFiles } from "./redact.js";
import { SourceMapper } from "./source-mapper.js";
import type { CompilationUnit, Definition } from "./unit.js";

/** A compilation unit and its exports by name. Each export is a definition in `unit`. */
export interface Program {
  readonly unit: CompilationUnit;
  readonly exports: ReadonlyMap<string, b.Identifier>;
  /** The files that the source map includes even if no code maps to them. */
  readonly files: readonly SourceFile[];
  /** Returns the source text that build output may contain. A file with no span in the result is retained in full. */
  readonly getRetainedSpans?: () => readonly Span[];
}

/** A version 3 source map. */
export interface SourceMap {
  version: number;
  file?: string;
  sources: string[];
  sourcesContent?: string[];
  names: string[];
  mappings: string;
}

const MAX_LINE_LENGTH = 120;
const formatExportName = (name: string): string => (/^[A-Za-z_]\w*$/.test(name) ? name : JSON.stringify(name));

function printImports(imports: LinkResult["imports"]): string[] {
  const modules = [...new Set(imports.map(({ module }) => module))].sort();
  return modules.map((module) => {
    const names = imports
      .filter((source) => source.module === module)
      .map(({ name, local }) => (name === local ? name : `${formatExportName(name)} as ${local}`))
      .sort();
    const line = `import { ${names.join(", ")} } from ${JSON.stringify(module)};`;
    if (line.length <= MAX_LINE_LENGTH) return line;
    const rows = `${names.join(", ")},`.match(/\S.{0,115},/g)!;
    return `import {\n${rows.map((row) => `  ${row}\n`).join("")}} from ${JSON.stringify(module)};`;
  });
}

function linkProgram({ unit, exports }: Program): LinkResult & { roots: Definition[] } {
  const roots = [...new Set(exports.values())].map((name) => unit.definitions.get(name)!);
  return { ...linkDefinitions(unit, roots), roots };
}

/** Prints `program` as an ES module: the exported functions first, and then their dependencies. */
export function emitModule(program: Program): { code: string; map: SourceMap } {
  const redactedFiles = redactFiles(program.getRetainedSpans?.() ?? []);
  program.unit.locations.redactedFiles = redactedFiles;
  const { imports, roots, definitions, locations } = linkProgram(program);
  const map = new SourceMapGenerator({ skipValidation: true });
  const files = new Set(program.files);
  const mapper = new SourceMapper((file, offset, line, column) => {
    files.add(file);
    map.addMapping({ source: file.filename, original: file.getCodeUnitPosition(offset), generated: { line, column } });
  });

  let code = "";
  let line = 1;
  const write = (text: string): void => {
    code += `${text}\n\n`;
    line += text.split("\n").length + 1;
  };
  const writeStatement = (node: ES.Node): void => write(printStatement(node, line, mapper));
  if (imports.length > 0) write(printImports(imports).join("\n"));

  const writeExports = (kind: Definition["type"]): void => {
    for (const [exported, name] of program.exports) {
      const declaration = program.unit.definitions.get(name)!;
      if (declaration.type !== kind) continue;
      if (exported === name.name)
        writeStatement({ type: "ExportNamedDeclaration", declaration, specifiers: [], attributes: [] });
      else if (exported === "default" && declaration.type === "FunctionDeclaration") {
        writeStatement({ type: "ExportDefaultDeclaration", declaration });
      } else {
        if (roots.includes(declaration)) writeStatement(declaration);
        write(`export { ${name.name} as ${formatExportName(exported)} };`);
      }
    }
  };
  writeExports("FunctionDeclaration");
  [...locations, ...definitions].forEach(writeStatement);
  // Constants are not hoisted, so they must follow their dependencies.
  writeExports("VariableDeclaration");

  const mapJson = map.toJSON();
  const sourceTexts = new Map(
    [...files].map((file) => [file.filename, (redactedFiles.get(file.filename) ?? file).text]),
  );
  const sources = [...new Set([...mapJson.sources, ...sourceTexts.keys()])];
  return {
    code: code.slice(0, -1),
    map: { ...mapJson, sources, sourcesContent: sources.map((name) => sourceTexts.get(name)!) },
  };
}

/** Instantiates `program` in this process, linked directly to the runtime, and returns its exports. */
export function instantiateProgram(program: Program): Record<string, unknown> {
  const { imports, roots, definitions, locations } = linkProgram(program);
  const body = [...locations, ...definitions, ...roots].map((statement) => printStatement(statement, 1));
  const names = [...program.exports.values()].map(({ name }) => name);
  const bindings = imports.map(({ local }) => local);
  // V8 can inline imports that are bound as constants, but not as parameters.
  const text = `"use strict";\nconst [${bindings.join(", ")}] = arguments;\n${body.join("\n")}\nreturn [${names.join(", ")}];`;
  const values = new Function(text)(...imports.map(({ value }) => value)) as unknown[];
  return Object.fromEntries([...program.exports.keys()].map((name, index) => [name, values[index]]));
}
