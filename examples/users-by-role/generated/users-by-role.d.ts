export interface Variables { readonly users?: Entries<{ readonly role: string }> | undefined }

export declare function by_role(scope: { readonly var: Variables & { readonly users: Entries<{ readonly role: string }> } }): Record<string, string[]>;

type Entries<T> = { readonly [key: string]: T | undefined } | ReadonlyMap<string, T>;
export {};
