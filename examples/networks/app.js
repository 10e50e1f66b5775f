import { subnets } from "./generated/networks.js";

const networks = {
  private: {
    cidr_block: "10.1.0.0/16",
    subnets: { db2: { cidr_block: "10.1.2.0/24" }, db1: { cidr_block: "10.1.1.0/24" } },
  },
  dmz: { cidr_block: "10.2.0.0/16", subnets: { firewall: { cidr_block: "10.2.0.0/24" } } },
};

for (const { network_key, subnet_key, cidr_block } of subnets({ var: { networks } })) {
  console.log(`${network_key}.${subnet_key}: ${cidr_block}`);
}
