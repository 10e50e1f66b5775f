// Tags and other maps of strings.
import { defineInput, createList } from "./data.js";

const createResourceTags = (random) => ({
  Owner: random.nextOptional(random.nextWord()),
  Team: random.nextOptional(random.nextWord()),
  Tier: random.nextWord(),
});

export const workloads = [
  {
    name: "merge-tags",
    expression:
      '{for name, item in var.resources : name => merge(var.tags, item.tags, { Name = "${var.prefix}-${name}" })}',
    types: "object({prefix=string,tags=map(string),resources=map(object({tags=map(string)}))})",
    createInput: defineInput((size, random) => ({
      prefix: random.nextWord(),
      tags: { Environment: "prod", Team: random.nextWord(), ManagedBy: "terraform" },
      resources: random.nextMap(size / 3, () => ({ tags: createResourceTags(random) })),
    })),
    baseline({ var: { prefix, tags, resources } }) {
      const result = {};
      for (const name in resources) {
        const merged = Object.assign({}, tags, resources[name].tags);
        merged.Name = prefix + "-" + name;
        result[name] = merged;
      }
      return result;
    },
  },
  {
    name: "tag-list-unicode",
    expression:
      '[for key, value in var.tags : { key = key, value = value, propagate_at_launch = true } if value != ""]',
    types: "object({tags=map(string)})",
    createInput: defineInput((size, random) => ({
      tags: random.nextMap(
        size,
        () => (random.nextBoolean(0.1) ? "" : random.nextUnicodeName(0)),
        random.nextUnicodeName,
      ),
    })),
    baseline({ var: { tags } }) {
      const result = [];
      for (const key of Object.keys(tags).sort()) {
        const value = tags[key];
        if (value !== "") result.push({ key, value, propagate_at_launch: true });
      }
      return result;
    },
  },
  {
    name: "missing-tags",
    expression:
      "[for item in var.resources : item.id if !alltrue([for key in var.required : contains(keys(item.tags), key)])]",
    types: "object({required=list(string),resources=list(object({id=string,tags=map(string)}))})",
    createInput: defineInput((size, random) => ({
      required: ["Tier", "Owner"],
      resources: createList(size / 3, (i) => ({ id: random.nextName(i), tags: createResourceTags(random) })),
    })),
    baseline({ var: { required, resources } }) {
      const result = [];
      for (const { id, tags } of resources) if (!required.every((key) => Object.hasOwn(tags, key))) result.push(id);
      return result;
    },
  },
  {
    name: "zipmap-ids",
    expression: "zipmap(var.subnets[*].name, var.subnets[*].id)",
    types: "object({subnets=list(object({name=string,id=string}))})",
    createInput: defineInput((size, random) => ({
      subnets: createList(size / 2, (i) => ({ name: random.nextName(i), id: `subnet-${random.nextInt(1e9)}` })),
    })),
    baseline({ var: { subnets } }) {
      const result = {};
      for (const { name, id } of subnets) result[name] = id;
      return result;
    },
  },
];
