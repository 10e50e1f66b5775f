import { first_interfaces, first_servers_interfaces, ids, proxies } from "./generated/splats.js";

const servers = [
  { id: "web", interfaces: [{ name: "eth0" }, { name: "eth1" }] },
  { id: "db", interfaces: [{ name: "ens3" }] },
];

console.log(ids({ var: { servers } }));
console.log(first_interfaces({ var: { servers } }));
console.log(first_servers_interfaces({ var: { servers } }));
console.log(proxies({ var: {} }), proxies({ var: { proxy: "10.0.0.1" } }));
