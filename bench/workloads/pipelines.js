// Producer-to-consumer chains and index arithmetic, as public modules use them. The baselines fuse each chain.
import { defineInput, createList } from "./data.js";

const grants = {
  types: "object({grants=map(list(string))})",
  createInput: defineInput((size, random) => ({
    grants: random.nextMap(size / 4, () => createList(2 + random.nextInt(5), random.nextName)),
  })),
};

const clusters = {
  types: "object({clusters=map(object({endpoint=string,nodes=number,disks=list(number)}))})",
  createInput: defineInput((size, random) => ({
    clusters: random.nextMap(size / 4, (name) => ({
      endpoint: random.nextBoolean(0.3) ? "" : `${name}.internal`,
      nodes: 1 + random.nextInt(4),
      disks: createList(1 + random.nextInt(3), () => 10 * random.nextInt(50)),
    })),
  })),
};

const subnets = {
  types: "object({public=list(object({id=string,ipv6=string})),private=list(object({id=string,ipv6=string}))})",
  createInput: defineInput((size, random) => {
    const createSubnet = (i) => ({
      id: random.nextName(i),
      ipv6: random.nextBoolean(0.4) ? "" : `fd00:${random.nextInt(9999)}::/64`,
    });
    return { public: createList(size / 4, createSubnet), private: createList(size / 4, createSubnet) };
  }),
};

