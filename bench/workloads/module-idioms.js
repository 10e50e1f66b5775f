// More collection idioms of public modules: nested expansion, optional blocks, aggregation and index arithmetic.
import { defineInput, createList } from "./data.js";

const topics = {
  types: "object({topics=map(object({key=string,shards=number,queues=map(object({retries=number}))}))})",
  createInput: defineInput((size, random) => ({
    topics: random.nextMap(size / 5, () => ({
      key: random.nextBoolean(0.4) ? "" : random.nextWord(),
      shards: 1 + random.nextInt(4),
      queues: random.nextMap(1 + random.nextInt(4), () => ({ retries: random.nextInt(10) })),
    })),
  })),
};

const machines = {
  types: `object({machines=list(object({
    name=string,addresses=list(string),volumes=list(object({gb=number})),backup=object({vault=string,days=number})
  }))})`,
  createInput: defineInput((size, random) => ({
    machines: createList(size / 6, (i) => ({
      name: random.nextName(i),
      addresses: createList(1 + random.nextInt(3), () =>
        random.nextBoolean(0.2) ? "" : `10.0.${random.nextInt(256)}.${random.nextInt(256)}`,
      ),
      volumes: createList(1 + random.nextInt(3), () => ({ gb: 8 + random.nextInt(500) })),
      backup: random.nextBoolean(0.4) ? null : { vault: random.nextWord(), days: random.nextInt(90) },
    })),
  })),
};

const accounts = {
  types: "object({readers=list(string),writers=list(string)})",
  createInput: defineInput((size, random) => ({
    readers: createList(size / 2, (i) => random.nextName(2 * i)),
    writers: createList(size / 2, (i) => random.nextName(2 * i + 1)),
  })),
};

const weights = {
  types: "object({weights=list(number)})",
  createInput: defineInput((size, random) => ({ weights: createList(size, () => random.nextInt(100)) })),
};

