// Integer and fractional arithmetic. The inputs are chosen so that doubles match Terraform to 12 significant digits.
import { defineInput, createList } from "./data.js";

const pools = {
  types: "object({pools=list(object({nodes=number,cores=number,used=number}))})",
  createInput: defineInput((size, random) => ({
    pools: createList(size / 3, () => ({
      nodes: 1 + random.nextInt(50),
      cores: 2 << random.nextInt(5),
      used: random.nextInt(400),
    })),
  })),
};

const order = {
  types: "object({tax=number,lines=list(object({price=number,quantity=number}))})",
  createInput: defineInput((size, random) => ({
    tax: 0.19,
    lines: createList(size / 2, () => ({ price: (1 + random.nextInt(9999)) / 100, quantity: 1 + random.nextInt(9) })),
  })),
};

export const workloads = [
  {
    name: "sum-cores",
    expression: "sum([for pool in var.pools : pool.nodes * pool.cores - pool.used])",
    ...pools,
    baseline({ var: { pools } }) {
      let total = 0;
      for (const pool of pools) total += pool.nodes * pool.cores - pool.used;
      return total;
    },
  },
  {
    name: "clamp-nodes",
    expression: "[for pool in var.pools : min(max(ceil(pool.used / pool.cores), 2), pool.nodes * 2)]",
    ...pools,
    baseline: ({ var: { pools } }) =>
      pools.map((pool) => Math.min(Math.max(Math.ceil(pool.used / pool.cores), 2), pool.nodes * 2)),
  },
  {
    name: "shard-ports",
    expression: "[for i, id in var.ids : 9000 + (id * 31 + i) % var.shards]",
    types: "object({shards=number,ids=list(number)})",
    createInput: defineInput((size, random) => ({ shards: 12, ids: createList(size, () => random.nextInt(1e6)) })),
    baseline: ({ var: { ids, shards } }) => ids.map((id, i) => 9000 + ((id * 31 + i) % shards)),
  },
  {
    name: "line-totals",
    isFractional: true,
    expression: "[for line in var.lines : line.price * line.quantity * (1 + var.tax)]",
    ...order,
    baseline: ({ var: { lines, tax } }) => lines.map((line) => line.price * line.quantity * (1 + tax)),
  },
  {
    name: "order-total",
    isFractional: true,
    expression: "sum([for line in var.lines : line.price * line.quantity])",
    ...order,
    baseline({ var: { lines } }) {
      let total = 0;
      for (const line of lines) total += line.price * line.quantity;
      return total;
    },
  },
  {
    name: "expensive-lines",
    isFractional: true,
    expression: "[for i, line in var.lines : i if line.price * line.quantity > 99.995]",
    ...order,
    baseline({ var: { lines } }) {
      const result = [];
      for (let i = 0; i < lines.length; i++) if (lines[i].price * lines[i].quantity > 99.995) result.push(i);
      return result;
    },
  },
  {
    name: "percent-used",
    isFractional: true,
    expression: "[for pool in var.pools : pool.used * 100 / (pool.nodes * pool.cores)]",
    ...pools,
    baseline: ({ var: { pools } }) => pools.map((pool) => (pool.used * 100) / (pool.nodes * pool.cores)),
  },
];
