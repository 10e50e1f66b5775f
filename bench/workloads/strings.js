// String pipelines, `format` and templates.
import { defineInput, createList } from "./data.js";

export const workloads = [
  {
    name: "label-ids",
    expression: `[for label in var.labels :
      lower(join("-", compact([var.namespace, label.stage, replace(label.name, "/[^a-zA-Z0-9-]/", "")])))
    ]`,
    types: "object({namespace=string,labels=list(object({stage=string,name=string}))})",
    createInput: defineInput((size, random) => ({
      namespace: "Acme",
      labels: createList(size / 2, (i) => ({
        stage: random.nextElement(["Prod", "Dev", ""]),
        name: `My_${random.nextName(i)}`,
      })),
    })),
    baseline: ({ var: { namespace, labels } }) =>
      labels.map(({ stage, name }) =>
        [namespace, stage, name.replace(/[^a-zA-Z0-9-]/g, "")].filter(Boolean).join("-").toLowerCase(),
      ),
  },
  {
    name: "slugs-unicode",
    expression: '[for title in var.titles : lower(replace(trimspace(title), " ", "-"))]',
    types: "object({titles=list(string)})",
    createInput: defineInput((size, random) => ({
      titles: createList(size, (i) => ` ${random.nextUnicodeName(i)} ${random.nextWord()}\n`),
    })),
    baseline: ({ var: { titles } }) => titles.map((title) => title.trim().replaceAll(" ", "-").toLowerCase()),
  },
  {
    name: "arn-accounts",
    expression: '[for arn in var.arns : split(":", arn)[4]]',
    types: "object({arns=list(string)})",
    createInput: defineInput((size, random) => ({
      arns: createList(size, (i) => `arn:aws:sqs:eu-west-1:${1e11 + random.nextInt(1e9)}:${random.nextName(i)}`),
    })),
    baseline: ({ var: { arns } }) => arns.map((arn) => arn.split(":")[4]),
  },
  {
    name: "strip-prefix",
    expression: '[for member in var.members : trimprefix(member, "user:") if startswith(member, "user:")]',
    types: "object({members=list(string)})",
    createInput: defineInput((size, random) => ({
      members: createList(size, (i) => `${random.nextElement(["user", "group"])}:${random.nextName(i)}@example.com`),
    })),
    baseline({ var: { members } }) {
      const result = [];
      for (const member of members) if (member.startsWith("user:")) result.push(member.slice(5));
      return result;
    },
  },
  {
    name: "invalid-names",
    expression: '[for name in var.names : name if !can(regex("^[a-z][a-z0-9-]{2,31}$", name))]',
    types: "object({names=list(string)})",
    createInput: defineInput((size, random) => ({
      names: createList(size, (i) => random.nextName(i) + (random.nextBoolean(0.3) ? "_Old" : "")),
    })),
    baseline: ({ var: { names } }) => names.filter((name) => !/^[a-z][a-z0-9-]{2,31}$/.test(name)),
  },
  {
    name: "format-hosts",
    expression: '[for i, role in var.roles : format("%s-%s-%03d", var.environment, role, i + 1)]',
    types: "object({environment=string,roles=list(string)})",
    createInput: defineInput((size, random) => ({ environment: "prod", roles: createList(size, random.nextWord) })),
    baseline: ({ var: { environment, roles } }) =>
      roles.map((role, i) => `${environment}-${role}-${String(i + 1).padStart(3, "0")}`),
  },
  {
    name: "template-config",
    expression: '"%{for s in var.servers}server ${s.host}:${s.port}%{if s.backup} backup%{endif};\\n%{endfor}"',
    types: "object({servers=list(object({host=string,port=number,backup=bool}))})",
    createInput: defineInput((size, random) => ({
      servers: createList(size / 3, (i) => ({
        host: random.nextName(i),
        port: 8000 + random.nextInt(100),
        backup: random.nextBoolean(0.2),
      })),
    })),
    baseline({ var: { servers } }) {
      let result = "";
      for (const s of servers) result += `server ${s.host}:${s.port}${s.backup ? " backup" : ""};\n`;
      return result;
    },
  },
  {
    name: "template-unicode",
    expression:
      '[for office in var.offices : "${upper(substr(office.city, 0, 3))} → ${office.city} (${office.desks})"]',
    types: "object({offices=list(object({city=string,desks=number}))})",
    createInput: defineInput((size, random) => ({
      offices: createList(size / 2, (i) => ({ city: random.nextUnicodeName(i), desks: random.nextInt(500) })),
    })),
    baseline: ({ var: { offices } }) =>
      offices.map(({ city, desks }) => `${city.slice(0, 3).toUpperCase()} → ${city} (${desks})`),
  },
];
