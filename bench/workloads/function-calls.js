// Single calls: one per function that go-cty also implements, and those whose time must not grow quadratically.
import { defineInput, createList } from "./data.js";

const createIds = (size, random) => createList(size, () => `id-${random.nextInt(size)}`);

/** Input variables as `[type, createValue]`. A `createValue` without a `size` parameter returns a fixed-size value. */
const VARIABLES = {
  number: ["number", (random) => -(1 + random.nextInt(9999)) / 8],
  integer: ["number", (random) => 2 + random.nextInt(20)],
  digits: ["string", (random) => String(random.nextInt(1e6))],
  flag: ["string", (random) => random.nextElement(["true", "false"])],
  word: ["string", (random) => random.nextName(1)],
  null_string: ["string", () => null],
  time: ["string", (random) => `202${random.nextInt(10)}-03-1${random.nextInt(10)}T08:30:00Z`],
  text: ["string", (random, size) => `  ${createList(size, random.nextName).join(" ")}\n`],
  lines: ["string", (random, size) => createList(size, random.nextName).join("\n")],
  csv: [
    "string",
    (random, size) =>
      `name,port\n${createList(size / 2, (i) => `${random.nextName(i)},${random.nextInt(9000)}`).join("\n")}`,
  ],
  json: ["string", (random, size) => JSON.stringify(createList(size / 2, (id) => ({ id, name: random.nextName(id) })))],
  list: ["list(string)", (random, size) => createList(size, random.nextName)],
  duplicates: ["list(string)", (random, size) => createIds(size, random)],
  numbers: ["list(number)", (random, size) => createList(size, () => random.nextInt(1e6))],
  lists: ["list(list(string))", (random, size) => createList(size / 2, () => createList(2, random.nextName))],
  objects: ["list(object({id=number}))", (random, size) => createList(size, () => ({ id: random.nextInt(size) }))],
  map: ["map(string)", (random, size) => random.nextMap(size, random.nextWord)],
  maps: [
    "list(map(string))",
    (random, size) =>
      createList(size / 2, (i) => ({ [random.nextName(i)]: random.nextWord(), shared: random.nextWord() })),
  ],
  set: ["set(string)", (random, size) => createIds(size, random)],
  other_set: ["set(string)", (random, size) => createIds(size, random)],
};

/** Returns a workload whose input contains the variables that `expression` references. */
function defineCall(expression, baseline, name = /\w+/.exec(expression)[0]) {
  const referenced = Object.entries(VARIABLES).filter(([key]) => new RegExp(`\\bvar\\.${key}\\b`).test(expression));
  return {
    name,
    expression,
    types: `object({${referenced.map(([key, [type]]) => `${key}=${type}`)}})`,
    createInput: defineInput((size, random) =>
      Object.fromEntries(referenced.map(([key, [, createValue]]) => [key, createValue(random, size)])),
    ),
    hasFixedSize: referenced.every(([, [, createValue]]) => createValue.length < 2),
    baseline,
  };
}

export function splitIntoChunks(items, size) {
  const result = [];
  for (let i = 0; i < items.length; i += size) result.push(items.slice(i, i + size));
  return result;
}

const toSortedSet = (items) => [...new Set(items)].sort();

function selectByMembership(items, others, isMember) {
  const members = new Set(others);
  return items.filter((item) => members.has(item) === isMember);
}

const distinct = defineCall("distinct(var.duplicates)", (scope) => [...new Set(scope.var.duplicates)]);
const merge = defineCall("merge(var.maps...)", (scope) => Object.assign({}, ...scope.var.maps));
const setFunctions = [
  defineCall("toset(var.duplicates)", (scope) => toSortedSet(scope.var.duplicates)),
  defineCall("setunion(var.set, var.other_set)", (scope) => toSortedSet(scope.var.set.concat(scope.var.other_set))),
  defineCall("setintersection(var.set, var.other_set)", (scope) =>
    toSortedSet(selectByMembership(scope.var.set, scope.var.other_set, true)),
  ),
  defineCall("setsubtract(var.set, var.other_set)", (scope) =>
    toSortedSet(selectByMembership(scope.var.set, scope.var.other_set, false)),
  ),
  defineCall('setproduct(var.list, ["a", "b"])', (scope) => {
    const result = [];
    for (const item of scope.var.list) result.push([item, "a"], [item, "b"]);
    return result;
  }),
];

