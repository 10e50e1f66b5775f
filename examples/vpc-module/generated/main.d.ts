import type { ModuleContext, UnknownValue } from "hcl2js/runtime";

export type Variables = {
  /** The networks to create, each with its subnets by availability zone. */
  readonly networks: Entries<{
    readonly cidr_block: string;
    readonly subnets: Entries<{ readonly cidr_block: string }>;
  }>;
};

export type Outputs = {
  /** The CIDR block of each subnet. */
  subnet_blocks: Record<string, unknown>;
};

export type Locals = {
  network_subnets: { network_key: string; subnet_key: string; network_id: unknown; cidr_block: string }[] | UnknownValue;
};

export type Resources = {
  [address: `aws_vpc.example["${string}"]`]: { cidr_block: string };
  [address: `aws_subnet.example["${string}"]`]: { vpc_id?: unknown; availability_zone: string; cidr_block: string };
  [address: string]: Record<string, unknown>;
};

export type Result = { outputs: Outputs; locals: Locals; resources: Resources };

export default function (variables: Variables, context?: ModuleContext): Result;

type Entries<T> = { readonly [key: string]: T | undefined } | ReadonlyMap<string, T>;
export {};
