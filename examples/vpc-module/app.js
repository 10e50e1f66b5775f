// node --import hcl2js/register examples/vpc-module/app.js
import network from "./main.tf";

const networks = {
  main: {
    cidr_block: "10.0.0.0/16",
    subnets: { "eu-west-1a": { cidr_block: "10.0.1.0/24" }, "eu-west-1b": { cidr_block: "10.0.2.0/24" } },
  },
  lab: { cidr_block: "10.1.0.0/16", subnets: { "eu-west-1a": { cidr_block: "10.1.1.0/24" } } },
};

// One network exists already, so its subnets get its id. That of the other is unknown.
const { outputs, resources } = network({ networks }, { known: { 'aws_vpc.example["main"]': { id: "vpc-1" } } });

console.log(resources);
console.log(outputs);
