// A separate chunk, which reveals the compiler instance that chunks are linked to.
import { HclError } from "../../../runtime/support/error.js";

export function isSameCompilerInstance(errorClass: typeof HclError): boolean {
  return errorClass === HclError;
}
