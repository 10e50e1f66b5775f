// The attributes that follow from the name of a region.
import type { Attributes } from "../../module/known.js";
import type { ProviderRule } from "../../module/provider-rules.js";
import { readString } from "../values.js";

type Partition = readonly [
  regionPattern: RegExp,
  id: string,
  dnsSuffix: string,
  /** The services whose principal ends in `dnsSuffix`. That of any other ends in `amazonaws.com`. */
  localServices?: readonly string[],
];

const PARTITIONS: readonly Partition[] = [
  [/^(us|eu|ap|sa|ca|me|af|il|mx)-\w+-\d+$/, "aws", "amazonaws.com"],
  [/^cn-\w+-\d+$/, "aws-cn", "amazonaws.com.cn", ["codedeploy", "ec2", "elasticmapreduce", "logs", "s3"]],
  [/^us-gov-\w+-\d+$/, "aws-us-gov", "amazonaws.com"],
  [/^us-iso-\w+-\d+$/, "aws-iso", "c2s.ic.gov", ["cloudhsm", "config", "logs", "workspaces"]],
  [/^us-isob-\w+-\d+$/, "aws-iso-b", "sc2s.sgov.gov", ["dms", "logs"]],
  [/^eu-isoe-\w+-\d+$/, "aws-iso-e", "cloud.adc-e.uk"],
  [/^us-isof-\w+-\d+$/, "aws-iso-f", "csp.hci.ic.gov"],
  [/^eusc-de-\w+-\d+$/, "aws-eusc", "amazonaws.eu"],
];

const findPartition = (region: string | undefined): Partition | undefined =>
  PARTITIONS.find(([pattern]) => pattern.test(region ?? ""));

/** Returns undefined if the region is unknown, or comes from the environment. */
const getRegion = (body: Attributes, provider?: Attributes): string | undefined =>
  readString(body.region ?? provider?.region) || undefined;

/** The `region` of a resource or data source that does not set it. */
export const planRegion: ProviderRule = (body, provider) => {
  const region = getRegion(body, provider);
  return region ? { region } : undefined;
};

/** The `aws_partition` data source. */
export const readPartition: ProviderRule = (_, provider) => {
  const partition = findPartition(getRegion({}, provider));
  if (!partition) return undefined;
  const [, id, dnsSuffix] = partition;
  return { id, partition: id, dns_suffix: dnsSuffix, reverse_dns_prefix: dnsSuffix.split(".").reverse().join(".") };
};

/** The `aws_region` data source. */
export const readRegion: ProviderRule = (body, provider) => {
  const region = getRegion({ region: body.region ?? body.name }, provider);
  const partition = findPartition(region);
  if (!region || !partition || body.endpoint) return undefined;
  return { id: region, name: region, region, endpoint: `ec2.${region}.${partition[2]}` };
};

/** The `aws_service_principal` data source. */
export const readServicePrincipal: ProviderRule = (body, provider) => {
  const [region, service] = [getRegion(body, provider), readString(body.service_name)];
  const partition = findPartition(region);
  if (!region || !partition || !service) return undefined;
  const [, , dnsSuffix, localServices] = partition;
  const suffix = localServices?.includes(service) ? dnsSuffix : "amazonaws.com";
  return { id: `${service}.${region}.${suffix}`, name: `${service}.${suffix}`, region, suffix };
};
