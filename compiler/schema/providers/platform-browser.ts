// `#provider-schemas` outside Node, where the caller imports schemas and passes them in `providerSchemas`.
export { inflateSync as inflate } from "fflate";

export function readBundledSchema(): undefined {
  return undefined;
}
