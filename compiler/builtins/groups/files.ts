import * as files from "../../../runtime/functions/files.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";
import { fileRule } from "../file.js";
import { fileSystemRule, pathRule } from "../shared/external.js";
import { templatefileRule } from "../templatefile.js";
import { templatestringRule } from "../templatestring.js";

/** The `files` functions, which load together: their runtime `modules` and compiler `rules`. */
export const group: BuiltInGroup = {
  modules: { files },
  rules: {
    file: fileRule,
    templatefile: templatefileRule,
    templatestring: templatestringRule,
    filebase64: fileRule,
    abspath: pathRule,
    pathexpand: pathRule,
    filebase64sha256: fileSystemRule,
    filebase64sha512: fileSystemRule,
    fileexists: fileSystemRule,
    filemd5: fileSystemRule,
    fileset: fileSystemRule,
    filesha1: fileSystemRule,
    filesha256: fileSystemRule,
    filesha512: fileSystemRule,
  },
};