export const workloads = [
  {
    name: "merge-role-members",
    expression: `merge([for role, members in var.grants : {
      for member in members : "\${role}:\${member}" => { role = role, member = member }
    }]...)`,
    ...grants,
    baseline({ var: { grants } }) {
      const result = {};
      for (const role in grants) for (const member of grants[role]) result[role + ":" + member] = { role, member };
      return result;
    },
  },
  {
    name: "invert-grants",
    expression: `{for pair in flatten([
      for role, members in var.grants : [for member in members : { role = role, member = member }]
    ]) : pair.member => pair.role...}`,
    ...grants,
    baseline({ var: { grants } }) {
      const result = {};
      for (const role of Object.keys(grants).sort())
        for (const member of grants[role]) (result[member] ??= []).push(role);
      return result;
    },
  },
  {
    name: "flatten-values-filter",
    expression: '[for member in flatten(values(var.grants)) : "group:${member}" if !startswith(member, "api")]',
    ...grants,
    baseline({ var: { grants } }) {
      const result = [];
      for (const role of Object.keys(grants).sort())
        for (const member of grants[role]) if (!member.startsWith("api")) result.push("group:" + member);
      return result;
    },
  },
  {
    name: "zipmap-keys-counts",
    expression: "zipmap(keys(var.grants), [for members in values(var.grants) : length(members)])",
    ...grants,
    baseline({ var: { grants } }) {
      const result = {};
      for (const role in grants) result[role] = grants[role].length;
      return result;
    },
  },
  {
    name: "range-node-names",
    expression: 'flatten([for name, cluster in var.clusters : [for i in range(cluster.nodes) : "${name}-${i + 1}"]])',
    ...clusters,
    baseline({ var: { clusters } }) {
      const result = [];
      for (const name of Object.keys(clusters).sort()) {
        const { nodes } = clusters[name];
        for (let i = 0; i < nodes; i++) result.push(`${name}-${i + 1}`);
      }
      return result;
    },
  },
  {
    name: "sum-values-splat",
    expression: "sum(values(var.clusters)[*].nodes)",
    ...clusters,
    baseline({ var: { clusters } }) {
      let total = 0;
      for (const name in clusters) total += clusters[name].nodes;
      return total;
    },
  },
  {
    name: "sum-nested-disks",
    expression: "sum(flatten([for cluster in var.clusters : [for disk in cluster.disks : disk * cluster.nodes]]))",
    ...clusters,
    baseline({ var: { clusters } }) {
      let total = 0;
      for (const name in clusters) {
        const { disks, nodes } = clusters[name];
        for (const disk of disks) total += disk * nodes;
      }
      return total;
    },
  },
  {
    name: "join-compact-endpoints",
    expression: 'join(",", compact([for cluster in values(var.clusters) : cluster.endpoint]))',
    ...clusters,
    baseline({ var: { clusters } }) {
      const result = [];
      for (const name of Object.keys(clusters).sort()) {
        const { endpoint } = clusters[name];
        if (endpoint !== "") result.push(endpoint);
      }
      return result.join(",");
    },
  },
  {
    name: "keys-priorities",
    expression: "{for i, name in keys(var.clusters) : name => 1000 + i * 10}",
    ...clusters,
    baseline({ var: { clusters } }) {
      const result = {};
      const names = Object.keys(clusters).sort();
      for (let i = 0; i < names.length; i++) result[names[i]] = 1000 + i * 10;
      return result;
    },
  },
  {
    name: "compact-concat-splats",
    expression: "compact(concat(var.public[*].ipv6, var.private[*].ipv6))",
    ...subnets,
    baseline({ var: subnets }) {
      const result = [];
      for (const { ipv6 } of subnets.public) if (ipv6 !== "") result.push(ipv6);
      for (const { ipv6 } of subnets.private) if (ipv6 !== "") result.push(ipv6);
      return result;
    },
  },
  {
    name: "concat-route-tables",
    expression: "[for i, subnet in concat(var.public, var.private) : { subnet = subnet.id, table = i % 3 }]",
    ...subnets,
    baseline({ var: subnets }) {
      const result = [];
      for (const { id } of subnets.public) result.push({ subnet: id, table: result.length % 3 });
      for (const { id } of subnets.private) result.push({ subnet: id, table: result.length % 3 });
      return result;
    },
  },
  {
    name: "optional-block-splat",
    expression: "[for bucket in var.buckets : [for logging in bucket.logging[*] : { target = logging.target }]]",
    types: "object({buckets=list(object({logging=object({target=string})}))})",
    createInput: defineInput((size, random) => ({
      buckets: createList(size, (i) => ({ logging: random.nextBoolean(0.4) ? null : { target: random.nextName(i) } })),
    })),
    baseline: ({ var: { buckets } }) => buckets.map(({ logging }) => (logging ? [{ target: logging.target }] : [])),
  },
  {
    name: "flatten-optional-ports",
    expression: "flatten([for service in var.services : [for probe in service.probe[*] : probe.port + 1]])",
    types: "object({services=list(object({probe=object({port=number})}))})",
    createInput: defineInput((size, random) => ({
      services: createList(size, () => ({ probe: random.nextBoolean(0.3) ? null : { port: random.nextInt(9000) } })),
    })),
    baseline({ var: { services } }) {
      const result = [];
      for (const { probe } of services) if (probe !== null) result.push(probe.port + 1);
      return result;
    },
  },
  {
    name: "join-label-pairs",
    expression: 'join(",", [for key in keys(var.labels) : "${key}=${var.labels[key]}"])',
    types: "object({labels=map(string)})",
    createInput: defineInput((size, random) => ({ labels: random.nextMap(size, random.nextWord) })),
    baseline({ var: { labels } }) {
      const names = Object.keys(labels).sort();
      return names.map((key) => key + "=" + labels[key]).join(",");
    },
  },
  {
    name: "compact-split-rules",
    expression: 'flatten([for rule in var.rules : compact(split(",", rule.sources))])',
    types: "object({rules=list(object({sources=string}))})",
    createInput: defineInput((size, random) => ({
      rules: createList(size / 2, () => ({
        sources: random.nextBoolean(0.3) ? "" : createList(1 + random.nextInt(3), random.nextName).join(","),
      })),
    })),
    baseline({ var: { rules } }) {
      const result = [];
      for (const { sources } of rules) for (const source of sources.split(",")) if (source !== "") result.push(source);
      return result;
    },
  },
  {
    name: "merge-splat-settings",
    expression: "merge(var.layers[*].settings...)",
    types: "object({layers=list(object({settings=map(string)}))})",
    createInput: defineInput((size, random) => ({
      layers: createList(size / 3, () => ({ settings: random.nextMap(3, random.nextWord) })),
    })),
    baseline({ var: { layers } }) {
      const result = {};
      for (const { settings } of layers) for (const key in settings) result[key] = settings[key];
      return result;
    },
  },
  {
    name: "merge-flatten-records",
    expression: `merge(flatten([for zone in var.zones : [for record in zone.records : {
      for type in record.types : "\${record.name}.\${zone.name} \${type}" => record.ttl
    }]])...)`,
    types:
      "object({zones=list(object({name=string,records=list(object({name=string,ttl=number,types=list(string)}))}))})",
    createInput: defineInput((size, random) => ({
      zones: createList(size / 10, (i) => ({
        name: random.nextName(i),
        records: createList(3, (j) => ({
          name: random.nextName(j),
          ttl: 60 * random.nextInt(60),
          types: ["AAAA", "A"].slice(random.nextInt(2)),
        })),
      })),
    })),
    baseline({ var: { zones } }) {
      const result = {};
      for (const zone of zones)
        for (const { name, ttl, types } of zone.records)
          for (const type of types) result[`${name}.${zone.name} ${type}`] = ttl;
      return result;
    },
  },
  {
    name: "index-grid",
    expression: "[for i, id in var.ids : { id = id, rack = floor(i / var.slots), slot = i % var.slots }]",
    types: "object({slots=number,ids=list(number)})",
    createInput: defineInput((size, random) => ({ slots: 8, ids: createList(size, () => random.nextInt(1e6)) })),
    baseline: ({ var: { ids, slots } }) => ids.map((id, i) => ({ id, rack: Math.floor(i / slots), slot: i % slots })),
  },
  {
    name: "index-ring-peers",
    expression: "[for i, host in var.hosts : { host = host, peer = var.hosts[(i + 1) % length(var.hosts)] }]",
    types: "object({hosts=list(string)})",
    createInput: defineInput((size, random) => ({ hosts: createList(size, random.nextName) })),
    baseline: ({ var: { hosts } }) => hosts.map((host, i) => ({ host, peer: hosts[(i + 1) % hosts.length] })),
  },
  {
    name: "range-port-blocks",
    expression: "flatten([for i, count in var.counts : [for j in range(count) : 20000 + i * 8 + j]])",
    types: "object({counts=list(number)})",
    createInput: defineInput((size, random) => ({ counts: createList(size / 4, () => 1 + random.nextInt(7)) })),
    baseline({ var: { counts } }) {
      const result = [];
      for (let i = 0; i < counts.length; i++) for (let j = 0; j < counts[i]; j++) result.push(20000 + i * 8 + j);
      return result;
    },
  },
];
