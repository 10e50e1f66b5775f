// The `aws_iam_policy_document` data source.
import { INVALID_POLICY_DOCUMENT } from "../../errors/catalogue.js";
import type { Attributes } from "../../module/known.js";
import type { ProviderRule } from "../../module/provider-rules.js";
import { HclError } from "../../support/error.js";
import type { Value } from "../../values/model.js";
import { readBlocks, readString, readStringList } from "../values.js";
import { computeChecksum, serializeList, serializeSet, sortByChecksum } from "./legacy-sets.js";
import {
  formatPolicy,
  mergePolicies,
  sortDescending,
  unwrapSingleString,
  type Condition,
  type Policy,
  type Principal,
  type Statement,
} from "./policy-model.js";
import { parsePolicy } from "./policy-parser.js";

const VERSIONS = ["2008-10-17", "2012-10-17"];
const EFFECTS = ["Allow", "Deny"];

/** What the unset arguments read back as. */
const DOCUMENT_DEFAULTS: Attributes = {
  policy_id: null,
  source_json: null,
  source_policy_documents: null,
  override_json: null,
  override_policy_documents: null,
};

const STATEMENT_DEFAULTS: Attributes = {
  sid: "",
  effect: "Allow",
  actions: [],
  not_actions: [],
  resources: [],
  not_resources: [],
  principals: [],
  not_principals: [],
  condition: [],
};

const createPolicyError = (detail: string): HclError => new HclError(INVALID_POLICY_DOCUMENT, detail);

function requireType<Result>(result: Result | undefined, name: string): Result {
  if (result !== undefined) return result;
  throw createPolicyError(`The value of ${name} is not convertible to the type in the provider's schema.`);
}

const getString = (body: Attributes, name: string): string => requireType(readString(body[name]), name) ?? "";

const getBlocks = (body: Attributes, name: string): Attributes[] => requireType(readBlocks(body[name]), name);

function getStrings(body: Attributes, name: string): string[] {
  const items = requireType(readStringList(body[name]), name);
  if (!items.includes(null)) return items as string[];
  throw createPolicyError(`The elements of ${name} must not be null.`);
}

function getChoice(body: Attributes, name: string, choices: readonly string[], defaultValue: string): string {
  const choice = requireType(readString(body[name]), name) ?? defaultValue;
  if (choices.includes(choice)) return choice;
  throw createPolicyError(`The value of ${name} must be "${choices.join('" or "')}".`);
}

function createStatement(body: Attributes, version: string): Statement {
  /** `&{name}` stands for the policy variable `${name}`. */
  function replaceVariables(text: string): string {
    if (version === VERSIONS[0] && text.includes("&{"))
      throw createPolicyError(`A policy of version ${version} must not contain a variable, written as &{...}.`);
    return text.replaceAll("&{", "$${");
  }
  const getSet = (block: Attributes, name: string): string[] => sortDescending([...new Set(getStrings(block, name))]);
  const createPrincipals = (name: string): Principal[] =>
    sortByChecksum(
      getBlocks(body, name).map((block) => [getString(block, "type"), getSet(block, "identifiers")] as const),
      ([type, identifiers]) => `identifiers:${serializeSet(identifiers)};type:${type};`,
    ).map(([type, identifiers]) => [type, unwrapSingleString(identifiers.map(replaceVariables))]);
  const conditions = sortByChecksum(
    getBlocks(body, "condition").map((block): Condition => [
      getString(block, "test"),
      getString(block, "variable"),
      getStrings(block, "values"),
    ]),
    ([test, variable, values]) => `test:${test};values:${serializeList(values)};variable:${variable};`,
  );
  const elements = [
    ...["actions", "not_actions"].map((name) => getSet(body, name)),
    ...["resources", "not_resources"].map((name) => getSet(body, name).map(replaceVariables)),
  ];
  return {
    sid: getString(body, "sid"),
    effect: getChoice(body, "effect", EFFECTS, "Allow"),
    elements: elements.map((items) => (items.length > 0 ? unwrapSingleString(items) : null)),
    principals: createPrincipals("principals"),
    notPrincipals: createPrincipals("not_principals"),
    conditions: conditions.map(([test, variable, values]) => [test, variable, values.map(replaceVariables)]),
  };
}

function parsePolicies(body: Attributes, name: string): Policy[] {
  const texts = requireType(readStringList(body[name]), name);
  return texts.flatMap((text, index) => (text ? parsePolicy(text, `${name}[${index}]`) : []));
}

function requireUniqueSids(policies: readonly Policy[], subject: string): void {
  const sids = policies.flatMap(({ statements }) => statements.flatMap(({ sid }) => sid || []));
  if (new Set(sids).size < sids.length) throw createPolicyError(`Two statements in ${subject} have the same Sid.`);
}

export const readPolicyDocument: ProviderRule = (body) => {
  const version = getChoice(body, "version", VERSIONS, VERSIONS[1]);
  const blocks = getBlocks(body, "statement");
  const statements = blocks.map((block) => createStatement(block, version));
  const ownPolicy = { version, id: getString(body, "policy_id"), statements };
  const sources = parsePolicies(body, "source_policy_documents");
  requireUniqueSids(sources, "source_policy_documents");
  requireUniqueSids([ownPolicy], "the statement blocks");
  const policy = mergePolicies([...sources, ownPolicy, ...parsePolicies(body, "override_policy_documents")]);
  const json = formatPolicy(policy, "  ");
  const statement = blocks.map((block): Value => ({ ...STATEMENT_DEFAULTS, ...block }));
  return {
    ...DOCUMENT_DEFAULTS,
    id: computeChecksum(json),
    json,
    minified_json: formatPolicy(policy, ""),
    version,
    statement,
  };
};
