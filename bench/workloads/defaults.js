// Optional attributes, fallbacks and conditions.
import { defineInput, createList } from "./data.js";

export const workloads = [
  {
    name: "optional-attributes",
    expression: `[for s in var.services : {
      name = s.name, port = try(s.port, 80), public = try(s.public, false), path = try(s.path, null)
    }]`,
    types: `object({services=list(object({
      name=string,port=optional(number,80),public=optional(bool,false),path=optional(string)
    }))})`,
    createInput: defineInput((size, random) => ({
      services: createList(size / 3, (i) => ({
        name: random.nextName(i),
        port: random.nextOptional(8000 + random.nextInt(100)),
        public: random.nextOptional(true),
        path: random.nextOptional(`/${random.nextWord()}`),
      })),
    })),
    baseline: ({ var: { services } }) =>
      services.map((s) => ({ name: s.name, port: s.port ?? 80, public: s.public ?? false, path: s.path ?? null })),
  },
  {
    name: "try-defaults",
    expression: `{for name, item in var.items : name => {
      create    = try(item.create, var.defaults.create, true)
      retention = try(item.retention, var.defaults.retention, 30)
      key       = try(item.key, var.defaults.key, null)
    }}`,
    types: "object({items=any,defaults=any})",
    createInput: defineInput((size, random) => ({
      defaults: { retention: 7 },
      items: random.nextMap(size / 2, () => ({
        create: random.nextOptional(false),
        retention: random.nextOptional(random.nextInt(90)),
        key: random.nextOptional(random.nextWord()),
      })),
    })),
    baseline({ var: { items, defaults } }) {
      const result = {};
      for (const name in items) {
        const item = items[name];
        result[name] = {
          create: item.create ?? defaults.create ?? true,
          retention: item.retention ?? defaults.retention ?? 30,
          key: item.key ?? defaults.key ?? null,
        };
      }
      return result;
    },
  },
  {
    name: "try-nested",
    expression: "[for bucket in var.buckets : try(bucket.rules[0].expiration.days, 0)]",
    types: "object({buckets=any})",
    createInput: defineInput((size, random) => ({
      buckets: createList(size / 2, (i) => ({
        name: random.nextName(i),
        rules: random.nextBoolean(0.2)
          ? random.nextOptional([])
          : [{ expiration: random.nextOptional({ days: random.nextInt(365) }) }],
      })),
    })),
    baseline: ({ var: { buckets } }) => buckets.map((bucket) => bucket.rules?.[0]?.expiration?.days ?? 0),
  },
  {
    name: "lookup-rules",
    expression: `[for rule in var.rules : {
      protocol    = lookup(rule, "protocol", "tcp")
      description = lookup(rule, "description", "Ingress rule")
      cidr_blocks = split(",", lookup(rule, "cidr_blocks", var.default_cidr))
    }]`,
    types: "object({default_cidr=string,rules=list(map(string))})",
    createInput: defineInput((size, random) => ({
      default_cidr: "10.0.0.0/8",
      rules: createList(size / 2, (i) => ({
        protocol: random.nextOptional("udp"),
        description: random.nextOptional(random.nextName(i)),
        cidr_blocks: random.nextOptional(`10.${random.nextInt(256)}.0.0/16,172.16.${random.nextInt(256)}.0/24`),
      })),
    })),
    baseline: ({ var: { rules, default_cidr } }) =>
      rules.map((rule) => ({
        protocol: rule.protocol ?? "tcp",
        description: rule.description ?? "Ingress rule",
        cidr_blocks: (rule.cidr_blocks ?? default_cidr).split(","),
      })),
  },
  {
    name: "coalesce-names",
    expression: '[for queue in var.queues : coalesce(queue.dlq_name, "${queue.name}-dlq")]',
    types: "object({queues=list(object({name=string,dlq_name=string}))})",
    createInput: defineInput((size, random) => ({
      queues: createList(size / 2, (i) => ({
        name: random.nextName(i),
        dlq_name: random.nextElement([null, "", random.nextName(i)]),
      })),
    })),
    baseline: ({ var: { queues } }) => queues.map((queue) => queue.dlq_name || queue.name + "-dlq"),
  },
  {
    name: "conditional-lists",
    expression: "[for s in var.services : concat(s.ports, s.public ? [80, 443] : [])]",
    types: "object({services=list(object({public=bool,ports=list(number)}))})",
    createInput: defineInput((size, random) => ({
      services: createList(size / 3, () => ({
        public: random.nextBoolean(0.4),
        ports: createList(1 + random.nextInt(3), () => 1024 + random.nextInt(9000)),
      })),
    })),
    baseline: ({ var: { services } }) => services.map((s) => (s.public ? [...s.ports, 80, 443] : s.ports)),
  },
  {
    name: "conditional-tiers",
    expression:
      '[for job in var.jobs : job.gpu ? "gpu" : job.memory > 32 ? "large" : job.memory > 8 ? "medium" : job.size]',
    types: "object({jobs=list(object({gpu=bool,memory=number,size=string}))})",
    createInput: defineInput((size, random) => ({
      jobs: createList(size / 3, () => ({
        gpu: random.nextBoolean(0.1),
        memory: random.nextInt(48),
        size: random.nextElement(["nano", "micro", "small"]),
      })),
    })),
    baseline: ({ var: { jobs } }) =>
      jobs.map((job) => (job.gpu ? "gpu" : job.memory > 32 ? "large" : job.memory > 8 ? "medium" : job.size)),
  },
  {
    name: "and-or-filter",
    expression: '[for u in var.users : u.name if u.active && (u.role == "admin" || u.age >= 65 || u.logins > 90)]',
    types: "object({users=list(object({name=string,active=bool,role=string,age=number,logins=number}))})",
    createInput: defineInput((size, random) => ({
      users: createList(size / 5, (i) => ({
        name: random.nextName(i),
        active: i < 2 || random.nextBoolean(0.8),
        role: random.nextElement(["admin", "editor", "viewer"]),
        age: 18 + random.nextInt(70),
        logins: random.nextInt(100),
      })),
    })),
    baseline({ var: { users } }) {
      const result = [];
      for (const u of users) if (u.active && (u.role === "admin" || u.age >= 65 || u.logins > 90)) result.push(u.name);
      return result;
    },
  },
  {
    name: "null-guard",
    expression: "[for db in var.databases : db.name if db.backup != null && db.backup.days >= 7]",
    types: "object({databases=list(object({name=string,backup=object({days=number})}))})",
    createInput: defineInput((size, random) => ({
      databases: createList(size / 2, (i) => ({
        name: random.nextName(i),
        backup: random.nextBoolean(0.3) ? null : { days: random.nextInt(30) },
      })),
    })),
    baseline({ var: { databases } }) {
      const result = [];
      for (const db of databases) if (db.backup !== null && db.backup.days >= 7) result.push(db.name);
      return result;
    },
  },
  {
    name: "coalesce-lists",
    expression: "[for listener in var.listeners : coalescelist(listener.ports, [80])]",
    types: "object({listeners=list(object({ports=list(number)}))})",
    createInput: defineInput((size, random) => ({
      listeners: createList(size / 2, () => ({ ports: createList(random.nextInt(3), () => random.nextInt(9000)) })),
    })),
    baseline: ({ var: { listeners } }) => listeners.map(({ ports }) => (ports.length > 0 ? ports : [80])),
  },
  {
    name: "one-or-null",
    expression: "[for zone in var.zones : one(zone.gateways[*].port)]",
    types: "object({zones=list(object({gateways=list(object({port=number}))}))})",
    createInput: defineInput((size, random) => ({
      zones: createList(size / 2, () => ({
        gateways: createList(random.nextInt(2), () => ({ port: random.nextInt(9000) })),
      })),
    })),
    baseline: ({ var: { zones } }) => zones.map(({ gateways }) => gateways[0]?.port ?? null),
  },
  {
    name: "drop-nulls",
    expression:
      "[for rule in var.rules : { for k, v in { port = rule.port, note = rule.note } : k => v if v != null }]",
    types: "object({rules=list(object({port=number,note=string}))})",
    createInput: defineInput((size, random) => ({
      rules: createList(size / 2, () => ({
        port: random.nextOptional(random.nextInt(9000)) ?? null,
        note: random.nextOptional(random.nextWord()) ?? null,
      })),
    })),
    baseline: ({ var: { rules } }) =>
      rules.map(({ port, note }) => {
        const result = {};
        if (port !== null) result.port = port;
        if (note !== null) result.note = note;
        return result;
      }),
  },
];
