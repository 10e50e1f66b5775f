// Generates expressions from the whole grammar. They may be ill-typed, since Terraform supplies the expected result.
import { getCallGenerators, getGenericCallGenerators } from "./calls.js";
import { relaxConstraint, generateData, generateKey } from "./data.js";
import { generateHeredoc, generateTemplate } from "./templates.js";
import { access, call, hcl, literal, operation, joinNodes } from "./tree.js";
import {
  BOOL,
  isCompatibleType,
  listOf,
  mapOf,
  mapValues,
  NAMES,
  NUMBER,
  objectOf,
  generateType,
  setOf,
  generateSimilarType,
} from "./types.js";
import { STRING, tupleOf, formatType } from "./types.js";

const EXACT_NUMBERS = ["1e30", "9007199254740993", "0.30000000000000004", "1.0", "007", "1E-3", "18446744073709551616"];
const TEMPLATE_SOURCES = ["a", "${a}", "<${upper(a)}>", "${b}", "%{ for x in b }${x + 1},%{ endfor }", "${c}", "${"];
const SYMBOLS = ["k", "v", "x", "each_item", "result", "class", "a-b"];

/** Returns the probabilities for one expression. Most rates are zero, or nearly every expression would fail. */
export function generateStyle(random) {
  return {
    forms: random.pick([["literal"], ["untyped"], ["typed"], ["typed", "literal"], ["typed", "untyped", "literal"]]),
    typeErrorRate: random.pick([0, 0, 0, 0.02, 0.1]),
    nullRate: random.pick([0, 0, 0.03, 0.15]),
    sensitiveRate: random.pick([0, 0, 0, 0, 0.2]),
    unknownRate: random.pick([0, 0, 0, 0.2]),
    // Bugs cluster where a construct nests in itself, so each expression favours a few constructs.
    weights: mapValues({ choices: 1, loops: 1, calls: 1, operators: 1, text: 1 }, () => random.pick([0.5, 1, 1, 4])),
  };
}

export class Generator {
  /** `symbols` lists `{ node, type }` for each symbol in scope, and `usedVariables` for each variable so far. */
  constructor(random, style, depth, symbols = [], usedVariables = []) {
    Object.assign(this, { random, style, depth, symbols, usedVariables });
  }

  generate(targetType) {
    const { random, style } = this;
    const hasWrongType = random.nextBoolean(style.typeErrorRate);
    const type = !hasWrongType
      ? targetType
      : random.nextBoolean(0.5)
        ? generateSimilarType(random, targetType)
        : generateType(random);
    const inner = new Generator(random, style, this.depth - random.pick([1, 1, 2]), this.symbols, this.usedVariables);
    const node = this.depth <= 0 ? this.generateLeaf(type) : random.pickWeighted(inner.getProductions(type))();
    if (random.nextBoolean(style.sensitiveRate / 2)) return call("sensitive", node);
    return random.nextBoolean(style.unknownRate / 2) ? inner.generateUnknown(type, node) : node;
  }

  generateAny(depth) {
    return this.generate(generateType(this.random, depth));
  }

  /** Usually of `type`; otherwise a similar type, null, an empty collection or an error, to exercise unification. */
  generateSimilar(type) {
    return this.random.pickWeighted([
      [6, () => this.generate(type)],
      [3, () => this.generate(generateSimilarType(this.random, type))],
      [1, () => literal(null)],
      [type.element || type.parts ? 2 : 0, () => literal(["map", "object"].includes(type.kind) ? {} : [])],
      [2, () => this.generateFallible(type)],
    ])();
  }

  /** Generates an expression that is likely to fail, at its root or in a subexpression. */
  generateFallible(type) {
    const errorProneGenerator = Object.assign(Object.create(this), {
      style: { ...this.style, typeErrorRate: 0.3, nullRate: 0.2 },
    });
    return this.random.pickWeighted([
      [2, () => errorProneGenerator.generate(type)],
      [1, () => access(hcl`${this.generate(mapOf(type))}.${this.random.pick(["c", "nope"])}`)],
      [1, () => access(hcl`${this.generate(listOf(type))}[${this.random.pick(["2", "9"])}]`)],
    ])();
  }

  /** In a plan, `timestamp()` is unknown. */
  generateUnknown(type, node) {
    return this.random.pickWeighted([
      [3, () => operation(hcl`timestamp() == "" ? ${node} : null`)],
      [2, () => operation(hcl`timestamp() == "" ? ${node} : ${this.generateLeaf(type)}`)],
      [1, () => hcl`jsondecode(timestamp())`],
      [type === STRING ? 2 : 0, () => hcl`timestamp()`],
    ])();
  }

  /** Returns `roots` and their attributes and elements, to a depth of two. */
  findAccessPaths(roots) {
    const getChildPaths = ({ node, type }) =>
      Object.entries(type.parts ?? (type.kind === "set" || !type.element ? {} : { 0: type.element })).map(
        ([key, part]) => ({ node: access(hcl`${node}${this.generateStep(type, key)}`), type: part }),
      );
    const parts = roots.flatMap(getChildPaths);
    return [...roots, ...parts, ...parts.flatMap(getChildPaths)];
  }

