// Sets, products and membership.
import { defineInput, createList } from "./data.js";

export const workloads = [
  {
    name: "allowed-regions",
    expression: "[for server in var.servers : server.id if contains(var.allowed, server.region)]",
    types: "object({allowed=list(string),servers=list(object({id=string,region=string}))})",
    createInput: defineInput((size, random) => ({
      allowed: ["eu-west-1", "eu-central-1", "us-east-1"],
      servers: createList(size / 2, (i) => ({
        id: random.nextName(i),
        region: random.nextElement(["eu-west-1", "eu-central-1", "us-east-1", "us-west-2", "ap-south-1"]),
      })),
    })),
    baseline({ var: { allowed, servers } }) {
      const result = [];
      for (const server of servers) if (allowed.includes(server.region)) result.push(server.id);
      return result;
    },
  },
  {
    name: "set-changes",
    expression: "{ add = setsubtract(var.desired, var.current), remove = setsubtract(var.current, var.desired) }",
    types: "object({desired=set(string),current=set(string)})",
    createInput: defineInput((size, random) => {
      const createMembers = () => createList(size / 2, () => `user-${random.nextInt(size)}`);
      return { desired: createMembers(), current: createMembers() };
    }),
    baseline({ var: members }) {
      const desired = new Set(members.desired);
      const current = new Set(members.current);
      return {
        add: [...desired].filter((member) => !current.has(member)).sort(),
        remove: [...current].filter((member) => !desired.has(member)).sort(),
      };
    },
  },
  {
    name: "toset-unicode",
    expression: "[for city in toset(var.cities) : { name = city }]",
    types: "object({cities=list(string)})",
    createInput: defineInput((size, random) => ({
      cities: createList(size, () => random.nextUnicodeName(random.nextInt(size / 10))),
    })),
    baseline: ({ var: { cities } }) => [...new Set(cities)].sort().map((name) => ({ name })),
  },
  {
    name: "setproduct-bindings",
    expression: `{for pair in setproduct(var.roles, var.members) :
      "\${pair[0]}/\${pair[1]}" => { role = pair[0], member = pair[1] }
    }`,
    types: "object({roles=list(string),members=list(string)})",
    createInput: defineInput((size, random) => ({
      roles: createList(4, random.nextName),
      members: createList(size / 4, random.nextName),
    })),
    baseline({ var: { roles, members } }) {
      const result = {};
      for (const role of roles) for (const member of members) result[role + "/" + member] = { role, member };
      return result;
    },
  },
  {
    name: "distinct-members",
    expression: "distinct(flatten(var.teams[*].members))",
    types: "object({teams=list(object({members=list(string)}))})",
    createInput: defineInput((size, random) => ({
      teams: createList(size / 5, () => ({ members: createList(5, () => `user-${random.nextInt(size / 2)}`) })),
    })),
    baseline({ var: { teams } }) {
      const seen = new Set();
      for (const { members } of teams) for (const member of members) seen.add(member);
      return [...seen];
    },
  },
  {
    name: "round-robin",
    expression: "[for i, name in var.names : { name = name, zone = element(var.zones, i) }]",
    types: "object({names=list(string),zones=list(string)})",
    createInput: defineInput((size, random) => ({
      names: createList(size, random.nextName),
      zones: ["eu-west-1a", "eu-west-1b", "eu-west-1c"],
    })),
    baseline: ({ var: { names, zones } }) => names.map((name, i) => ({ name, zone: zones[i % zones.length] })),
  },
];
