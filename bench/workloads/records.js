// Searching, counting and filtering a list of records, where the baseline does minimal work per element.
import { defineInput, createList } from "./data.js";

const service = "object({name=string,replicas=number,enabled=bool,cidrs=list(string),tags=map(string)})";

const services = {
  types: `object({query=string,services=list(${service})})`,
  createInput: defineInput((size, random) => ({
    query: random.nextName(1),
    services: createList(size / 2, (i) => ({
      name: random.nextName(i),
      replicas: random.nextInt(9),
      enabled: random.nextBoolean(0.5),
      cidrs: createList(2, () => `10.${random.nextInt(256)}.0.0/16`).slice(random.nextInt(3)),
      tags: { Team: random.nextWord() },
    })),
  })),
};

export const workloads = [
  {
    name: "search-by-name",
    expression: "[for service in var.services : service.replicas if service.name == var.query]",
    ...services,
    baseline({ var: { services, query } }) {
      const result = [];
      for (const service of services) if (service.name === query) result.push(service.replicas);
      return result;
    },
  },
  {
    name: "count-enabled",
    expression: "length([for service in var.services : service if service.enabled])",
    ...services,
    baseline({ var: { services } }) {
      let count = 0;
      for (const service of services) if (service.enabled) count++;
      return count;
    },
  },
  {
    name: "keep-enabled",
    expression: "[for service in var.services : service if service.enabled]",
    ...services,
    baseline: ({ var: { services } }) => services.filter((service) => service.enabled),
  },
  {
    name: "sum-splat",
    expression: "sum(var.services[*].replicas)",
    ...services,
    baseline({ var: { services } }) {
      let total = 0;
      for (const service of services) total += service.replicas;
      return total;
    },
  },
  {
    name: "short-names",
    expression: "alltrue([for service in var.services : length(service.name) <= 63])",
    ...services,
    baseline: ({ var: { services } }) => services.every(({ name }) => name.length <= 63),
  },
  {
    name: "default-cidrs",
    expression: '[for service in var.services : length(service.cidrs) > 0 ? service.cidrs : ["0.0.0.0/0"]]',
    ...services,
    baseline: ({ var: { services } }) => services.map(({ cidrs }) => (cidrs.length > 0 ? cidrs : ["0.0.0.0/0"])),
  },
];
