// Generates a call of each pure function, selected by its result type.
import { relaxConstraint } from "./data.js";
import { call, hcl, literal } from "./tree.js";
import { BOOL, listOf, mapOf, NUMBER, objectOf, generateType, setOf, STRING, formatType } from "./types.js";

/** Sample arguments, valid and invalid, for each string format that a function parses. */
const SAMPLE_STRINGS = {
  base64: ["", "YQ==", "SGVsbG8=", "w6k=", "ZcyB", "/w==", "SGk", "YQBiAA==", "YQ==\n"],
  charset: ["UTF-8", "UTF-16LE", "utf-16", "ISO-8859-1", "windows-1252", "Shift_JIS", "nope"],
  csv: ["a,b\n1,2\n", "a\n", 'a,b\r\n"x,y",""\r\n3,4', "a,a\n1,2", "a,b\n1", "", 'b,a\n\né,"q"""'],
  duration: ["1h", "-90m", "1.5s", "0", "24h1ns", "1d", "1000000h", ""],
  json: ["1", '"a"', "null", '[1, "a", null]', '{"a": 1, "b": [true]}', '{"a":1,"a":"x"}', "1e400", "0.10", "[", "[]"],
  layout: ["YYYY-MM-DD", "EEE, DD MMM YY hh:mm:ss ZZZ", "H:m AA 'at' Z", "EEEE MMMM D ZZZZZ", "YYY", "'", "x"],
  namespace: ["dns", "url", "oid", "x500", "6ba7b810-9dad-11d1-80b4-00c04fd430c8", "nope"],
  network: [
    "10.0.0.0/16",
    "10.1.2.3/24",
    "192.168.0.0/30",
    "0.0.0.0/0",
    "fd00::/56",
    "::1/128",
    "010.0.0.0/8",
    "10.0.0.0",
  ],
  pattern: [
    "a",
    ".",
    "",
    "[a-z]+",
    "^",
    "\\d*",
    "(a)|(b)",
    "(.)(.)?",
    "(?P<a>.)(?P<b>b)?",
    "(?i)A",
    "\\b",
    "\\pL",
    "(",
  ],
  replacement: ["", "-", "$1", "${1}x", "$0$0", "$$", "$a", "\u0301"],
  time: ["2021-01-01T23:30:00-08:00", "2020-02-29T00:00:00Z", "1999-12-31T12:05:09.5+05:30", "2021-02-30T00:00:00Z"],
  yaml: ["a: 1\nb: [x, true]", "- 1\n- a", "~", "on", "010", "1.50", "a: &x {b: 1}\nc: *x", "2002-03-04", "a: [", ""],
};
const VERBS = [
  ...["%s", "%s", "%v", "%q", "%5s", "%-4s|", "%.1s", "%#v", "%[1]v"].map((verb) => [verb, STRING]),
  ...["%d", "%v", "%03d", "%+d", "%x", "%b", "%f", "%.2f", "%8.3e", "%g", "%s"].map((verb) => [verb, NUMBER]),
  ["%t", BOOL],
  ["%v", listOf(STRING)],
  ["%#v", mapOf(NUMBER)],
];
const STRING_TO_STRING_FUNCTIONS =
  `base64encode base64sha256 base64sha512 basename chomp dirname lower md5 sha1 sha256 sha512 strrev
  title trimspace upper urlencode`.split(/\s+/);

function createArgumentGenerators(generator) {
  const { random } = generator;
  const pickSample = (values, type) =>
    random.nextBoolean(0.85) ? generator.generateDataNode(random.pick(values), type) : generator.generate(type);
  return {
    random,
    generate: (type) => generator.generate(type),
    generateSimilar: (type) => generator.generateSimilar(type),
    generateText: (family) => (family ? pickSample(SAMPLE_STRINGS[family], STRING) : generator.generate(STRING)),
    generateNumber: () => generator.generate(NUMBER),
    /** For a size or count argument: a large one would exhaust Terraform's time or memory. */
    generateSmallNumber: () =>
      generator.generateDataNode(random.pick([0, 0, 1, 1, 2, 2, 3, 4, 8, -1, -2, 0.5]), NUMBER),
    pickSample,
    generateArguments: (minCount, generateItem) => random.generateArray(minCount, 3, generateItem),
    /** At least `minCount` arguments of `type`, or sometimes one expanded list. */
    generateVariadic: (type, minCount = 1) =>
      random.nextBoolean(0.2)
        ? hcl`${generator.generate(listOf(type))} ...`
        : random.generateArray(minCount, 3, (index) =>
            index ? generator.generateSimilar(type) : generator.generate(type),
          ),
  };
}

