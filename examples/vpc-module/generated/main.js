import {
  Deciders, Failure, addNew, attribute, begin, boxLayout, duplicateKey, invoke, isText, iteration, joinParts, located,
  mapReader, member, must, mustReturn, noAttribute, noElement, notIterable, prepared, primitiveArgument, put, raise,
  readFields, readPart, readString, sortedKeys, spend, stringType, toAnyText, toHost, toText,
} from "hcl2js/runtime";
import { flatten } from "hcl2js/runtime/functions/collection/index";
import { cidrhost } from "hcl2js/runtime/functions/network/index";
import {
  addResource, admitEach, callModule, checkVariable, configured, forEachOf, missingVariable, readBack, resourcesOf,
} from "hcl2js/runtime/module/index";

export default function evaluateModule(variables, context) {
  begin();
  try {
    const root = callModule(steps, variables, context);
    return {
      outputs: {
        subnet_blocks: toHost(root.output_subnet_blocks)
      },
      locals: {
        network_subnets: toHost(root.local_network_subnets)
      },
      resources: resourcesOf(root)
    };
  } catch (error) {
    throw located(error, at[0]);
  }
}

const source = {
  filename: "examples/vpc-module/main.tf",
  lines: {
    "1": "variable \"networks\" {",
    "9": "    condition     = alltrue([for network in var.networks : can(cidrhost(network.cidr_block, 0))])",
    "15": "  for_each = var.networks",
    "17": "  cidr_block = each.value.cidr_block",
    "21": "  network_subnets = flatten([",
    "22": "    for network_key, network in var.networks : [",
    "23": "      for subnet_key, subnet in network.subnets : {",
    "26": "        network_id  = aws_vpc.example[network_key].id",
    "27": "        cidr_block  = subnet.cidr_block",
    "34": "  for_each = {",
    "35": "    for subnet in local.network_subnets : \"${subnet.network_key}.${subnet.subnet_key}\" => subnet",
    "38": "  vpc_id            = each.value.network_id",
    "39": "  availability_zone = each.value.subnet_key",
    "40": "  cidr_block        = each.value.cidr_block",
    "43": "output \"subnet_blocks\" {",
    "45": "  value       = { for key, subnet in aws_subnet.example : key => subnet.cidr_block }"
  }
};

const at = [
  [source, 1, 1, 1, 20],
  [source, 15, 14, 15, 26],
  [source, 21, 3, 30, 5],
  [source, 34, 14, 36, 4],
  [source, 43, 1, 43, 23],
  [source, 9, 45, 9, 57],
  [source, 9, 21, 9, 98],
  [source, 17, 26, 17, 37],
  [source, 22, 33, 22, 45],
  [source, 23, 40, 23, 48],
  [source, 23, 33, 23, 48],
  [source, 26, 38, 26, 51],
  [source, 26, 51, 26, 54],
  [source, 27, 29, 27, 40],
  [source, 21, 21, 30, 5, [[source, 21, 29, 30, 4]]],
  [source, 35, 19, 35, 40],
  [source, 35, 52, 35, 64],
  [source, 35, 74, 35, 85],
  [source, 35, 46, 35, 64],
  [source, 35, 68, 35, 85],
  [source, 35, 43, 35, 87],
  [source, 38, 33, 38, 44],
  [source, 39, 33, 39, 44],
  [source, 40, 33, 40, 44],
  [source, 45, 72, 45, 83],
];

function readSubnetsItem(given) {
  const fields = given?.constructor === Object ? given : readFields(given);
  if (fields === null) return null;
  const cidr_block = fields.cidr_block;
  return {
    cidr_block: isText(cidr_block) ? cidr_block : readPart(readString, cidr_block, "cidr_block")
  };
}

const readSubnets = /* @__PURE__ */ mapReader(readSubnetsItem);

function readNetworksItem(given) {
  const fields = given?.constructor === Object ? given : readFields(given);
  if (fields === null) return null;
  const cidr_block = fields.cidr_block;
  const subnets = fields.subnets;
  return {
    cidr_block: isText(cidr_block) ? cidr_block : readPart(readString, cidr_block, "cidr_block"),
    subnets: readPart(readSubnets, subnets, "subnets")
  };
}

const readNetworks = /* @__PURE__ */ mapReader(readNetworksItem);

function varNetworks(scope) {
  const given = scope.run.variables.networks;
  scope.var_networks = given === undefined ? missingVariable() : readNetworks(given);
}

function varNetworksRules(scope) {
  let holdsForAll = true;
  const var_networks = scope.var_networks;
  if (var_networks === null) throw raise(notIterable(null), at[5]);
  let rounds = 0;
  for (const key in var_networks) {
    if (!Object.prototype.hasOwnProperty.call(var_networks, key)) continue;
    rounds++;
    const network = var_networks[key];
    let succeeds = false;
    attempt: {
      if (network === null) break attempt;
      const cidr_block = network.cidr_block;
      const cidr_blockText = cidr_block !== null ? cidr_block : primitiveArgument(toText, 0, null);
      if (cidr_blockText instanceof Failure) break attempt;
      const prefix = prepared(cidrhost, 0, cidr_blockText);
      if (prefix instanceof Failure) break attempt;
      const cidrhostResult = cidrhost(prefix, 0);
      if (cidrhostResult instanceof Failure) break attempt;
      succeeds = true;
    }
    if (!succeeds) holdsForAll = false;
  }
  spend(rounds * 3);
  if (holdsForAll !== true) checkVariable(scope, holdsForAll, "Each network needs a valid CIDR block.", at[6]);
}

