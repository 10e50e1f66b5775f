// The `terraform_remote_state` data source, for the `local` backend.
import type { Attributes } from "../../module/known.js";
import type { ProviderRule } from "../../module/provider-rules.js";
import { readBlocks, readString } from "../values.js";

/** Returns the path of the state file, relative to the root module. Undefined for any other backend. */
export function getStatePath({ backend, config, workspace }: Attributes): string | undefined {
  const settings = readBlocks(config);
  if (backend !== "local" || !settings) return undefined;
  const name = readString(workspace) || "default";
  if (name === "default") return readString(settings[0]?.path) || "terraform.tfstate";
  return `${readString(settings[0]?.workspace_dir) || "terraform.tfstate.d"}/${name}/terraform.tfstate`;
}

/** `readOutputs` returns the outputs in the state file at a path, or undefined if they are not available. */
export function createRemoteStateRule(readOutputs: (path: string) => Attributes | undefined): ProviderRule {
  return (body) => {
    const path = getStatePath(body);
    const outputs = path === undefined ? undefined : readOutputs(path);
    return outputs && { outputs: { ...readBlocks(body.defaults)?.[0], ...outputs } };
  };
}
