import type { EvaluationFailure } from "../../errors/failure.js";
import type { HclNumber } from "../../numbers/index.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { listOf, numberType, stringType } from "../../values/types.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import { describeExpectedNumber, toInt64 } from "../core/operands.js";
import { computeHostAddress, computeSubnet, describePrefixOverflow } from "./calculate.js";
import { formatAddress, formatIPv4, isMappedIPv4 } from "./format.js";
import { getIPv4Mask, parseNetwork, type Network } from "./parse.js";

function describeInvalidPrefix(text: string): () => string {
  return () =>
    `the "prefix" argument must be in CIDR notation, such as "10.0.0.0/16" or "fd00::/56"; received ${quoteString(text)}`;
}

function parsePrefixOrCallFailure(text: string): Network | EvaluationFailure {
  return parseNetwork(text) ?? createCallFailure(describeInvalidPrefix(text));
}

function parsePrefixOrArgumentFailure(text: string): Network | EvaluationFailure {
  return parseNetwork(text) ?? createArgumentFailure(0, describeInvalidPrefix(text));
}

/** Whether `n` is an unsigned integer of at most `bits` bits. `bits` must not exceed 32. */
function isUnsignedInteger(n: HclNumber, bits: number): n is number {
  return typeof n === "number" && n >>> 0 === n && Math.clz32(n) >= 32 - bits;
}

function formatSubnet(network: Network, newBits: HclNumber, number: HclNumber): string | EvaluationFailure {
  if (network.bits === 32 && isUnsignedInteger(newBits, 6) && isUnsignedInteger(number, newBits)) {
    const length = network.length + newBits;
    if (length <= 32) return `${formatIPv4(network.address | (number << (32 - length)))}/${length}`;
  }
  return computeSubnet(network, newBits, number);
}

/** Returns the address of host `hostnum` in a network. A negative number counts from the end. */
export const cidrhost = /* @__PURE__ */ defineFunction(
  {
    name: "cidrhost",
    parameters: [
      { name: "prefix", type: stringType, prepare: parsePrefixOrCallFailure },
      { name: "hostnum", type: numberType },
    ],
    returns: stringType,
  },
  (network, number) => {
    if (network.bits === 32 && typeof number === "number") {
      const hostBits = 32 - network.length;
      const offset = number < 0 ? 2 ** hostBits + number : number;
      if (Number.isInteger(number) && isUnsignedInteger(offset, hostBits)) return formatIPv4(network.address | offset);
    }
    return computeHostAddress(network, number);
  },
);

/** Returns the netmask of an IPv4 network in dotted-decimal notation. */
export const cidrnetmask = /* @__PURE__ */ defineFunction(
  {
    name: "cidrnetmask",
    parameters: [{ name: "prefix", type: stringType, prepare: parsePrefixOrCallFailure }],
    returns: stringType,
  },
  (network) => {
    if (network.bits === 32) return formatIPv4(getIPv4Mask(network.length));
    if (!isMappedIPv4(network.address))
      return createCallFailure('the "prefix" argument must be an IPv4 network; received an IPv6 network');
    return formatAddress(BigInt.asUintN(128, -1n << BigInt(128 - network.length)), 128);
  },
);

/** Returns subnet `netnum` of a network, with a prefix that is `newbits` bits longer. */
export const cidrsubnet = /* @__PURE__ */ defineFunction(
  {
    name: "cidrsubnet",
    parameters: [
      { name: "prefix", type: stringType, prepare: parsePrefixOrCallFailure },
      { name: "newbits", type: numberType },
      { name: "netnum", type: numberType },
    ],
    returns: stringType,
  },
  (network, newBits, number) => formatSubnet(network, newBits, number),
);

/** Terraform increments the address before a subnet, and treats a zero address or a family change as overflow. */
function canStartAt(network: Network, newBits: number, number: number): boolean {
  if (network.bits === 32) return network.address !== 0;
  const start = network.address | (BigInt(number) << BigInt(128 - network.length - newBits));
  return start !== 0n && !isMappedIPv4(start) && !isMappedIPv4(start - 1n);
}

/** Allocates consecutive subnets of a network, one for each `newbits` argument. */
export const cidrsubnets = /* @__PURE__ */ defineFunction(
  {
    name: "cidrsubnets",
    parameters: [{ name: "prefix", type: stringType, prepare: parsePrefixOrArgumentFailure }],
    rest: { name: "newbits", type: numberType },
    returns: /* @__PURE__ */ listOf(stringType),
  },
  (network, sizes) => {
    consumeBudget(sizes.length * 2);
    const subnets: string[] = [];
    // Has at most 32 fractional bits, so a double represents it exactly.
    let allocatedFraction = 0;
    for (let index = 0; index < sizes.length; index++) {
      const newBits = toInt64(sizes[index]);
      if (typeof newBits !== "number" || newBits < 1 || newBits > 32) {
        return createArgumentFailure(index + 1, describeExpectedNumber("an integer from 1 to 32", sizes[index]));
      }
      if (network.length + newBits > network.bits)
        return createArgumentFailure(index + 1, describePrefixOverflow(network, newBits));
      const count = 2 * ((1 << (newBits - 1)) >>> 0);
      const number = Math.ceil(allocatedFraction * count);
      if (number >= count || !canStartAt(network, newBits, number)) {
        return createArgumentFailure(
          index + 1,
          `the network has insufficient address space for a /${network.length + newBits} subnet`,
        );
      }
      allocatedFraction = (number + 1) / count;
      subnets.push(formatSubnet(network, newBits, number) as string);
    }
    return subnets;
  },
);
