// The JavaScript peers. Each parses or compiles its expression once, before timing, with its fastest API.
import { Environment } from "@marcbachmann/cel-js";
import jmespath from "jmespath";
import { LogicEngine } from "json-logic-engine";
import jsonata from "jsonata";
import { peerExpressions } from "../workloads/peer-expressions.js";

const cel = new Environment({
  unlistedVariablesAreDyn: true,
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
});

const compilers = {
  jsonata(source) {
    const expression = jsonata(source);
    return { run: (scope) => expression.evaluate(scope.var), isAsync: true };
  },
  // jmespath has no public API to run a parsed expression, so its time includes parsing.
  jmespath: (source) => ({ run: (scope) => jmespath.search(scope.var, source) }),
  cel(source) {
    const expression = cel.parse(source);
    if (source.startsWith("items.")) return { run: (scope) => expression({ items: scope.var.list }) };
    return { run: (scope) => expression(scope.var) };
  },
  jsonLogic(source) {
    const rule = new LogicEngine().build(source);
    return { run: (scope) => rule(scope.var) };
  },
};

/** Returns the peer implementations of a workload, keyed by engine. */
export const createEngines = ({ name }) =>
  Object.fromEntries(
    Object.entries(peerExpressions[name] ?? {}).map(([engine, source]) => [
      engine,
      { ...compilers[engine](source), allowsSingleSample: true },
    ]),
  );
