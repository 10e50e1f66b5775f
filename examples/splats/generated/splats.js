import {
  begin, checked, fail, isText, listReader, located, noAttribute, noElement, noValueFor, nullSplat, raise,
  readAnyFields, readFields, readItems, readPart, readString, spend,
} from "hcl2js/runtime";

export function ids(scope) {
  begin();
  try {
    scope ??= {};
    const scopeFields = scope?.constructor === Object ? scope : checked(readAnyFields, scope, at[0]);
    let variables = scopeFields.var ?? {};
    if (variables?.constructor !== Object) variables = checked(readFields, variables, at[1]);
    let servers = variables.servers;
    if (servers === undefined) throw raise(noValueFor("var.servers"), at[2]);
    if (!Array.isArray(servers)) servers = checked(readItems, servers, at[3]) ?? fail(nullSplat(), at[2]);
    spend(servers.length);
    const result = new Array(servers.length);
    for (let i = 0; i < servers.length; i++) {
      let item = servers[i];
      if (item?.constructor !== Object) item = checked(readFields, item, at[4], i) ?? fail(noAttribute(null, "id"), at[5]);
      let id = item.id;
      if (!isText(id)) id = checked(readString, id, at[6], i);
      result[i] = id;
    }
    return result;
  } catch (error) {
    throw located(error, at[7]);
  }
}

export function first_interfaces(scope) {
  begin();
  try {
    scope ??= {};
    const scopeFields = scope?.constructor === Object ? scope : checked(readAnyFields, scope, at[8]);
    let variables = scopeFields.var ?? {};
    if (variables?.constructor !== Object) variables = checked(readFields, variables, at[9]);
    let servers = variables.servers;
    if (servers === undefined) throw raise(noValueFor("var.servers"), at[10]);
    if (!Array.isArray(servers)) servers = checked(readItems, servers, at[11]) ?? fail(nullSplat(), at[10]);
    spend(servers.length);
    const result = new Array(servers.length);
    for (let i = 0; i < servers.length; i++) {
      let item = servers[i];
      if (item?.constructor !== Object) item = checked(readFields, item, at[12], i) ?? fail(noAttribute(null, "interfaces"), at[13]);
      let interfaces = item.interfaces;
      if (!Array.isArray(interfaces)) interfaces = checked(readItems, interfaces, at[14], i) ?? fail(noElement(null, 0), at[15]);
      let element = interfaces[0];
      if (element === undefined) throw raise(noElement(interfaces, 0), at[15]);
      if (element?.constructor !== Object) element = checked(readFields, element, at[16], i) ?? fail(noAttribute(null, "name"), at[17]);
      let name = element.name;
      if (!isText(name)) name = checked(readString, name, at[18], i);
      result[i] = name;
    }
    return result;
  } catch (error) {
    throw located(error, at[19]);
  }
}

export function first_servers_interfaces(scope) {
  begin();
  try {
    scope ??= {};
    const scopeFields = scope?.constructor === Object ? scope : checked(readAnyFields, scope, at[20]);
    let variables = scopeFields.var ?? {};
    if (variables?.constructor !== Object) variables = checked(readFields, variables, at[21]);
    let servers = variables.servers;
    if (servers === undefined) throw raise(noValueFor("var.servers"), at[22]);
    if (!Array.isArray(servers)) servers = checked(readItems, servers, at[23]) ?? fail(nullSplat(), at[22]);
    spend(servers.length);
    const result = new Array(servers.length);
    for (let i = 0; i < servers.length; i++) {
      let item = servers[i];
      if (item?.constructor !== Object) item = checked(readFields, item, at[24], i) ?? fail(noAttribute(null, "interfaces"), at[25]);
      const interfaces = item.interfaces;
      const interfaces2 = checked(readInterfaces, interfaces, at[26], i);
      result[i] = interfaces2;
    }
    const element = result[0];
    if (element === undefined) throw raise(noElement(result, 0), at[27]);
    return element;
  } catch (error) {
    throw located(error, at[28]);
  }
}

export function proxies(scope) {
  begin();
  try {
    scope ??= {};
    const scopeFields = scope?.constructor === Object ? scope : checked(readAnyFields, scope, at[29]);
    let variables = scopeFields.var ?? {};
    if (variables?.constructor !== Object) variables = checked(readFields, variables, at[30]);
    let proxy = variables.proxy;
    if (proxy === undefined) proxy = null;
    if (!isText(proxy)) proxy = checked(readString, proxy, at[31]);
    const items = proxy === null ? [] : [proxy];
    spend(items.length);
    const result = new Array(items.length);
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      result[i] = item;
    }
    return result;
  } catch (error) {
    throw located(error, at[32]);
  }
}

const source = {
  filename: "examples/splats/splats.hcl",
  lines: {
    "13": "ids = var.servers[*].id",
    "16": "first_interfaces = var.servers[*].interfaces[0].name",
    "19": "first_servers_interfaces = var.servers.*.interfaces[0]",
    "22": "proxies = var.proxy[*]"
  }
};

const at = [
  [source, 13, 7, 13, 10, [], []],
  [source, 13, 7, 13, 10, [], ["var"]],
  [source, 13, 7, 13, 18],
  [source, 13, 7, 13, 18, [], ["var", "servers"]],
  [source, 13, 7, 13, 18, [], ["var", "servers", null]],
  [source, 13, 21, 13, 24],
  [source, 13, 18, 13, 24, [], ["var", "servers", null, "id"]],
  [source, 13, 7, 13, 24],
  [source, 16, 20, 16, 23, [], []],
  [source, 16, 20, 16, 23, [], ["var"]],
  [source, 16, 20, 16, 31],
  [source, 16, 20, 16, 31, [], ["var", "servers"]],
  [source, 16, 20, 16, 31, [], ["var", "servers", null]],
  [source, 16, 34, 16, 45],
  [source, 16, 31, 16, 45, [], ["var", "servers", null, "interfaces"]],
  [source, 16, 45, 16, 48],
  [source, 16, 31, 16, 48, [], ["var", "servers", null, "interfaces", 0]],
  [source, 16, 48, 16, 53],
  [source, 16, 31, 16, 53, [], ["var", "servers", null, "interfaces", 0, "name"]],
  [source, 16, 20, 16, 53],
  [source, 19, 28, 19, 31, [], []],
  [source, 19, 28, 19, 31, [], ["var"]],
  [source, 19, 28, 19, 39],
  [source, 19, 28, 19, 39, [], ["var", "servers"]],
  [source, 19, 28, 19, 39, [], ["var", "servers", null]],
  [source, 19, 41, 19, 52],
  [source, 19, 39, 19, 52, [], ["var", "servers", null, "interfaces"]],
  [source, 19, 52, 19, 55],
  [source, 19, 28, 19, 55],
  [source, 22, 11, 22, 14, [], []],
  [source, 22, 11, 22, 14, [], ["var"]],
  [source, 22, 11, 22, 20, [], ["var", "proxy"]],
  [source, 22, 11, 22, 23],
];

function readInterfacesItem(given) {
  const fields = given?.constructor === Object ? given : readFields(given);
  if (fields === null) return null;
  const name = fields.name;
  return {
    name: isText(name) ? name : readPart(readString, name, "name")
  };
}

const readInterfaces = /* @__PURE__ */ listReader(readInterfacesItem);
//# sourceMappingURL=splats.js.map
