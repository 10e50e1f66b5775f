import { randomBytes } from "@noble/hashes/utils.js";
import { encodeBase64, hashSync } from "bcryptjs";
import { consumeBudget } from "../../support/budget.js";
import { numberType, stringType } from "../../values/types.js";
import { encodeUtf8 } from "../core/bytes.js";
import { createCallFailure, defineFunction } from "../core/define.js";
import { describeExpectedNumber, toInt64 } from "../core/operands.js";

const DEFAULT_COST = 10;
const MIN_COST = 4;
const MAX_COST = 31;
const BUDGET_PER_ROUND = 600;

/** Hashes a password with bcrypt and a random salt. The default cost is 10. */
export const bcrypt = /* @__PURE__ */ defineFunction(
  {
    name: "bcrypt",
    parameters: [{ name: "str", type: stringType }],
    // Not `restLimit`: Terraform attributes a third argument to the call.
    rest: { name: "cost", type: numberType },
    returns: stringType,
    impure: "unknown",
  },
  (password, costs) => {
    if (costs.length > 1) return createCallFailure(`expected at most 2 arguments; received ${costs.length + 1}`);
    const requestedCost = Number(toInt64(costs[0] ?? DEFAULT_COST));
    if (Number.isNaN(requestedCost) || requestedCost > MAX_COST)
      return createCallFailure(
        describeExpectedNumber("an integer no greater than 31", costs[0], 'the "cost" argument'),
      );
    if (encodeUtf8(password).length > 72) return createCallFailure('the "str" argument exceeds 72 bytes');
    const cost = requestedCost < MIN_COST ? DEFAULT_COST : requestedCost;
    consumeBudget(2 ** cost * BUDGET_PER_ROUND);
    return hashSync(password, `$2a$${`${cost}`.padStart(2, "0")}$${encodeBase64(randomBytes(16), 16)}`);
  },
);
