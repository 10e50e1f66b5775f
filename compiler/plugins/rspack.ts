import type { RspackPluginInstance } from "@rspack/core";
import type { PluginOptions } from "./options.js";
import { plugin } from "./plugin.js";

export type { PluginOptions };

export default function hcl2js(options?: PluginOptions): RspackPluginInstance {
  return plugin.rspack(options);
}
