import { registerHooks } from "node:module";
import { load, resolve } from "./node-hooks.js";

registerHooks({ resolve, load });