export const workloads = [
  {
    name: "merge-topic-queues",
    expression: `merge([for name, topic in var.topics : {
      for queue, settings in topic.queues : "\${name}/\${queue}" => settings.retries + 1 if settings.retries > 0
    }]...)`,
    ...topics,
    baseline({ var: { topics } }) {
      const result = {};
      for (const name in topics) {
        const { queues } = topics[name];
        for (const queue in queues) {
          const { retries } = queues[queue];
          if (retries > 0) result[name + "/" + queue] = retries + 1;
        }
      }
      return result;
    },
  },
  {
    name: "merge-range-shards",
    expression:
      'merge([for name, topic in var.topics : {for i in range(topic.shards) : "${name}-${i}" => i * 256}]...)',
    ...topics,
    baseline({ var: { topics } }) {
      const result = {};
      for (const name in topics) {
        const { shards } = topics[name];
        for (let i = 0; i < shards; i++) result[name + "-" + i] = i * 256;
      }
      return result;
    },
  },
  {
    name: "flatten-nested-keys",
    expression: "flatten([for topic in values(var.topics) : keys(topic.queues)])",
    ...topics,
    baseline({ var: { topics } }) {
      const result = [];
      for (const name of Object.keys(topics).sort())
        for (const queue of Object.keys(topics[name].queues).sort()) result.push(queue);
      return result;
    },
  },
  {
    name: "compact-values-splat",
    expression: '[for key in compact(values(var.topics)[*].key) : "alias/${key}"]',
    ...topics,
    baseline({ var: { topics } }) {
      const result = [];
      for (const name of Object.keys(topics).sort()) {
        const { key } = topics[name];
        if (key !== "") result.push("alias/" + key);
      }
      return result;
    },
  },
  {
    name: "sum-per-topic",
    expression:
      "{for name, topic in var.topics : name => sum([for queue in values(topic.queues) : queue.retries * topic.shards])}",
    ...topics,
    baseline({ var: { topics } }) {
      const result = {};
      for (const name in topics) {
        const { queues, shards } = topics[name];
        let total = 0;
        for (const queue in queues) total += queues[queue].retries * shards;
        result[name] = total;
      }
      return result;
    },
  },
  {
    name: "zipmap-prefixed-keys",
    expression: 'zipmap([for name in keys(var.topics) : "topic/${name}"], values(var.topics)[*].shards)',
    ...topics,
    baseline({ var: { topics } }) {
      const result = {};
      for (const name in topics) result["topic/" + name] = topics[name].shards;
      return result;
    },
  },
  {
    name: "sum-flatten-splats",
    expression: "sum(flatten(var.machines[*].volumes[*].gb))",
    ...machines,
    baseline({ var: { machines } }) {
      let total = 0;
      for (const { volumes } of machines) for (const { gb } of volumes) total += gb;
      return total;
    },
  },
  {
    name: "join-flatten-addresses",
    expression: 'join(" ", compact(flatten(var.machines[*].addresses)))',
    ...machines,
    baseline({ var: { machines } }) {
      const result = [];
      for (const { addresses } of machines) for (const address of addresses) if (address !== "") result.push(address);
      return result.join(" ");
    },
  },
  {
    name: "volume-attachments",
    expression: `{for volume in flatten([for machine in var.machines : [
      for i, volume in machine.volumes : { key = "\${machine.name}#\${i}", lun = i + 2, gb = volume.gb }
    ]]) : volume.key => { lun = volume.lun, gb = volume.gb }}`,
    ...machines,
    baseline({ var: { machines } }) {
      const result = {};
      for (const { name, volumes } of machines)
        for (let i = 0; i < volumes.length; i++) result[name + "#" + i] = { lun: i + 2, gb: volumes[i].gb };
      return result;
    },
  },
  {
    name: "merge-optional-backups",
    expression:
      "merge([for machine in var.machines : {for backup in machine.backup[*] : machine.name => backup.days * 24}]...)",
    ...machines,
    baseline({ var: { machines } }) {
      const result = {};
      for (const { name, backup } of machines) if (backup !== null) result[name] = backup.days * 24;
      return result;
    },
  },
  {
    name: "join-optional-vault",
    expression:
      '[for machine in var.machines : join("/", concat([for backup in machine.backup[*] : backup.vault], [machine.name]))]',
    ...machines,
    baseline: ({ var: { machines } }) =>
      machines.map(({ name, backup }) => (backup ? backup.vault + "/" + name : name)),
  },
  {
    name: "splat-filter-retention",
    expression: "[for backup in var.machines[*].backup : backup.days if backup != null]",
    ...machines,
    baseline({ var: { machines } }) {
      const result = [];
      for (const { backup } of machines) if (backup !== null) result.push(backup.days);
      return result;
    },
  },
  {
    name: "concat-access-entries",
    expression: `{for entry in concat(
      [for account in var.readers : { account = account, level = "read" }],
      [for account in var.writers : { account = account, level = "write" }]
    ) : entry.account => entry.level}`,
    ...accounts,
    baseline({ var: { readers, writers } }) {
      const result = {};
      for (const account of readers) result[account] = "read";
      for (const account of writers) result[account] = "write";
      return result;
    },
  },
  {
    name: "join-concat-principals",
    expression: 'join("\\n", [for account in concat(var.readers, var.writers) : "allow ${account}"])',
    ...accounts,
    baseline({ var: { readers, writers } }) {
      const result = [];
      for (const account of readers) result.push("allow " + account);
      for (const account of writers) result.push("allow " + account);
      return result.join("\n");
    },
  },
  {
    name: "zipmap-rule-numbers",
    expression: "zipmap(var.writers, [for i, account in var.writers : (length(var.readers) + i + 1) * 100])",
    ...accounts,
    baseline({ var: { readers, writers } }) {
      const result = {};
      for (let i = 0; i < writers.length; i++) result[writers[i]] = (readers.length + i + 1) * 100;
      return result;
    },
  },
  {
    name: "flatten-command-flags",
    expression: 'flatten([for i, account in var.readers : ["--user", account, "--uid", "${5000 + i}x"]])',
    ...accounts,
    baseline({ var: { readers } }) {
      const result = [];
      for (let i = 0; i < readers.length; i++) result.push("--user", readers[i], "--uid", `${5000 + i}x`);
      return result;
    },
  },
  {
    name: "index-differences",
    expression: "[for i, weight in var.weights : weight - var.weights[i - 1] if i > 0]",
    ...weights,
    baseline({ var: { weights } }) {
      const result = [];
      for (let i = 1; i < weights.length; i++) result.push(weights[i] - weights[i - 1]);
      return result;
    },
  },
  {
    name: "index-checksum",
    expression: "sum([for i, weight in var.weights : weight * (i % 7 + 1) if i % 2 == 0]) % 97",
    ...weights,
    baseline({ var: { weights } }) {
      let total = 0;
      for (let i = 0; i < weights.length; i++) if (i % 2 === 0) total += weights[i] * ((i % 7) + 1);
      return total % 97;
    },
  },
  {
    name: "range-replica-zones",
    expression: "[for i, count in var.replicas : [for j in range(count) : var.zones[(i + j) % length(var.zones)]]]",
    types: "object({zones=list(string),replicas=list(number)})",
    createInput: defineInput((size, random) => ({
      zones: createList(3, random.nextName),
      replicas: createList(size / 2, () => 1 + random.nextInt(3)),
    })),
    baseline: ({ var: { replicas, zones } }) =>
      replicas.map((count, i) => {
        const result = [];
        for (let j = 0; j < count; j++) result.push(zones[(i + j) % zones.length]);
        return result;
      }),
  },
  {
    name: "range-step-ports",
    expression: "flatten([for span in var.spans : range(span.from, span.to + 1, 2)])",
    types: "object({spans=list(object({from=number,to=number}))})",
    createInput: defineInput((size, random) => ({
      spans: createList(size / 4, () => {
        const from = 1024 + random.nextInt(9000);
        return { from, to: from + random.nextInt(12) };
      }),
    })),
    baseline({ var: { spans } }) {
      const result = [];
      for (const { from, to } of spans) for (let port = from; port <= to; port += 2) result.push(port);
      return result;
    },
  },
];