  generateStep(type, partKey) {
    const key = type.kind === "map" ? "a" : partKey;
    return /\d/.test(key) ? `[${key}]` : this.random.nextBoolean(0.8) ? `.${key}` : `["${key}"]`;
  }

  generateLeaf(type) {
    const { random, style } = this;
    const roots =
      random.nextBoolean(0.8) && this.symbols.length > 0
        ? this.symbols
        : random.nextBoolean(0.4)
          ? this.usedVariables
          : [];
    const candidates = this.findAccessPaths(roots).filter((item) => isCompatibleType(item.type, type));
    if (candidates.length > 0) return random.pick(candidates).node;
    return this.generateDataNode(generateData(random, type, style.nullRate), type);
  }

  /** Returns `value` as a literal, a typed variable or an untyped variable, according to `form`. */
  generateDataNode(value, type, form = this.random.pick(this.style.forms)) {
    const { random, style } = this;
    if (form === "literal") return literal(value);
    const input = form === "typed" && random.nextBoolean(0.25) ? relaxConstraint(random, type, value) : { type, value };
    const data = { ...(form === "typed" && { type: formatType(input.type) }), value: input.value };
    const node = {
      data: random.nextBoolean(style.sensitiveRate / 4) ? { ...data, isSensitive: true } : data,
      isVariable: true,
    };
    this.usedVariables.push({ node, type });
    return node;
  }

  /** `templatestring` takes only a reference. */
  generateTemplateSource() {
    const node = this.generateDataNode(
      this.random.pick(TEMPLATE_SOURCES),
      STRING,
      this.random.pick(["typed", "untyped"]),
    );
    return { ...node, mustBeReference: true };
  }

  /** Returns the header of a `for`, a generator for its body, and its first symbol. */
  generateLoop() {
    const { random } = this;
    const inScope = this.findAccessPaths(this.symbols).filter(({ type }) => type.element);
    const reused = inScope.length > 0 && random.nextBoolean(0.6) ? random.pick(inScope) : undefined;
    const type = reused?.type ?? random.pick([listOf, listOf, mapOf, mapOf, setOf])(generateType(random));
    const collection =
      reused?.node ?? this.generate(random.nextBoolean(0.1) ? generateSimilarType(random, type) : type);
    const keyType = { list: NUMBER, map: STRING, set: type.element }[type.kind];
    const names = [...new Set(random.generateArray(1, 2, () => random.pick(SYMBOLS)))];
    const bound = names.map((name, index) => ({
      name,
      node: hcl`${name}`,
      type: index === names.length - 1 ? type.element : keyType,
    }));
    const symbols = [...this.symbols.filter(({ name }) => !names.includes(name)), ...bound];
    const body = new Generator(random, this.style, this.depth, symbols, this.usedVariables);
    return {
      head: ["for ", names.join(", "), " in ", { ...hcl`${collection}`, bindsTightly: true }],
      body,
      first: bound[0],
    };
  }

  generateFilter() {
    return this.random.nextBoolean(0.35) ? [" if ", this.generate(BOOL)] : [];
  }

  generateTupleFor(element) {
    const { head, body } = this.generateLoop();
    return hcl`[${head} : ${body.generate(element)}${body.generateFilter()}]`;
  }

  generateObjectFor(element) {
    const { head, body, first } = this.generateLoop();
    const groups = element.kind === "list" && this.random.nextBoolean(0.7);
    const key =
      !first.type.element && !first.type.parts && this.random.nextBoolean(0.6) ? first.node : body.generate(STRING);
    return hcl`{${head} : ${key} => ${groups ? [body.generate(element.element), " ..."] : body.generate(element)}${body.generateFilter()}}`;
  }

  generateSplat(element) {
    const { random } = this;
    const isLegacy = random.nextBoolean(0.2);
    let item = element;
    let steps = [];
    for (let count = random.nextInteger(3); count > 0; count--) {
      const [type, step] = random.pickWeighted([
        [4, () => [objectOf({ a: item, b: generateType(random, 1) }), ".a"]],
        [1, () => [mapOf(item), ".a"]],
        [steps[0] === ".0" ? 0 : 1, () => [listOf(item), isLegacy ? ".0" : "[0]"]],
        [isLegacy ? 0 : 1, () => [listOf(item), ["[", this.generateIndex(), "]"]]],
        [isLegacy ? 0 : 1, () => [listOf(item), "[*]"]],
      ])();
      [item, steps] = [type, [step, ...steps]];
    }
    const target = random.pick([listOf(item), listOf(item), setOf(item), tupleOf([item, item]), item]);
    return { ...access(hcl`${this.generate(target)}${isLegacy ? ".*" : "[*]"}${steps}`), isSplat: true };
  }

