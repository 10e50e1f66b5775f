export interface Variables {
  readonly servers?: Items<{ readonly id: string; readonly interfaces: Items<{ readonly name: string }> }> | undefined;
  readonly proxy?: string | null | undefined;
}

export declare function ids(scope: {
  readonly var: Variables & {
    readonly servers: Items<{ readonly id: string; readonly interfaces: Items<{ readonly name: string }> }>;
  };
}): string[];

export declare function first_interfaces(scope: {
  readonly var: Variables & {
    readonly servers: Items<{ readonly id: string; readonly interfaces: Items<{ readonly name: string }> }>;
  };
}): string[];

export declare function first_servers_interfaces(scope: {
  readonly var: Variables & {
    readonly servers: Items<{ readonly id: string; readonly interfaces: Items<{ readonly name: string }> }>;
  };
}): { name: string }[];

export declare function proxies(scope?: { readonly var?: Variables | undefined }): string[];

type Items<T> = readonly T[] | ReadonlySet<T>;
export {};
