// `terraform plan -out`, `show -json` and `state pull` write to any filename, so their output is detected by content.
import { HclError } from "../../runtime/support/error.js";
import type { FileSystem } from "./file-system.js";

const HEADER_LENGTH = 512;
/** A saved plan is a ZIP archive. The name of its first entry follows the 30-byte local file header. */
const PLAN_ARCHIVE = /^PK\x03\x04.{26}tf(?:plan|state)/s;
const STATE_OR_PLAN_JSON = /^\W*(?:format_)?version"\s*:[\s"\d.]+,\s*"terraform_version"/;
const LEGACY_OR_SORTED_STATE = /^\W*\{[^{]*"lineage"\s*:\s*"/;

/** Tests whether the file at `path` is a state, or a plan in binary or JSON form. An unreadable file is neither. */
export function isStateOrPlanFile(fileSystem: FileSystem, path: string): boolean {
  let bytes;
  try {
    bytes = fileSystem.read(path);
  } catch (error) {
    if (error instanceof HclError) return false;
    throw error;
  }
  const header = String.fromCharCode(...bytes.subarray(0, HEADER_LENGTH));
  // Windows PowerShell redirects output as UTF-16.
  const text = header.replaceAll("\0", "");
  return PLAN_ARCHIVE.test(header) || STATE_OR_PLAN_JSON.test(text) || LEGACY_OR_SORTED_STATE.test(text);
}
