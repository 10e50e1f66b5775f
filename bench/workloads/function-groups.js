// One workload per group of built-in functions.
import { createHash } from "node:crypto";
import { parse as parseYaml } from "yaml";
import { splitIntoChunks } from "./function-calls.js";
import { defineInput, createList } from "./data.js";
import { computeHost, computeSubnet } from "./formats.js";

const defineListInput = (type, item) => ({
  types: `object({items=list(${type})})`,
  createInput: defineInput((size, random) => ({ items: createList(size, (i) => item(random, i)) })),
});

const names = defineListInput("string", (random, i) => random.nextName(i));

export const workloads = [
  {
    name: "numeric-functions",
    expression: "[for number in var.items : max(abs(number), pow(2, 4)) + floor(number / 8) * signum(number)]",
    ...defineListInput("number", (random) => random.nextInt(2000) - 1000),
    baseline: ({ var: { items } }) =>
      items.map((number) => Math.max(Math.abs(number), 2 ** 4) + Math.floor(number / 8) * Math.sign(number)),
  },
  {
    name: "string-functions",
    expression: '[for s in var.items : upper(substr(replace(trimsuffix(s, "0"), "-", "_"), 0, 8))]',
    ...names,
    baseline: ({ var: { items } }) =>
      items.map((s) => (s.endsWith("0") ? s.slice(0, -1) : s).replaceAll("-", "_").slice(0, 8).toUpperCase()),
  },
  {
    name: "format-functions",
    expression: '[for i, s in var.items : format("%-16s %5d %.2f", s, i, i / 4)]',
    ...names,
    baseline: ({ var: { items } }) =>
      items.map((s, i) => `${s.padEnd(16)} ${String(i).padStart(5)} ${(i / 4).toFixed(2)}`),
  },
  {
    name: "regex-functions",
    expression: '[for s in var.items : regex("^([a-z]+)-([0-9]+)$", s)]',
    ...names,
    baseline: ({ var: { items } }) => items.map((s) => /^([a-z]+)-([0-9]+)$/.exec(s).slice(1)),
  },
  {
    name: "collection-functions",
    expression: "chunklist(reverse(sort(concat(var.items, slice(var.items, 0, 2)))), 4)",
    ...names,
    baseline: ({ var: { items } }) => splitIntoChunks(items.concat(items.slice(0, 2)).sort().reverse(), 4),
  },
  {
    name: "set-functions",
    expression: "setsubtract(setunion(var.a, var.b), setintersection(var.a, var.b))",
    types: "object({a=set(string),b=set(string)})",
    createInput: defineInput((size, random) => ({
      a: createList(size / 2, () => `id-${random.nextInt(size)}`),
      b: createList(size / 2, () => `id-${random.nextInt(size)}`),
    })),
    baseline({ var: members }) {
      const a = new Set(members.a);
      const b = new Set(members.b);
      return [...a, ...b].filter((item) => a.has(item) !== b.has(item)).sort();
    },
  },
  {
    name: "encoding-functions",
    expression: "jsondecode(jsonencode(var.items))",
    ...defineListInput("object({id=number,name=string})", (random, id) => ({ id, name: random.nextName(id) })),
    baseline: ({ var: { items } }) => JSON.parse(JSON.stringify(items)),
  },
  {
    name: "base64-functions",
    expression: "[for s in var.items : urlencode(base64encode(s))]",
    ...names,
    baseline: ({ var: { items } }) => items.map((s) => encodeURIComponent(Buffer.from(s).toString("base64"))),
  },
  {
    name: "yaml-functions",
    expression: "yamldecode(var.text)",
    types: "object({text=string})",
    createInput: defineInput((size, random) => ({
      text: createList(size / 2, (i) => `- name: ${random.nextName(i)}\n  port: ${random.nextInt(9000)}\n`).join(""),
    })),
    baseline: ({ var: { text } }) => parseYaml(text),
  },
  {
    name: "time-functions",
    expression: '[for time in var.items : formatdate("YYYY-MM-DD hh:mm", timeadd(time, "36h"))]',
    ...defineListInput("string", (random) => new Date(random.nextInt(2e9) * 1000).toISOString().replace(".000", "")),
    baseline: ({ var: { items } }) =>
      items.map((time) => new Date(Date.parse(time) + 36 * 3600_000).toISOString().slice(0, 16).replace("T", " ")),
  },
  {
    name: "hash-functions",
    expression: "[for s in var.items : [md5(s), sha256(s)]]",
    ...names,
    baseline: ({ var: { items } }) =>
      items.map((s) => [createHash("md5").update(s).digest("hex"), createHash("sha256").update(s).digest("hex")]),
  },
  {
    name: "network-functions",
    expression: "[for cidr in var.items : cidrhost(cidrsubnet(cidr, 8, 3), 10)]",
    ...defineListInput("string", (random) => `10.${random.nextInt(256)}.0.0/16`),
    baseline: ({ var: { items } }) => items.map((cidr) => computeHost(computeSubnet(cidr, 8, 3), 10)),
  },
  {
    name: "conversion-functions",
    expression: "tolist([for s in var.items : tostring(tonumber(s) + 1)])",
    ...defineListInput("string", (random) => String(random.nextInt(1e6))),
    baseline: ({ var: { items } }) => items.map((s) => String(Number(s) + 1)),
  },
];