function generateFormatCall(name, { random, generate, generateArguments }, wrap) {
  const verbs = generateArguments(0, () => random.pick(VERBS));
  const layout = verbs.map(([verb]) => verb).join(random.pick(["", "-", " %% "]));
  return call(
    name,
    literal(layout),
    verbs.map(([, type]) => generate(wrap(type))),
  );
}

function getStringCalls(argumentGenerators, generator) {
  const { random, generate, generateText, generateNumber, generateSmallNumber } = argumentGenerators;
  return [
    ...Array(4).fill(() => call(random.pick(STRING_TO_STRING_FUNCTIONS), generateText())),
    () => call(random.pick(["trim", "trimprefix", "trimsuffix"]), generateText(), generateText()),
    () => call("tostring", generator.generateAny(0)),
    () => call("join", generateText(), argumentGenerators.generateVariadic(listOf(STRING))),
    () => call("jsonencode", generator.generateAny()),
    () => call("yamlencode", generator.generateAny()),
    () => generateFormatCall("format", argumentGenerators, (type) => type),
    () => call("substr", generateText(), generateSmallNumber(), generateSmallNumber()),
    () => call("indent", generateSmallNumber(), generateText()),
    () =>
      call(
        "replace",
        generateText(),
        random.nextBoolean(0.5) ? generateText() : hcl`"/\${${generateText("pattern")}}/"`,
        generateText("replacement"),
      ),
    () => call("regex", generateText("pattern"), generateText()),
    () =>
      random.pick([
        () => call("base64decode", generateText("base64")),
        () => call("textdecodebase64", generateText("base64"), generateText("charset")),
        () => call("textencodebase64", generateText(), generateText("charset")),
        () => call("uuidv5", generateText("namespace"), generateText()),
        () =>
          call(
            "templatestring",
            generator.generateTemplateSource(),
            generate(objectOf({ a: STRING, b: listOf(NUMBER) })),
          ),
      ])(),
    () =>
      random.pick([
        () => call("formatdate", generateText("layout"), generateText("time")),
        () => call("timeadd", generateText("time"), generateText("duration")),
        () => call("cidrhost", generateText("network"), generateNumber()),
        () => call("cidrnetmask", generateText("network")),
        () => call("cidrsubnet", generateText("network"), generateSmallNumber(), generateNumber()),
      ])(),
  ];
}

function getNumberCalls({
  random,
  generate,
  generateText,
  generateNumber,
  generateSmallNumber,
  pickSample,
  generateVariadic,
}) {
  const item = generateType(random, 1);
  const generateLengthCall = () =>
    call("length", generate(random.pick([listOf(item), mapOf(item), setOf(item), STRING])));
  return [
    generateLengthCall,
    generateLengthCall,
    () => call(random.pick(["abs", "ceil", "floor", "signum"]), generateNumber()),
    () => call(random.pick(["min", "max"]), generateVariadic(NUMBER)),
    () => call("sum", generate(random.pick([listOf, setOf])(NUMBER))),
    () => call("index", generate(listOf(item)), generate(item)),
    () => call("tonumber", generate(random.pick([STRING, NUMBER]))),
    () =>
      random.pick([
        () => call("pow", generateNumber(), generateSmallNumber()),
        () => call("log", generateNumber(), generateNumber()),
        () =>
          call(
            "parseint",
            pickSample(["10", "-7", "ff", "Z", "99999999999999999999"], STRING),
            pickSample([2, 10, 16, 62], NUMBER),
          ),
        () => call("timecmp", generateText("time"), generateText("time")),
      ])(),
  ];
}

function getBoolCalls({ random, generate, generateSimilar, generateText }, generator) {
  const item = generateType(random, 1);
  return [
    () => call(random.pick(["alltrue", "anytrue"]), generate(listOf(BOOL))),
    () => call("contains", generate(random.pick([listOf, setOf])(item)), generateSimilar(item)),
    () => call(random.pick(["startswith", "endswith", "strcontains"]), generateText(), generateText()),
    () => call("tobool", generate(random.pick([STRING, BOOL]))),
    () => call("issensitive", generator.generateAny()),
  ];
}

