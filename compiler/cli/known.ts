// Attributes of resources from `--known`.
import type { Limits } from "../../runtime/support/limit-options.js";
import { quoteString } from "../../runtime/support/message-format.js";
import { isRecord } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import { createInvalidKnownFileError } from "../diagnostics/messages/cli.js";
import { readJsonFile } from "../node/data-files.js";

type KnownValues = Record<string, Record<string, Value>>;

export function readKnownFile(path: string, limits: Limits): KnownValues {
  const known = readJsonFile(path, limits);
  const example = '{ "aws_vpc.main": { "id": "vpc-1" } }';
  if (!isRecord<Value>(known)) throw createInvalidKnownFileError(path, `the root must be a JSON object: ${example}`);
  if ("lineage" in known) throw createInvalidKnownFileError(path, "the contents are a state file. Use --state");
  const invalidAddress = Object.keys(known).find((address) => !isRecord(known[address]));
  if (invalidAddress !== undefined)
    throw createInvalidKnownFileError(
      path,
      `${quoteString(invalidAddress)} must be an object of attributes: ${example}`,
    );
  return known as KnownValues;
}
