// Address arithmetic in BigInt. Terraform range-checks only the low 64 bits of `hostnum` and `netnum`, and accepts some
// meaningless negative arguments. The resulting addresses are reproduced.
import type { EvaluationFailure } from "../../errors/failure.js";
import type { HclNumber } from "../../numbers/index.js";
import { consumeBudget } from "../../support/budget.js";
import { createCallFailure } from "../core/define.js";
import { describeExpectedNumber, toExactBigInt, toInt64 } from "../core/operands.js";
import { formatAddress, formatPrefix, isMappedIPv4 } from "./format.js";
import type { Network } from "./parse.js";

const OPERATION_COST = 15;

function getAbsoluteValue(n: bigint): bigint {
  return n < 0n ? -n : n;
}

function getAddress(network: Network): bigint {
  return network.bits === 32 ? BigInt(network.address >>> 0) : network.address;
}

/** Inserts `number` into the network address so that it ends at bit `length`. Returns `undefined` on overflow. */
function insertBits(network: Network, number: bigint, length: number): bigint | undefined {
  const address = getAbsoluteValue(getAddress(network) | (number << BigInt(network.bits - length)));
  return address >> BigInt(network.bits) === 0n ? address : undefined;
}

export function computeHostAddress(network: Network, hostNumber: HclNumber): string | EvaluationFailure {
  consumeBudget(OPERATION_COST);
  const number = toExactBigInt(hostNumber);
  if (number === undefined)
    return createCallFailure(describeExpectedNumber("an integer", hostNumber, 'the "hostnum" argument'));
  const hostCount = 1n << BigInt(network.bits - network.length);
  const isInRange = number < 0n ? -number <= hostCount : BigInt.asIntN(64, number) < hostCount;
  const end = isMappedIPv4(getAddress(network)) ? 32 : network.bits;
  const address = isInRange ? insertBits(network, number < 0n ? hostCount + number : number, end) : undefined;
  if (address !== undefined) return formatAddress(address, network.bits);
  return createCallFailure(
    () => `the "hostnum" argument is out of range for a /${network.length} network; received ${number}`,
  );
}

export function describePrefixOverflow({ bits, length }: Network, added: number): string {
  return `"newbits" must be at most ${bits - length} for a /${length} prefix of a ${bits}-bit address; received ${added}`;
}

export function computeSubnet(
  network: Network,
  newBits: HclNumber,
  networkNumber: HclNumber,
): string | EvaluationFailure {
  consumeBudget(OPERATION_COST);
  const added = Number(toInt64(newBits));
  if (Number.isNaN(added))
    return createCallFailure(describeExpectedNumber("a 64-bit integer", newBits, 'the "newbits" argument'));
  const number = toExactBigInt(networkNumber);
  if (number === undefined)
    return createCallFailure(describeExpectedNumber("an integer", networkNumber, 'the "netnum" argument'));
  const length = network.length + added;
  if (length > network.bits) return createCallFailure(describePrefixOverflow(network, added));
  // Go formats a prefix with an invalid mask as "<nil>".
  if (length < 0)
    return number === 0n
      ? "<nil>"
      : createCallFailure(`the "newbits" argument makes the prefix length negative; received ${added}`);
  const isInRange = added < 0 || BigInt.asUintN(64, getAbsoluteValue(number)) >> BigInt(added) === 0n;
  const address = isInRange ? insertBits(network, number, length) : undefined;
  if (address !== undefined) return formatPrefix(address, network.bits, length);
  return createCallFailure(() => `the "netnum" argument must be representable in ${added} bits; received ${number}`);
}
