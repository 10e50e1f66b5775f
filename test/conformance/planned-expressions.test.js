// Runs each expression that was recorded from a complete plan, in every form that the differential tester compiles.
import test from "ava";
import { findMismatch } from "../differential/compare.js";
import { loadCases } from "../support/recorded-cases.js";

for (const { id, expr, vars, answer } of loadCases("planned-expressions/*"))
  test(id, (t) => t.is(findMismatch({ expr, vars }, answer), undefined, expr));
