// Network addresses and JSON.
import { defineInput, createList } from "./data.js";

function parseCidr(cidr) {
  const [address, length] = cidr.split("/");
  const [a, b, c, d] = address.split(".");
  return { start: ((a << 24) | (b << 16) | (c << 8) | d) & (-1 << (32 - length)), length: Number(length) };
}

const formatAddress = (address) =>
  `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`;

export function computeSubnet(cidr, bits, index) {
  const { start, length } = parseCidr(cidr);
  return `${formatAddress(start | (index << (32 - length - bits)))}/${length + bits}`;
}

export const computeHost = (cidr, index) => formatAddress(parseCidr(cidr).start | index);

export const workloads = [
  {
    name: "cidr-subnets",
    expression: "[for vpc in var.vpcs : [for i, zone in var.zones : { zone = zone, cidr = cidrsubnet(vpc, 8, i) }]]",
    types: "object({vpcs=list(string),zones=list(string)})",
    createInput: defineInput((size, random) => ({
      vpcs: createList(size / 3, () => `10.${random.nextInt(256)}.0.0/16`),
      zones: ["a", "b", "c"],
    })),
    baseline: ({ var: { vpcs, zones } }) =>
      vpcs.map((vpc) => zones.map((zone, i) => ({ zone, cidr: computeSubnet(vpc, 8, i) }))),
  },
  {
    name: "cidr-gateways",
    expression: "{for name, cidr in var.subnets : name => cidrhost(cidr, 1)}",
    types: "object({subnets=map(string)})",
    createInput: defineInput((size, random) => ({
      subnets: random.nextMap(size, () => `10.${random.nextInt(256)}.${random.nextInt(256)}.0/24`),
    })),
    baseline({ var: { subnets } }) {
      const result = {};
      for (const name in subnets) result[name] = computeHost(subnets[name], 1);
      return result;
    },
  },
  {
    name: "json-policy",
    expression: `jsonencode({
      Version   = "2012-10-17"
      Statement = [for grant in var.grants : {
        Effect = "Allow", Action = grant.actions, Resource = "arn:aws:s3:::\${grant.bucket}/*"
      }]
    })`,
    types: "object({grants=list(object({bucket=string,actions=list(string)}))})",
    createInput: defineInput((size, random) => ({
      grants: createList(size / 3, (i) => ({
        bucket: random.nextName(i),
        actions: ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"].slice(random.nextInt(3)),
      })),
    })),
    baseline: ({ var: { grants } }) =>
      JSON.stringify({
        Statement: grants.map(({ actions, bucket }) => ({
          Action: actions,
          Effect: "Allow",
          Resource: `arn:aws:s3:::${bucket}/*`,
        })),
        Version: "2012-10-17",
      }),
  },
  {
    name: "json-events-unicode",
    expression: "[for event in jsondecode(var.text) : event.city if event.status >= 400]",
    types: "object({text=string})",
    createInput: defineInput((size, random) => ({
      text: JSON.stringify(
        createList(size / 3, (id) => ({
          id,
          city: random.nextUnicodeName(id),
          status: random.nextElement([200, 404, 500]),
        })),
      ),
    })),
    baseline({ var: { text } }) {
      const result = [];
      for (const event of JSON.parse(text)) if (event.status >= 400) result.push(event.city);
      return result;
    },
  },
];
