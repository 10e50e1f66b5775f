// The examples in Terraform's documentation of `for`, splat and flatten().
import { defineInput, createList } from "./data.js";

const createStrings = defineInput((size, random) => ({
  list: createList(size, (i) => (random.nextBoolean(0.1) ? "" : random.nextName(i))),
}));

// `var.vpcs` replaces the documentation's `aws_vpc.example`.
const networksType = `object({${[
  "networks=map(object({cidr_block=string,subnets=map(object({cidr_block=string}))}))",
  "vpcs=map(object({id=string}))",
]}})`;

const createNetworks = defineInput((size, random) => {
  const networks = random.nextMap(Math.max(2, size / 6), () => {
    const prefix = `10.${random.nextInt(256)}`;
    const subnets = random.nextMap(2 + random.nextInt(5), () => ({
      cidr_block: `${prefix}.${random.nextInt(256)}.0/24`,
    }));
    return { cidr_block: `${prefix}.0.0/16`, subnets };
  });
  const vpcs = Object.keys(networks).map((key) => [key, { id: `vpc-${random.nextInt(2 ** 32).toString(16)}` }]);
  return { networks, vpcs: Object.fromEntries(vpcs) };
});

const networkSubnets = `flatten([
  for network_key, network in var.networks : [
    for subnet_key, subnet in network.subnets : {
      network_key = network_key
      subnet_key  = subnet_key
      network_id  = var.vpcs[network_key].id
      cidr_block  = subnet.cidr_block
    }
  ]
])`;

function flattenInto(result, list) {
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (Array.isArray(item)) flattenInto(result, item);
    else result.push(item);
  }
  return result;
}

export const workloads = [
  {
    name: "upper-filter",
    expression: '[for s in var.list : upper(s) if s != ""]',
    types: "object({list=list(string)})",
    createInput: createStrings,
    baseline({ var: { list } }) {
      const result = [];
      for (let i = 0; i < list.length; i++) {
        const s = list[i];
        if (s !== "") result.push(s.toUpperCase());
      }
      return result;
    },
  },
  {
    name: "index-template",
    expression: '[for i, v in var.list : "${i} is ${v}"]',
    types: "object({list=list(string)})",
    createInput: createStrings,
    baseline({ var: { list } }) {
      const result = new Array(list.length);
      for (let i = 0; i < list.length; i++) result[i] = i + " is " + list[i];
      return result;
    },
  },
  {
    name: "admin-users",
    expression: "{for name, user in var.users : name => user if user.is_admin}",
    types: "object({users=map(object({is_admin=bool}))})",
    createInput: defineInput((size, random) => ({
      users: random.nextMap(size, () => ({ is_admin: random.nextBoolean(0.3) })),
    })),
    baseline({ var: { users } }) {
      const result = {};
      for (const name in users) {
        const user = users[name];
        if (user.is_admin) result[name] = user;
      }
      return result;
    },
  },
  {
    name: "users-by-role",
    expression: "{for name, user in var.users : user.role => name...}",
    types: "object({users=map(object({role=string}))})",
    createInput: defineInput((size, random) => ({
      users: random.nextMap(size, () => ({ role: random.nextElement(["admin", "maintainer", "viewer", "auditor"]) })),
    })),
    baseline({ var: { users } }) {
      const result = {};
      for (const name of Object.keys(users).sort()) (result[users[name].role] ??= []).push(name);
      return result;
    },
  },
  {
    name: "network-subnets",
    expression: networkSubnets,
    types: networksType,
    createInput: createNetworks,
    baseline({ var: { networks, vpcs } }) {
      const result = [];
      for (const network_key of Object.keys(networks).sort()) {
        const { subnets } = networks[network_key];
        const network_id = vpcs[network_key].id;
        for (const subnet_key of Object.keys(subnets).sort()) {
          result.push({ network_key, subnet_key, network_id, cidr_block: subnets[subnet_key].cidr_block });
        }
      }
      return result;
    },
  },
  {
    name: "subnet-projection",
    expression: `{for subnet in ${networkSubnets} : "\${subnet.network_key}.\${subnet.subnet_key}" => subnet}`,
    types: networksType,
    createInput: createNetworks,
    baseline({ var: { networks, vpcs } }) {
      const result = {};
      for (const network_key in networks) {
        const { subnets } = networks[network_key];
        const network_id = vpcs[network_key].id;
        for (const subnet_key in subnets) {
          const { cidr_block } = subnets[subnet_key];
          result[network_key + "." + subnet_key] = { network_key, subnet_key, network_id, cidr_block };
        }
      }
      return result;
    },
  },
  {
    name: "splat",
    expression: "var.list[*].interfaces[0].name",
    types: "object({list=list(object({id=string,interfaces=list(object({name=string}))}))})",
    createInput: defineInput((size, random) => ({
      list: createList(size / 3, (i) => ({
        id: `i-${i}`,
        interfaces: createList(1 + random.nextInt(3), (j) => ({ name: random.nextName(j) })),
      })),
    })),
    baseline({ var: { list } }) {
      const result = new Array(list.length);
      for (let i = 0; i < list.length; i++) result[i] = list[i].interfaces[0].name;
      return result;
    },
  },
  {
    // Lists of varying depth, up to 5, some empty, so the only valid type constraint is `any`.
    name: "flatten-nested",
    expression: "flatten(var.nested)",
    types: "object({nested=any})",
    createInput: defineInput((size, random) => {
      let leafCount = 0;
      const createNestedList = (depth) =>
        Array.from({ length: random.nextInt(6) }, () =>
          depth < 5 && leafCount < size && random.nextBoolean(0.3)
            ? createNestedList(depth + 1)
            : random.nextName(leafCount++),
        );
      const nested = [];
      while (leafCount < size) nested.push(createNestedList(2));
      return { nested };
    }),
    baseline: (scope) => flattenInto([], scope.var.nested),
  },
];
