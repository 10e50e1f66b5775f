import test from "ava";
import { constantFrom, integer, ipV4, nat, oneof, sample as fcSample, tuple } from "fast-check";
import { EvaluationFailure } from "../../../../dist/runtime/errors/failure.js";
import { cidrhost, cidrsubnet } from "../../../../dist/runtime/functions/network/index.js";
import { computeHostAddress, computeSubnet } from "../../../../dist/runtime/functions/network/calculate.js";
import { parseNetwork } from "../../../../dist/runtime/functions/network/parse.js";
import { callFunction } from "../../../support/call-function.js";

const seed = 20240531;

const number = oneof(integer({ min: -3, max: 34 }), constantFrom(0.5, -0, Infinity, 2 ** 53, -(2n ** 63n), 2n ** 200n));

test("IPv4 in 32-bit integers agrees with the BigInt arithmetic", async (t) => {
  const network = tuple(ipV4(), nat(32)).map((parts) => parts.join("/"));
  const count = oneof(number, integer(), nat(2 ** 32));
  const getValueOrDetail = (result) => (result instanceof EvaluationFailure ? result.detail : result);
  for (const [text, bits, n] of await fcSample(tuple(network, nat(33), count), { seed, numRuns: 3000 })) {
    t.is(
      getValueOrDetail(callFunction(cidrsubnet, text, bits, n)),
      getValueOrDetail(computeSubnet(parseNetwork(text), bits, n)),
    );
    t.is(
      getValueOrDetail(callFunction(cidrhost, text, n)),
      getValueOrDetail(computeHostAddress(parseNetwork(text), n)),
    );
  }
});
