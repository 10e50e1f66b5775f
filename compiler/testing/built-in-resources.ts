// The resources that have no effect outside the state, and so work with no mock.
import type { Body } from "../../runtime/module/arguments.js";
import { toFloat64, type HclNumber } from "../../runtime/numbers/index.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { anyType, listOf, stringType } from "../../runtime/values/types.js";
import { box, getElements, getType, isNull } from "../../runtime/values/values.js";
import type { Resource } from "../config/index.js";
import { isTerraformData } from "../config/terraform-data.js";
import type { AttributeSchema, BlockSchema } from "../schema/providers/model.js";
import type { SeededRandom } from "./random.js";

/** Throws an error that states `requirement` unless `isSatisfied`. */
export type RequireArgument = (isSatisfied: boolean, requirement: string) => void;

/** Each method receives the arguments that are set, without marks. */
export interface BuiltInResource {
  /** Returns `args` with the defaults of the provider. */
  readonly addDefaults?: (args: Body) => Body;
  /** Checks wholly known arguments. */
  readonly validate?: (args: Body, require: RequireArgument) => void;
  /** Returns the computed attributes that the plan has. Any other is unknown. */
  readonly plan?: (args: Body) => Body;
  /** Returns the computed attributes. Undefined if only the real provider can compute them. */
  readonly create: (args: Body, random: SeededRandom) => Body | undefined;
  /** The arguments whose change is an update, and the attributes that it recomputes. Any other change replaces. */
  readonly updatedAttributes?: readonly string[];
  /** For a computed attribute that repeats an argument, the name of the argument. */
  readonly copiedArguments?: Readonly<Record<string, string>>;
}

const DIGITS = "0123456789";
const LOWERCASE_LETTERS = "abcdefghijklmnopqrstuvwxyz";
const UPPERCASE_LETTERS = LOWERCASE_LETTERS.toUpperCase();
const SPECIAL_CHARACTERS = "!@#$%&*()-_=+[]{}<>:?";
const PET_ADJECTIVES = [
  "able",
  "brave",
  "calm",
  "eager",
  "fair",
  "gentle",
  "happy",
  "keen",
  "lucky",
  "merry",
  "noble",
  "proud",
  "quick",
  "sunny",
  "tidy",
  "witty",
];
const PET_NAMES = [
  "ant",
  "bison",
  "crane",
  "dove",
  "eel",
  "finch",
  "gecko",
  "heron",
  "ibex",
  "koala",
  "lynx",
  "mole",
  "newt",
  "otter",
  "panda",
  "quail",
];

const toNumber = (value: Value): number => toFloat64(value as HclNumber);

/** Returns `value` as a number of elements to generate, and charges for them. */
function toLength(value: Value): number {
  const length = Math.max(0, toNumber(value));
  consumeBudget(length);
  return length;
}

const generateNumericId = (random: SeededRandom): string =>
  random.nextString(1, "12345678") + random.nextString(18, DIGITS);

const requirePositive =
  (name: string): BuiltInResource["validate"] =>
  (args, require) =>
    require(toNumber(args[name]) >= 1, `${name} must be at least 1`);

function getCharacterClasses(args: Body): { isEnabled: boolean; minCount: number; alphabet: string }[] {
  const special = (args.override_special as string | undefined) || SPECIAL_CHARACTERS;
  return Object.entries({ numeric: DIGITS, lower: LOWERCASE_LETTERS, upper: UPPERCASE_LETTERS, special }).map(
    ([name, alphabet]) => ({ isEnabled: args[name] === true, minCount: toNumber(args[`min_${name}`]), alphabet }),
  );
}

function generateString(args: Body, random: SeededRandom): string {
  const length = toLength(args.length);
  const classes = getCharacterClasses(args);
  const required = classes.map(({ minCount, alphabet }) => random.nextString(minCount, alphabet)).join("");
  const enabled = classes.map(({ isEnabled, alphabet }) => (isEnabled ? alphabet : "")).join("");
  return random.shuffle([...(required + random.nextString(length - required.length, enabled))]).join("");
}

const randomString: BuiltInResource = {
  addDefaults(args) {
    // `number` is the deprecated name of `numeric`.
    const numeric = args.numeric ?? args.number ?? true;
    const minCounts = { min_lower: 0, min_numeric: 0, min_special: 0, min_upper: 0 };
    return { lower: true, upper: true, special: true, numeric, number: numeric, ...minCounts, ...args };
  },
  validate(args, require) {
    const classes = getCharacterClasses(args);
    const minLength = Math.max(
      1,
      classes.reduce((sum, { minCount }) => sum + minCount, 0),
    );
    require(toNumber(args.length) >=
      minLength, "length must be at least 1, and at least the sum of the min_ arguments");
    require(classes.some(({ isEnabled }) => isEnabled), "one of lower, upper, numeric and special must be true");
  },
  create(args, random) {
    const result = generateString(args, random);
    return { result, id: result };
  },
};

