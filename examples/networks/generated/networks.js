import {
  begin, checked, fail, isText, located, member, noAttribute, noValueFor, notIterable, raise, readAnyFields,
  readFields, readSortedKeys, readString, spend,
} from "hcl2js/runtime";

export function subnets(scope) {
  begin();
  try {
    scope ??= {};
    const flat = [];
    const scopeFields = scope?.constructor === Object ? scope : checked(readAnyFields, scope, at[0]);
    let variables = scopeFields.var ?? {};
    if (variables?.constructor !== Object) variables = checked(readFields, variables, at[1]);
    let networks = variables.networks;
    if (networks === undefined) throw raise(noValueFor("var.networks"), at[2]);
    if (networks?.constructor !== Object) networks = checked(readFields, networks, at[3]) ?? fail(notIterable(null), at[2]);
    const keys = checked(readSortedKeys, networks, at[3]);
    spend(keys.length * 4);
    for (let i = 0; i < keys.length; i++) {
      const network_key = keys[i];
      let network = networks[network_key] ?? member(networks, network_key);
      if (network === undefined) continue;
      if (network?.constructor !== Object) network = checked(readFields, network, at[4], network_key) ?? fail(noAttribute(null, "subnets"), at[5]);
      let subnets2 = network.subnets;
      if (subnets2?.constructor !== Object) subnets2 = checked(readFields, subnets2, at[6], network_key) ?? fail(notIterable(null), at[7]);
      const keys2 = checked(readSortedKeys, subnets2, at[6], network_key);
      spend(keys2.length * 5);
      for (let j = 0; j < keys2.length; j++) {
        const subnet_key = keys2[j];
        let subnet = subnets2[subnet_key] ?? member(subnets2, subnet_key);
        if (subnet === undefined) continue;
        if (subnet?.constructor !== Object) subnet = checked(readFields, subnet, at[8], network_key, subnet_key) ?? fail(noAttribute(null, "cidr_block"), at[9]);
        let cidr_block = subnet.cidr_block;
        if (!isText(cidr_block)) cidr_block = checked(readString, cidr_block, at[10], network_key, subnet_key);
        flat.push({ network_key, subnet_key, cidr_block });
      }
    }
    return flat;
  } catch (error) {
    throw located(error, at[11]);
  }
}

const source = {
  filename: "examples/networks/networks.hcl",
  lines: {
    "10": "subnets = flatten([",
    "11": "  for network_key, network in var.networks : [",
    "12": "    for subnet_key, subnet in network.subnets : {",
    "15": "      cidr_block  = subnet.cidr_block"
  }
};

const at = [
  [source, 11, 31, 11, 34, [], []],
  [source, 11, 31, 11, 34, [], ["var"]],
  [source, 11, 31, 11, 43],
  [source, 11, 31, 11, 43, [], ["var", "networks"]],
  [source, 11, 31, 11, 43, [], ["var", "networks", null]],
  [source, 12, 38, 12, 46],
  [source, 12, 31, 12, 46, [], ["var", "networks", null, "subnets"]],
  [source, 12, 31, 12, 46],
  [source, 12, 31, 12, 46, [], ["var", "networks", null, "subnets", null]],
  [source, 15, 27, 15, 38],
  [source, 15, 21, 15, 38, [], ["var", "networks", null, "subnets", null, "cidr_block"]],
  [source, 10, 11, 18, 3],
];
//# sourceMappingURL=networks.js.map
