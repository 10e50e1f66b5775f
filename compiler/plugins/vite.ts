import type { Plugin } from "vite";
import type { PluginOptions } from "./options.js";
import { plugin } from "./plugin.js";

export type { PluginOptions };

export default function hcl2js(options?: PluginOptions): Plugin[] {
  return plugin.vite(options) as Plugin[];
}