  generateIndex() {
    return this.random.nextBoolean(0.5) ? literal(this.random.pick([0, 0, 0, 1, "0"])) : this.generate(NUMBER);
  }

  generateKey() {
    return this.random.nextBoolean(0.5) ? literal(generateKey(this.random)) : this.generate(STRING);
  }

  generateObject(entries) {
    const entry = ([name, value]) => [
      this.random.nextBoolean(0.85) ? name : ["(", this.generateKey(), ")"],
      this.random.nextBoolean(0.9) ? " = " : " : ",
      value,
    ];
    return hcl`{${joinNodes(entries.map(entry))}}`;
  }

  generateChain(operators, operand) {
    const link = () => [` ${this.random.pick(operators)} `, operand()];
    return operation(hcl`${operand()}${this.random.generateArray(1, this.random.pick([1, 1, 3]), link)}`);
  }

  /** Returns `[weight, generate]` for each production that yields `type`. */
  getProductions(type) {
    const { random } = this;
    const { choices, calls } = this.style.weights;
    const name = random.pick(NAMES);
    const branches = () =>
      random.nextBoolean(0.5)
        ? [this.generate(type), this.generateSimilar(type)]
        : [this.generateSimilar(type), this.generate(type)];
    return [
      [2, () => this.generateLeaf(type)],
      [5 * choices, () => operation(hcl`${this.generate(BOOL)} ? ${joinNodes(branches(), " : ")}`)],
      [
        1.5 * choices,
        () =>
          call(
            "try",
            random.generateArray(1, 2, () => this.generateFallible(type)),
            this.generateSimilar(type),
          ),
      ],
      [1, () => access(hcl`${this.generate(listOf(type))}[${this.generateIndex()}]`)],
      [1, () => access(hcl`${this.generate(mapOf(type))}[${this.generateKey()}]`)],
      [1, () => access(hcl`${this.generate(objectOf({ [name]: type, d: generateType(random, 1) }))}.${name}`)],
      [0.5, () => access(hcl`${this.generate(tupleOf([type, generateType(random, 1)]))}[${this.generateIndex()}]`)],
      [0.4, () => (random.nextBoolean(0.5) ? hcl`(${this.generate(type)})` : hcl`"\${${this.generate(type)}}"`)],
      [2.5 * calls, () => random.pick(getGenericCallGenerators(this, type))()],
      [(type.parts ? 0.5 : 9) * calls, () => random.pick(getCallGenerators(this, type))()],
      ...this.getTypeProductions(type),
    ];
  }

  getTypeProductions({ kind, element, parts }) {
    const { random } = this;
    const { loops, operators, text } = this.style.weights;
    const generateBool = () => (random.nextBoolean(0.8) ? this.generate(BOOL) : this.generateSimilar(BOOL));
    const generateComparedType = () => generateType(random);
    const elements = (generateItem) =>
      random.generateArray(0, 3, (index) => generateItem(this.generate(element), index));
    switch (kind) {
      case "string":
        return [
          [5 * text, () => generateTemplate(this)],
          [0.7 * text, () => generateHeredoc(this)],
        ];
      case "number":
        return [
          [8 * operators, () => this.generateChain(["+", "-", "*", "/", "%"], () => this.generate(NUMBER))],
          [1, () => operation(hcl`-${this.generate(NUMBER)}`)],
          [0.5, () => hcl`${random.pick(EXACT_NUMBERS)}`],
        ];
      case "bool":
        return [
          [7 * operators, () => this.generateChain(["&&", "||"], generateBool)],
          [1.5, () => operation(hcl`!${generateBool()}`)],
          [
            3,
            () =>
              operation(hcl`${this.generate(NUMBER)} ${random.pick(["<", "<=", ">", ">="])} ${this.generate(NUMBER)}`),
          ],
          [
            6,
            (type = generateComparedType()) =>
              operation(hcl`${this.generate(type)} ${random.pick(["==", "!="])} ${this.generateSimilar(type)}`),
          ],
          [2, () => call("can", this.generateFallible(generateComparedType()))],
        ];
      case "list":
      case "set":
        return [
          [3, () => hcl`[${joinNodes(elements((item) => item))}]`],
          [(kind === "list" ? 8 : 1) * loops, () => this.generateTupleFor(element)],
          [(kind === "list" ? 4 : 1) * loops, () => this.generateSplat(element)],
        ];
      case "map":
        return [
          [3, () => this.generateObject(elements((item, index) => [NAMES[index], item]))],
          [8 * loops, () => this.generateObjectFor(element)],
        ];
      case "tuple":
        return [[12, () => hcl`[${joinNodes(parts.map((part) => this.generate(part)))}]`]];
      default:
        return [
          [12, () => this.generateObject(Object.entries(parts).map(([key, part]) => [key, this.generate(part)]))],
        ];
    }
  }
}

export function generateExpression(random, style = generateStyle(random)) {
  return new Generator(random, style, random.pick([1, 2, 3, 3, 4, 4, 5, 6])).generateAny();
}
