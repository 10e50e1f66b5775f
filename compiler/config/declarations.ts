// Collects the declarations in a module's files, rejects duplicates, and applies override files.
import type { HclError } from "../../runtime/support/error.js";
import { isIdentifier } from "../../runtime/support/strings.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import * as messages from "../diagnostics/messages/declarations.js";
import { createMissingProviderBaseError } from "../diagnostics/messages/provider-configs.js";
import { findArgumentErrors, findBlockErrors, getSchemaEntry } from "../schema/body-schema.js";
import type { Argument, Block, Body, Span } from "../syntax/ast.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import { findOpenTofuSyntax } from "./dialect.js";
import { decodeImport } from "./imports.js";
import { configurationFileSchema } from "./language.js";
import type { Declaration, Import, Move, Removal } from "./model.js";
import { applyOverrides, checkOverride } from "./overrides.js";
import { decodeProviderKey } from "./provider-configs.js";
import { decodeRemoval } from "./refactoring.js";
import { getArgument, getBlocks, type Evaluator } from "./settings.js";
import { decodeMove } from "./traversals.js";

/** For each block type that declares a name, what precedes the labels in its address. */
const ADDRESS_PREFIXES: Record<string, string> = {
  variable: "var.",
  output: "output.",
  module: "module.",
  resource: "",
  data: "data.",
  ephemeral: "ephemeral.",
  check: "check.",
  action: "action.",
};

/** The block types that may occur only once in all the `terraform` blocks of a module. */
const SINGLE_SETTINGS = ["required_providers", "backend", "cloud", "encryption"];

export function createDeclaration(block: Block): Declaration {
  const address = ADDRESS_PREFIXES[block.type] + block.labels.join(".");
  return { name: block.labels.at(-1)!, address, span: getHeaderSpan(block) };
}

export class DeclarationTable {
  readonly locals = new Map<string, Argument>();
  readonly moves: Move[] = [];
  readonly removals: Removal[] = [];
  readonly imports: Import[] = [];
  readonly dialectErrors: HclError[] = [];
  /** Set once an error has dropped a file or a block. An override with no base is then not reported. */
  isIncomplete = false;
  /** Each declaring block, followed by its overrides, keyed by block type and labels. */
  readonly #layers = new Map<string, Block[]>();
  /** The first occurrence of each name that must be unique in the module. */
  readonly #firstSpans = new Map<string, Span>();

  constructor(private readonly evaluate?: Evaluator) {}

  /** Adds the valid blocks of `file`, then throws the errors in the others. Override files must be added last. */
  addFile(file: Body, isOverride: boolean): void {
    collectErrors((diagnostics) => {
      for (const error of findArgumentErrors(file.arguments, configurationFileSchema)) diagnostics.add(error);
      for (const block of file.blocks) {
        this.dialectErrors.push(...findOpenTofuSyntax(block));
        let isValid = true;
        for (const error of findBlockErrors(block, configurationFileSchema, isOverride)) {
          diagnostics.add(error);
          isValid = false;
        }
        if (!isValid) this.isIncomplete ||= !isOverride;
        else if (block.type === "locals")
          for (const local of block.body.arguments) diagnostics.recover(() => this.#addLocal(local, isOverride));
        else if (block.type === "provider") diagnostics.recover(() => this.#addProvider(block, isOverride));
        else if (getSchemaEntry(ADDRESS_PREFIXES, block.type) !== undefined)
          diagnostics.recover(() => (isOverride ? this.#addOverride(block) : this.#addDeclaration(block)));
        else if (!isOverride) diagnostics.recover(() => this.#addSettings(block));
      }
    });
  }

  /** Returns the declaring blocks in source order, each merged with its overrides. */
  getMergedBlocks(): Block[] {
    return Array.from(this.#layers.values(), applyOverrides);
  }

  #requireUnique(blockType: string, firstLabel: string, address: string, span: Span): void {
    const previous = this.#firstSpans.getOrInsert(`${blockType} ${address}`, span);
    if (previous !== span)
      throw messages.createDuplicateDeclarationError(span, blockType, firstLabel, address, previous);
  }

  #addLocal(local: Argument, isOverride: boolean): void {
    const { name } = local;
    if (!isIdentifier(name)) throw messages.createInvalidNameError(local, "locals", name);
    if (!isOverride) this.#requireUnique("locals", name, `local.${name}`, local);
    else if (!this.locals.has(name) && !this.isIncomplete)
      throw messages.createMissingOverrideBaseError(local, "locals", `local.${name}`);
    this.locals.set(name, local);
  }

  #addDeclaration(block: Block): void {
    this.#layers.getOrInsert(getBlockKey(block), [block]);
    for (const declaringBlock of [block, ...(block.type === "check" ? getBlocks(block, "data") : [])]) {
      checkDeclaration(declaringBlock);
      const { address, span } = createDeclaration(declaringBlock);
      this.#requireUnique(declaringBlock.type, declaringBlock.labels[0], address, span);
    }
  }

  #addOverride(block: Block): void {
    checkDeclaration(block);
    // Terraform ignores overrides of ephemeral resources.
    if (block.type === "ephemeral") return;
    const layers = this.#layers.get(getBlockKey(block));
    if (!layers && !this.isIncomplete)
      throw messages.createMissingOverrideBaseError(getHeaderSpan(block), block.type, createDeclaration(block).address);
    checkOverride(block);
    layers?.push(block);
  }

  /** An override needs no base unless it has an alias, because every provider has an implied default configuration. */
  #addProvider(block: Block, isOverride: boolean): void {
    const key = decodeProviderKey(block, this.evaluate);
    const [address, span] = [`provider.${key}`, getHeaderSpan(block)];
    if (!isOverride) this.#requireUnique("provider", key, address, span);
    else if (key.includes(".") && !this.#layers.has(address) && !this.isIncomplete)
      throw createMissingProviderBaseError(span, key);
    this.#layers.getOrInsert(address, []).push(block);
  }

  #addSettings(block: Block): void {
    if (block.type === "import") this.imports.push(decodeImport(block));
    else if (block.type === "removed") this.removals.push(decodeRemoval(block, this.evaluate));
    else if (block.type === "moved") this.moves.push(decodeMove(block));
    else if (block.type === "terraform") {
      for (const child of block.body.blocks.filter(({ type }) => SINGLE_SETTINGS.includes(type))) {
        const previous = this.#firstSpans.getOrInsert(child.type, child);
        if (previous !== child) throw messages.createDuplicateBlockError(getHeaderSpan(child), child.type, previous);
      }
    }
  }
}

function getBlockKey({ type, labels }: Block): string {
  return [type, ...labels].join(".");
}

/** Throws if a label of `block` is not an identifier, or if `block` sets both `count` and `for_each`. */
function checkDeclaration(block: Block): void {
  for (const [index, label] of block.labels.entries()) {
    if (!isIdentifier(label)) throw messages.createInvalidNameError(getHeaderSpan(block), block.type, label, index);
  }
  const forEach = getArgument(block, "for_each");
  if (forEach && getArgument(block, "count")) throw messages.createCountWithForEachError(forEach);
}
