import type { Plugin } from "rolldown";
import type { PluginOptions } from "./options.js";
import { plugin } from "./plugin.js";

export type { PluginOptions };

export default function hcl2js(options?: PluginOptions): Plugin {
  return plugin.rollup(options) as Plugin;
}
