import type { CallFrame } from "../../runtime/module/call-trace.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { ModuleConfigNode } from "./model.js";

/** Returns the calls that lead to a module, innermost first. At compile time, their addresses have no instance keys. */
export function getCallFrames({ caller, prefix }: ModuleConfigNode): CallFrame[] {
  return caller ? [[prefix.slice(0, -1), getLocation(caller.call.span)], ...getCallFrames(caller.scope)] : [];
}
