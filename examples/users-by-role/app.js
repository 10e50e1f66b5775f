import { by_role } from "./generated/users-by-role.js";

const users = {
  ps: { role: "admin" },
  zq: { role: "viewer" },
  am: { role: "maintainer" },
  jb: { role: "maintainer" },
};

const groups = by_role({ var: { users } });
for (const role of Object.keys(groups).sort()) console.log(`${role}: ${groups[role].join(", ")}`);