const randomPassword: BuiltInResource = {
  ...randomString,
  create: (args, random) => ({
    result: generateString(args, random),
    id: "none",
    // It has the format of a hash, but no HCL function can verify one.
    bcrypt_hash: `$2a$10$${random.nextString(53, DIGITS + LOWERCASE_LETTERS + UPPERCASE_LETTERS)}`,
  }),
};

const randomBytes: BuiltInResource = {
  validate: requirePositive("length"),
  create(args, random) {
    const bytes = random.nextBytes(toLength(args.length));
    return { base64: bytes.toBase64(), hex: bytes.toHex() };
  },
};

function createUuidResource(version?: number): BuiltInResource {
  return {
    create(_, random) {
      const uuid = random.nextUuid();
      const result = version ? `${uuid.slice(0, 14)}${version}${uuid.slice(15, 19)}8${uuid.slice(20)}` : uuid;
      return { result, id: result };
    },
  };
}

/** By type, with the prefix of its mode. With a `seed`, a result depends on Go's generator. */
const BUILT_IN_RESOURCES = new Map<string, BuiltInResource>(
  Object.entries<BuiltInResource>({
    null_resource: { create: (_, random) => ({ id: generateNumericId(random) }) },
    "data.null_data_source": {
      copiedArguments: { outputs: "inputs" },
      addDefaults: (args) => ({ has_computed_default: "default", ...args }),
      create: ({ inputs = null }, random) => ({ id: "static", outputs: inputs, random: generateNumericId(random) }),
    },
    random_string: randomString,
    random_password: randomPassword,
    "ephemeral.random_password": randomPassword,
    random_bytes: randomBytes,
    "ephemeral.random_bytes": randomBytes,
    random_uuid: createUuidResource(),
    random_uuid4: createUuidResource(4),
    random_uuid7: createUuidResource(7),
    random_id: {
      create({ byte_length, prefix = "" }, random) {
        const bytes = random.nextBytes(toLength(byte_length));
        const id = bytes.toBase64({ alphabet: "base64url", omitPadding: true });
        const [hex, base64] = [bytes.toHex(), bytes.toBase64()];
        return {
          id,
          b64_url: `${prefix}${id}`,
          b64_std: `${prefix}${base64}`,
          hex: `${prefix}${hex}`,
          dec: `${prefix}${BigInt(`0x0${hex}`)}`,
        };
      },
    },
    random_integer: {
      validate: ({ min, max }, require) => require(toNumber(min) <= toNumber(max), "min must not exceed max"),
      create({ min, max, seed }, random) {
        const result = toNumber(min) + random.nextInteger(toNumber(max) - toNumber(min) + 1);
        return seed ? undefined : { result, id: String(result) };
      },
    },
    random_pet: {
      addDefaults: (args) => ({ length: 2, separator: "-", ...args }),
      create({ length, prefix, separator }, random) {
        const pickWord = (words: readonly string[]): string => words[random.nextInteger(words.length)];
        const adjectives = Array.from({ length: toLength(length) - 1 }, () => pickWord(PET_ADJECTIVES));
        return { id: [...(prefix ? [prefix] : []), ...adjectives, pickWord(PET_NAMES)].join(separator as string) };
      },
    },
    random_shuffle: {
      copiedArguments: { result: "input" },
      create({ input, result_count, seed }, random) {
        const elements = getElements(input);
        const length = result_count === undefined ? elements.length : toLength(result_count);
        const result: Value[] = [];
        while (result.length < length && elements.length > 0)
          for (const element of random.shuffle(elements)) result.push(element);
        return seed ? undefined : { id: "-", result: box(listOf(stringType), result.slice(0, length)) };
      },
    },
  }),
);

const terraformData: BuiltInResource = {
  plan: ({ input = null }) => ({ output: isNull(input) ? input : new Unknown(getType(input)) }),
  create: ({ input = null }, random) => ({ id: random.nextUuid(), output: input }),
  updatedAttributes: ["input", "output"],
  copiedArguments: { output: "input" },
};

const argumentSchema: AttributeSchema = {
  type: anyType,
  required: false,
  optional: true,
  computed: false,
  sensitive: false,
  writeOnly: false,
};
const computedSchema: AttributeSchema = { ...argumentSchema, optional: false, computed: true };

export const TERRAFORM_DATA_SCHEMA: BlockSchema = {
  attributes: {
    id: { ...computedSchema, type: stringType },
    input: argumentSchema,
    output: computedSchema,
    triggers_replace: argumentSchema,
  },
  blocks: {},
};

export function findBuiltInResource(resource: Resource): BuiltInResource | undefined {
  const { mode, type, provider } = resource;
  if (isTerraformData(resource)) return terraformData;
  if (!provider.schema || !/^hashicorp\/(?:null|random)$/.test(provider.source)) return undefined;
  return BUILT_IN_RESOURCES.get(mode === "resource" ? type : `${mode}.${type}`);
}
