export interface Variables {
  /** The networks, each with its subnets by name. */
  readonly networks?: Entries<{
    readonly cidr_block: string;
    readonly subnets: Entries<{ readonly cidr_block: string }>;
  }> | undefined;
}

export declare function subnets(scope: {
  readonly var: Variables & {
    /** The networks, each with its subnets by name. */
    readonly networks: Entries<{
      readonly cidr_block: string;
      readonly subnets: Entries<{ readonly cidr_block: string }>;
    }>;
  };
}): { network_key: string; subnet_key: string; cidr_block: string }[];

type Entries<T> = { readonly [key: string]: T | undefined } | ReadonlyMap<string, T>;
export {};