const aws_vpc_example_info = { address: "aws_vpc.example", local: "aws_vpc.example" };

function awsVpcExample(scope) {
  const var_networks = scope.var_networks;
  if (var_networks === null) throw raise(forEachOf(scope, null), at[1]);
  admitEach(scope, var_networks);
  const keys = sortedKeys(var_networks);
  spend(keys.length * 5);
  const instances = {};
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const value = var_networks[key];
    if (value === null) throw raise(noAttribute(null, "cidr_block"), at[7]);
    const values = configured({ cidr_block: value.cidr_block });
    addResource(scope, aws_vpc_example_info, key, values);
    const self = readBack(scope, aws_vpc_example_info, key, values);
    put(instances, key, self);
  }
  scope.aws_vpc_example = instances;
}

const layout3 = {
  kind: "parts",
  parts: { cidr_block: stringType }
};

const layout2 = { kind: "each", part: layout3 };

const layout = { kind: "each", part: layout2 };

function localNetworkSubnets(scope) {
  const var_networks = scope.var_networks;
  if (var_networks === null) throw raise(notIterable(null), at[8]);
  const keys = sortedKeys(var_networks);
  spend(keys.length * 4);
  const result = new Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    const network_key = keys[i];
    const network = var_networks[network_key];
    if (network === null) throw raise(noAttribute(null, "subnets"), at[9]);
    const subnets = network.subnets;
    if (subnets === null) throw raise(notIterable(null), at[10]);
    const keys2 = sortedKeys(subnets);
    spend(keys2.length * 6);
    let id;
    const result2 = new Array(keys2.length);
    for (let j = 0; j < keys2.length; j++) {
      const subnet_key = keys2[j];
      const subnet = subnets[subnet_key];
      if (id === undefined) {
        const aws_vpc_example = scope.aws_vpc_example;
        const element = member(aws_vpc_example, network_key);
        if (element === undefined) throw raise(noElement(aws_vpc_example, network_key), at[11]);
        id = must(attribute(element, "id"), at[12]);
      }
      if (subnet === null) throw raise(noAttribute(null, "cidr_block"), at[13]);
      result2[j] = { network_key, subnet_key, network_id: id, cidr_block: subnet.cidr_block };
    }
    result[i] = result2;
  }
  const result2 = mustReturn(invoke(flatten, [boxLayout(layout, result)]), flatten, at[14]);
  scope.local_network_subnets = result2;
}

const aws_subnet_example_info = { address: "aws_subnet.example", local: "aws_subnet.example" };

function awsSubnetExample(scope) {
  const result = {};
  const collection = scope.local_network_subnets;
  const elements = must(iteration(collection, true), at[15]);
  const deciders = new Deciders();
  deciders.noteCollection(collection);
  spend(elements.values.length * 7);
  for (let i = 0; i < elements.values.length; i++) {
    const key = elements.keys ? elements.keys[i] : i;
    const subnet = elements.values[i];
    const network_key = must(attribute(subnet, "network_key"), at[16]);
    const subnet_key = must(attribute(subnet, "subnet_key"), at[17]);
    const string = must(toAnyText(network_key, "Invalid template interpolation value", true), at[18]);
    const string2 = must(toAnyText(subnet_key, "Invalid template interpolation value", true), at[19]);
    const string3 = must(toAnyText(deciders.excusing(joinParts([string, ".", string2]), true), "Invalid object key", true), at[20]);
    const key2 = deciders.note(string3);
    if (key2 === undefined) continue;
    if (!addNew(result, key2, subnet)) throw raise(duplicateKey(key2), at[20]);
  }
  const result2 = deciders.applyTo(result);
  const entries = must(forEachOf(scope, result2), at[3]);
  admitEach(scope, entries);
  const keys = sortedKeys(entries);
  spend(keys.length * 8);
  const instances = {};
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const value = entries[key];
    const network_id = must(attribute(value, "network_id"), at[21]);
    const subnet_key = must(attribute(value, "subnet_key"), at[22]);
    const cidr_block = must(attribute(value, "cidr_block"), at[23]);
    const values = configured({ vpc_id: network_id, availability_zone: subnet_key, cidr_block });
    addResource(scope, aws_subnet_example_info, key, values);
    const self = readBack(scope, aws_subnet_example_info, key, values);
    put(instances, key, self);
  }
  scope.aws_subnet_example = instances;
}

function outputSubnetBlocks(scope) {
  const result = {};
  const aws_subnet_example = scope.aws_subnet_example;
  const keys = sortedKeys(aws_subnet_example);
  spend(keys.length * 4);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const subnet = aws_subnet_example[key];
    const cidr_block = must(attribute(subnet, "cidr_block"), at[24]);
    put(result, key, cidr_block);
  }
  scope.output_subnet_blocks = result;
}

const steps = [
  [varNetworks, 0, at[0], [], "variable", "networks"],
  [varNetworksRules, 0, at[0], [0], "validation", "networks"],
  [awsVpcExample, 0, at[1], [0, 1], "resource"],
  [localNetworkSubnets, 0, at[2], [0, 1, 2]],
  [awsSubnetExample, 0, at[3], [3], "resource"],
  [outputSubnetBlocks, 0, at[4], [4]],
];
//# sourceMappingURL=main.js.map
