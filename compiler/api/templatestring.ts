// Generated code imports this as `hcl2js/runtime/templatestring`. It imports the functions without their rules,
// because those import the code generator.
import * as bcrypt from "../../runtime/functions/bcrypt.js";
import * as charset from "../../runtime/functions/charset.js";
import * as collections from "../../runtime/functions/collections.js";
import * as encodings from "../../runtime/functions/encodings.js";
import * as files from "../../runtime/functions/files.js";
import * as gzip from "../../runtime/functions/gzip.js";
import * as hashes from "../../runtime/functions/hashes.js";
import * as network from "../../runtime/functions/network.js";
import * as numeric from "../../runtime/functions/numeric.js";
import * as patterns from "../../runtime/functions/patterns.js";
import * as rsa from "../../runtime/functions/rsa.js";
import * as strings from "../../runtime/functions/strings.js";
import * as time from "../../runtime/functions/time.js";
import * as yaml from "../../runtime/functions/yaml.js";
import { mapRecord } from "../../runtime/support/records.js";
import * as dynamic from "../evaluate/dynamic-templatestring.js";
import { FILE_BINDER, PATH_BINDER } from "../evaluate/external-binders.js";
import type { BindableRule } from "../evaluate/functions.js";
import { FunctionRegistry } from "../signatures/registry.js";

const builtIns = new FunctionRegistry([
  {
    modules: {
      bcrypt,
      charset,
      collections,
      encodings,
      gzip,
      hashes,
      network,
      numeric,
      patterns,
      rsa,
      strings,
      time,
      yaml,
    },
  },
  {
    modules: { files },
    rules: mapRecord(files as Record<string, unknown>, (definition): BindableRule =>
      definition === files.abspath || definition === files.pathexpand ? PATH_BINDER : FILE_BINDER,
    ),
  },
]);

export const createDynamicTemplatestring = dynamic.createDynamicTemplatestring.bind(undefined, builtIns);
