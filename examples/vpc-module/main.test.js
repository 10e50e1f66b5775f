// A test of the module's logic, with no Terraform, provider or credentials.
import { readFileSync } from "node:fs";
import test from "ava";
import { evaluateModule, isUnknown, VariablesError } from "hcl2js";

const files = { "main.tf": readFileSync(new URL("main.tf", import.meta.url)) };
const plan = (networks, known) => evaluateModule(files, { networks }, { known });

const main = {
  cidr_block: "10.0.0.0/16",
  subnets: { a: { cidr_block: "10.0.1.0/24" }, b: { cidr_block: "10.0.2.0/24" } },
};

test("every subnet of every network is created", (t) => {
  const { resources, outputs } = plan({ main, empty: { cidr_block: "10.1.0.0/16", subnets: {} } });
  t.deepEqual(Object.keys(resources), [
    'aws_vpc.example["empty"]',
    'aws_vpc.example["main"]',
    'aws_subnet.example["main.a"]',
    'aws_subnet.example["main.b"]',
  ]);
  t.deepEqual(outputs.subnet_blocks, { "main.a": "10.0.1.0/24", "main.b": "10.0.2.0/24" });
});

test("a subnet belongs to its own network", (t) => {
  const { resources } = plan({ main, other: main }, { 'aws_vpc.example["main"]': { id: "vpc-1" } });
  t.is(resources['aws_subnet.example["main.a"]'].vpc_id, "vpc-1");
  t.true(isUnknown(resources['aws_subnet.example["other.a"]'].vpc_id));
});

test("a bad CIDR block is refused", (t) => {
  const error = t.throws(() => plan({ main: { ...main, cidr_block: "10.0.0.0" } }), { instanceOf: VariablesError });
  t.like(error.problems, [{ variable: "networks", message: "Each network needs a valid CIDR block." }]);
});
