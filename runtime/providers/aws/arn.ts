import { INVALID_ARN } from "../../errors/catalogue.js";
import { createCallFailure, defineFunction } from "../../functions/core/define.js";
import type { ProviderRule } from "../../module/provider-rules.js";
import { consumeStringBudget } from "../../support/budget.js";
import { HclError } from "../../support/error.js";
import { objectOf, stringType } from "../../values/types.js";
import { readString } from "../values.js";

type Arn = Record<"partition" | "service" | "region" | "account_id" | "resource", string>;

const ARN_PATTERN =
  /^arn:(?<partition>[^:]*):(?<service>[^:]*):(?<region>[^:]*):(?<account_id>[^:]*):(?<resource>.*)$/s;
const EXPECTED_FORMAT = "the format arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE";

function parseArn(text: string): Arn | undefined {
  consumeStringBudget(text.length);
  const groups = ARN_PATTERN.exec(text)?.groups as Arn | undefined;
  return groups && { ...groups };
}

function formatArn(...sections: string[]): string {
  const text = ["arn", ...sections].join(":");
  consumeStringBudget(text.length);
  return text;
}

/** The `aws_arn` data source. */
export const readArn: ProviderRule = (body) => {
  const text = readString(body.arn);
  if (typeof text !== "string") return undefined;
  const arn = parseArn(text);
  if (!arn) throw new HclError(INVALID_ARN, `The arn argument must have ${EXPECTED_FORMAT}.`);
  const { account_id: account, ...sections } = arn;
  return { id: text, account, ...sections };
};

export const arnParse = /* @__PURE__ */ defineFunction(
  {
    name: "provider::aws::arn_parse",
    parameters: [{ name: "arn", type: stringType }],
    returns: /* @__PURE__ */ objectOf({
      partition: stringType,
      service: stringType,
      region: stringType,
      account_id: stringType,
      resource: stringType,
    }),
  },
  (text) => parseArn(text) ?? createCallFailure(`arn must have ${EXPECTED_FORMAT}`),
);

export const arnBuild = /* @__PURE__ */ defineFunction(
  {
    name: "provider::aws::arn_build",
    parameters: [
      { name: "partition", type: stringType },
      { name: "service", type: stringType },
      { name: "region", type: stringType },
      { name: "account_id", type: stringType },
      { name: "resource", type: stringType },
    ],
    returns: stringType,
    infallible: true,
  },
  (partition, service, region, account, resource) => formatArn(partition, service, region, account, resource),
);

export const trimIamRolePath = /* @__PURE__ */ defineFunction(
  { name: "provider::aws::trim_iam_role_path", parameters: [{ name: "arn", type: stringType }], returns: stringType },
  (text) => {
    const arn = parseArn(text);
    if (arn?.service !== "iam" || arn.region !== "" || !arn.resource.startsWith("role/"))
      return createCallFailure("arn must have the format arn:PARTITION:iam::ACCOUNT:role/NAME");
    return formatArn(arn.partition, "iam", "", arn.account_id, `role/${arn.resource.split("/").at(-1)}`);
  },
);
