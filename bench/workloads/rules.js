// Scalar rules that an application evaluates once per request, where call overhead dominates.
import { defineInput } from "./data.js";

export const workloads = [
  {
    name: "rule-access",
    hasFixedSize: true,
    expression: 'var.user.role == "admin" || (var.user.id == var.document.owner && !var.document.locked)',
    types: "object({user=object({id=number,role=string}),document=object({owner=number,locked=bool})})",
    createInput: defineInput((_, random) => ({
      user: { id: random.nextInt(2), role: random.nextElement(["admin", "editor", "viewer"]) },
      document: { owner: random.nextInt(2), locked: random.nextBoolean(0.3) },
    })),
    baseline: ({ var: { user, document } }) =>
      user.role === "admin" || (user.id === document.owner && !document.locked),
  },
  {
    name: "rule-rollout",
    hasFixedSize: true,
    expression: 'contains(["de", "fr", "nl"], var.country) && var.id % 100 < var.percent',
    types: "object({country=string,id=number,percent=number})",
    createInput: defineInput((_, random) => ({
      country: random.nextElement(["de", "nl", "us"]),
      id: random.nextInt(1e6),
      percent: 40,
    })),
    baseline: ({ var: { country, id, percent } }) =>
      (country === "de" || country === "fr" || country === "nl") && id % 100 < percent,
  },
  {
    name: "rule-name",
    hasFixedSize: true,
    expression: 'var.name != "" ? var.name : "${var.project}-${var.environment}"',
    types: "object({name=string,project=string,environment=string})",
    createInput: defineInput((_, random) => ({
      name: random.nextOptional(random.nextWord()) ?? "",
      project: random.nextWord(),
      environment: "prod",
    })),
    baseline: ({ var: { name, project, environment } }) => (name !== "" ? name : `${project}-${environment}`),
  },
  {
    name: "rule-shipping",
    hasFixedSize: true,
    isFractional: true,
    expression: "var.total >= 50 ? var.total * 0.95 : var.total + 4.99",
    types: "object({total=number})",
    createInput: defineInput((_, random) => ({ total: random.nextInt(10_000) / 100 })),
    baseline: ({ var: { total } }) => (total >= 50 ? total * 0.95 : total + 4.99),
  },
];
