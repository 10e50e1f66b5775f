import type { State } from "./protocol.js";

interface Example {
  readonly title: string;
  readonly state: State;
}

function createExample(title: string, state: Partial<State>): Example {
  return { title, state: { kind: "auto", source: "", input: "", types: "", known: "", ...state } };
}

const NETWORKS = `{
  "networks": {
    "private": {
      "cidr_block": "10.1.0.0/16",
      "subnets": { "db": 1, "cache": 2 }
    },
    "public": {
      "cidr_block": "10.2.0.0/16",
      "subnets": { "web": 1 }
    }
  }
}`;

export const EXAMPLES: readonly Example[] = [
  // A visitor types over the first example, so it has no text in a hidden tab.
  createExample("Group users by role", {
    source: `# The "..." groups the names that share a role.
{
  for name, user in var.users :
  user.role => name...
  if user.active
}`,
    input: `{
  "var": {
    "users": {
      "ps": { "role": "admin", "active": true },
      "am": { "role": "maintainer", "active": true },
      "jb": { "role": "maintainer", "active": true },
      "kl": { "role": "viewer", "active": false },
      "st": { "role": "viewer", "active": true }
    }
  }
}`,
  }),
  createExample("Flatten networks into subnets, typed", {
    source: `flatten([
  for network_key, network in networks : [
    for subnet_key, number in network.subnets : {
      name       = "\${network_key}.\${subnet_key}"
      cidr_block = cidrsubnet(network.cidr_block, 8, number)
    }
  ]
])`,
    types: `networks = map(object({
  cidr_block = string
  subnets    = map(number)
}))`,
    input: NETWORKS,
  }),
  createExample("Splats and defaults", {
    source: `{
  ids   = servers[*].id
  ports = [for server in servers : try(server.port, 443)]
}`,
    input: `{
  "servers": [
    { "id": "a", "port": 8080 },
    { "id": "b" }
  ]
}`,
  }),
  createExample("A template", {
    source: `<<-EOT
%{ for address in addresses ~}
server \${address}:\${port}
%{ endfor ~}
EOT
`,
    types: "addresses = list(string)\nport      = number",
    input: `{ "addresses": ["10.0.0.1", "10.0.0.2"], "port": 8080 }`,
  }),
  createExample("Exact arithmetic", {
    source: `{
  is_exact    = a + b == 0.3
  cents       = price * 100
  nanoseconds = seconds * 1000000000 + 1
}`,
    input: `{ "a": 0.1, "b": 0.2, "price": 1.15, "seconds": 1700000001 }`,
  }),
  createExample("A configuration file", {
    source: `locals { replicas = 2 }

function "double" {
  params = [n]
  result = n * 2
}

job "web" {
  count = double(local.replicas)
  dynamic "port" {
    for_each = ports
    content { number = port.value }
  }
}
`,
    input: `{ "ports": [80, 443] }`,
  }),
  createExample("A module: VPCs and subnets", {
    source: `variable "networks" {
  description = "The networks, by name."
  type = map(object({
    cidr_block = string
    subnets    = map(number)
  }))
}

locals {
  subnets = merge([
    for key, network in var.networks : {
      for name, number in network.subnets : "\${key}.\${name}" => {
        network    = key
        cidr_block = cidrsubnet(network.cidr_block, 8, number)
      }
    }
  ]...)
}

resource "aws_vpc" "this" {
  for_each   = var.networks
  cidr_block = each.value.cidr_block
}

resource "aws_subnet" "this" {
  for_each   = local.subnets
  vpc_id     = aws_vpc.this[each.value.network].id
  cidr_block = each.value.cidr_block
}

output "cidr_blocks" {
  value = [for subnet in local.subnets : subnet.cidr_block]
}
`,
    input: NETWORKS,
    known: `{ "aws_vpc.this[\\"private\\"]": { "id": "vpc-1" } }`,
  }),
];