export const calls = [
  defineCall("abs(var.number)", (scope) => Math.abs(scope.var.number)),
  defineCall("ceil(var.number)", (scope) => Math.ceil(scope.var.number)),
  defineCall("floor(var.number)", (scope) => Math.floor(scope.var.number)),
  defineCall("log(var.integer, 2)", (scope) => Math.log2(scope.var.integer)),
  defineCall("max(var.numbers...)", (scope) => Math.max(...scope.var.numbers)),
  defineCall("min(var.numbers...)", (scope) => Math.min(...scope.var.numbers)),
  defineCall("parseint(var.digits, 16)", (scope) => parseInt(scope.var.digits, 16)),
  defineCall("pow(var.integer, 3)", (scope) => scope.var.integer ** 3),
  defineCall("signum(var.integer)", (scope) => Math.sign(scope.var.integer)),

  defineCall("chomp(var.text)", (scope) => scope.var.text.replace(/[\r\n]+$/, "")),
  defineCall("indent(2, var.lines)", (scope) => scope.var.lines.replaceAll("\n", "\n  ")),
  defineCall('join(",", var.list)', (scope) => scope.var.list.join(",")),
  defineCall("length(var.text)", (scope) => scope.var.text.length, "length-text"),
  defineCall("lower(var.text)", (scope) => scope.var.text.toLowerCase()),
  defineCall('replace(var.text, "-", "_")', (scope) => scope.var.text.replaceAll("-", "_")),
  defineCall('split(" ", var.text)', (scope) => scope.var.text.split(" ")),
  defineCall("strrev(var.text)", (scope) => [...scope.var.text].reverse().join("")),
  defineCall("substr(var.text, 4, -1)", (scope) => scope.var.text.slice(4)),
  defineCall("title(var.text)", (scope) => scope.var.text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())),
  defineCall('trim(var.text, " \\n")', (scope) => scope.var.text.trim()),
  defineCall('trimprefix(var.text, " ")', ({ var: { text } }) => (text.startsWith(" ") ? text.slice(1) : text)),
  defineCall("trimspace(var.text)", (scope) => scope.var.text.trim()),
  defineCall('trimsuffix(var.text, "\\n")', ({ var: { text } }) => (text.endsWith("\n") ? text.slice(0, -1) : text)),
  defineCall("upper(var.text)", (scope) => scope.var.text.toUpperCase()),

  defineCall(
    'format("%s-%03d", var.word, var.integer)',
    (scope) => `${scope.var.word}-${String(scope.var.integer).padStart(3, "0")}`,
  ),
  defineCall('formatlist("%s.%s", var.list, var.word)', (scope) =>
    scope.var.list.map((item) => `${item}.${scope.var.word}`),
  ),
  defineCall('regex("[0-9]+", var.text)', (scope) => /[0-9]+/.exec(scope.var.text)[0]),
  defineCall('regexall("[0-9]+", var.text)', (scope) => scope.var.text.match(/[0-9]+/g)),
  defineCall(
    'replace(var.text, "/[0-9]+/", "#")',
    (scope) => scope.var.text.replace(/[0-9]+/g, "#"),
    "replace-pattern",
  ),

  defineCall("chunklist(var.list, 2)", (scope) => splitIntoChunks(scope.var.list, 2)),
  defineCall("coalesce(var.null_string, var.word)", (scope) => scope.var.null_string || scope.var.word),
  defineCall("coalescelist([], var.list)", (scope) => scope.var.list),
  defineCall("compact(var.list)", (scope) => scope.var.list.filter(Boolean)),
  defineCall("concat(var.list, var.duplicates)", (scope) => scope.var.list.concat(scope.var.duplicates)),
  defineCall("contains(var.list, var.word)", (scope) => scope.var.list.includes(scope.var.word)),
  distinct,
  defineCall("element(var.list, var.integer)", ({ var: { list, integer } }) => list[integer % list.length]),
  defineCall("flatten(var.lists)", (scope) => [].concat(...scope.var.lists)),
  defineCall("keys(var.map)", (scope) => Object.keys(scope.var.map).sort()),
  defineCall("length(var.list)", (scope) => scope.var.list.length),
  defineCall('lookup(var.map, var.word, "none")', (scope) => scope.var.map[scope.var.word] ?? "none"),
  merge,
  defineCall("range(var.integer)", (scope) => {
    const result = [];
    for (let i = 0; i < scope.var.integer; i++) result.push(i);
    return result;
  }),
  defineCall("reverse(var.list)", (scope) => scope.var.list.toReversed()),
  defineCall("slice(var.list, 1, length(var.list))", (scope) => scope.var.list.slice(1)),
  defineCall("sort(var.list)", (scope) => scope.var.list.toSorted()),
  defineCall("values(var.map)", ({ var: { map } }) =>
    Object.keys(map)
      .sort()
      .map((key) => map[key]),
  ),
  defineCall("zipmap(var.list, var.numbers)", ({ var: { list, numbers } }) => {
    const result = {};
    for (let i = 0; i < list.length; i++) result[list[i]] = numbers[i];
    return result;
  }),
  ...setFunctions,

  defineCall("csvdecode(var.csv)", (scope) => {
    const [header, ...rows] = scope.var.csv.split("\n").map((line) => line.split(","));
    return rows.map((row) => {
      const record = {};
      for (let i = 0; i < header.length; i++) record[header[i]] = row[i];
      return record;
    });
  }),
  defineCall("jsondecode(var.json)", (scope) => JSON.parse(scope.var.json)),
  defineCall("jsonencode(var.objects)", (scope) => JSON.stringify(scope.var.objects)),
  defineCall('formatdate("YYYY-MM-DD", var.time)', (scope) => new Date(scope.var.time).toISOString().slice(0, 10)),
  defineCall(
    'timeadd(var.time, "90m")',
    (scope) => new Date(Date.parse(scope.var.time) + 5400_000).toISOString().slice(0, 19) + "Z",
  ),

  defineCall("can(tonumber(var.word))", (scope) => !Number.isNaN(Number(scope.var.word))),
  defineCall("try(var.list[var.integer], null)", (scope) => scope.var.list[scope.var.integer] ?? null),
  defineCall("tobool(var.flag)", (scope) => scope.var.flag === "true"),
  defineCall("tolist(var.list)", (scope) => scope.var.list),
  defineCall("tomap(var.map)", (scope) => scope.var.map),
  defineCall("tonumber(var.digits)", (scope) => Number(scope.var.digits)),
  defineCall("tostring(var.number)", (scope) => String(scope.var.number)),
];

export const growthCalls = [
  distinct,
  defineCall(
    "distinct(var.objects)",
    (scope) => [...new Map(scope.var.objects.map((item) => [item.id, item])).values()],
    "distinct-objects",
  ),
  defineCall(
    "[for id in var.duplicates : id if contains(var.set, id)]",
    (scope) => selectByMembership(scope.var.duplicates, scope.var.set, true),
    "contains-in-loop",
  ),
  defineCall(
    "[for id in var.duplicates : id if contains(toset(var.other_set), id)]",
    (scope) => selectByMembership(scope.var.duplicates, scope.var.other_set, true),
    "contains-toset-in-loop",
  ),
  ...setFunctions,
  merge,
];
