import {
  addToGroup, begin, checked, fail, isText, located, must, noAttribute, noValueFor, notIterable, raise, readAnyFields,
  readFields, readString, sortGroups, spend, toText,
} from "hcl2js/runtime";

export function by_role(scope) {
  begin();
  try {
    scope ??= {};
    const scopeFields = scope?.constructor === Object ? scope : checked(readAnyFields, scope, at[0]);
    let variables = scopeFields.var ?? {};
    if (variables?.constructor !== Object) variables = checked(readFields, variables, at[1]);
    const groups = {};
    let users = variables.users;
    if (users === undefined) throw raise(noValueFor("var.users"), at[2]);
    if (users?.constructor !== Object) users = checked(readFields, users, at[3]) ?? fail(notIterable(null), at[2]);
    let rounds = 0;
    for (let name in users) {
      if (!Object.prototype.hasOwnProperty.call(users, name)) continue;
      rounds++;
      let user = users[name];
      if (user === undefined) continue;
      if (user?.constructor !== Object) user = checked(readFields, user, at[4], name) ?? fail(noAttribute(null, "role"), at[5]);
      const role = user.role;
      const roleText = isText(role) ? role : must(toText(checked(readString, role, at[6], name), "Invalid object key"), at[7]);
      if (!isText(name)) name = checked(readString, name, at[4], name);
      addToGroup(groups, roleText, name);
    }
    spend(rounds * 4);
    sortGroups(groups);
    return groups;
  } catch (error) {
    throw located(error, at[8]);
  }
}

const source = {
  filename: "examples/users-by-role/users-by-role.hcl",
  lines: {
    "5": "by_role = { for name, user in var.users : user.role => name... }"
  }
};

const at = [
  [source, 5, 31, 5, 34, [], []],
  [source, 5, 31, 5, 34, [], ["var"]],
  [source, 5, 31, 5, 40],
  [source, 5, 31, 5, 40, [], ["var", "users"]],
  [source, 5, 31, 5, 40, [], ["var", "users", null]],
  [source, 5, 47, 5, 52],
  [source, 5, 43, 5, 52, [], ["var", "users", null, "role"]],
  [source, 5, 43, 5, 52],
  [source, 5, 11, 5, 65],
];
//# sourceMappingURL=users-by-role.js.map