function getListCalls(argumentGenerators, element) {
  const { random, generate, generateText, generateSmallNumber, generateArguments, generateVariadic } =
    argumentGenerators;
  const list = () => generate(listOf(element));
  const key = generateType(random, 0);
  const callsByElementKind = {
    string: [
      () => call("split", generateText(), generateText()),
      () => call("keys", generate(mapOf(generateType(random, 1)))),
      () => call(random.pick(["compact", "sort"]), list()),
      () => call("regexall", generateText("pattern"), generateText()),
      () =>
        generateFormatCall("formatlist", argumentGenerators, (type) => (random.nextBoolean(0.6) ? listOf(type) : type)),
      () => call("cidrsubnets", generateText("network"), generateArguments(0, generateSmallNumber)),
    ],
    number: [() => call("range", generateArguments(1, generateSmallNumber))],
    list: [
      () => call("chunklist", generate(element), generateSmallNumber()),
      () => call("setproduct", generateVariadic(element, 2)),
    ],
    tuple: [
      () =>
        call(
          "setproduct",
          Object.values(element.parts ?? {}).map((part) => generate(random.pick([listOf, setOf])(part))),
        ),
    ],
    object: [() => call("csvdecode", generateText("csv"))],
  };
  return [
    () => call("concat", generateVariadic(listOf(element))),
    () => call("coalescelist", generateVariadic(listOf(element))),
    () => call("flatten", generate(listOf(listOf(element)))),
    () => call("flatten", generate(listOf(random.pick([element, setOf(element), listOf(listOf(element))])))),
    () => call(random.pick(["distinct", "reverse", "tolist"]), generate(random.pick([listOf, listOf, setOf])(element))),
    () => call("tolist", list()),
    () => call("slice", list(), generateSmallNumber(), generateSmallNumber()),
    () => call("values", generate(mapOf(element))),
    () => call("matchkeys", list(), generate(listOf(key)), generate(listOf(key))),
    ...(callsByElementKind[element.kind] ?? []),
  ];
}

export function getCallGenerators(generator, type) {
  const argumentGenerators = createArgumentGenerators(generator);
  const { random, generate, generateVariadic } = argumentGenerators;
  const { element } = type;
  switch (type.kind) {
    case "string":
      return getStringCalls(argumentGenerators, generator);
    case "number":
      return getNumberCalls(argumentGenerators);
    case "bool":
      return getBoolCalls(argumentGenerators, generator);
    case "list":
      return getListCalls(argumentGenerators, element);
    case "set":
      return [
        () => call("toset", generate(listOf(element))),
        () => call(random.pick(["setunion", "setintersection"]), generateVariadic(type)),
        () => call("setsubtract", generate(type), argumentGenerators.generateSimilar(type)),
      ];
    case "map":
      return [
        () => call("merge", generateVariadic(type, 0)),
        () => call("merge", generateVariadic(type)),
        () => call("tomap", generate(type)),
        () => call("zipmap", generate(listOf(STRING)), generate(listOf(element))),
        ...(element.kind === "list" ? [() => call("transpose", generate(mapOf(listOf(STRING))))] : []),
      ];
    default:
      return [() => call(type.kind === "object" ? "merge" : "concat", generateVariadic(type))];
  }
}

/** Returns generators for calls whose result can have any `type`. */
export function getGenericCallGenerators(generator, type) {
  const { random, generate, generateSimilar, generateText, generateVariadic } = createArgumentGenerators(generator);
  const mapping = () =>
    generate(random.nextBoolean(0.7) ? mapOf(type) : objectOf({ a: type, b: generateType(random, 1) }));
  const lookup = () =>
    call("lookup", mapping(), generator.generateKey(), random.nextBoolean(0.9) ? generateSimilar(type) : []);
  const codec = random.pick(["json", "yaml"]);
  return [
    lookup,
    lookup,
    () => call("element", generate(listOf(type)), generator.generateIndex()),
    () => call("one", generate(random.pick([listOf, setOf])(type))),
    () => call(random.pick(["coalesce", "coalesce", "core::coalesce"]), generateVariadic(type)),
    () => call("convert", generateSimilar(type), formatType(relaxConstraint(random, type, null).type)),
    () =>
      call(`${codec}decode`, random.nextBoolean(0.7) ? call(`${codec}encode`, generate(type)) : generateText(codec)),
    () => call(random.pick(["nonsensitive", "ephemeralasnull"]), generate(type)),
  ];
}
