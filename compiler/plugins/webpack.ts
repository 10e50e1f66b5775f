import type { WebpackPluginInstance } from "webpack";
import type { PluginOptions } from "./options.js";
import { plugin } from "./plugin.js";

export type { PluginOptions };

export default function hcl2js(options?: PluginOptions): WebpackPluginInstance {
  return plugin.webpack(options);
}
