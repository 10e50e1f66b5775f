// The function names of each group, which are needed before any group is loaded. A test compares them with the exports.

const NAMES = {
  charset: "textdecodebase64 textencodebase64",
  ciphers: "bcrypt rsadecrypt",
  collections: `alltrue anytrue chunklist coalesce coalescelist compact concat contains convert distinct element
    ephemeralasnull flatten index issensitive keys length lookup matchkeys merge nonsensitive one range reverse
    sensitive setintersection setproduct setsubtract setunion slice sort sum tobool tolist tomap tonumber toset
    tostring transpose type values zipmap`,
  encodings: "base64decode base64encode csvdecode jsondecode jsonencode urlencode",
  files: `abspath file filebase64 filebase64sha256 filebase64sha512 fileexists filemd5 fileset filesha1 filesha256
    filesha512 pathexpand templatefile templatestring`,
  gzip: "base64gzip",
  hashes: "base64sha256 base64sha512 md5 sha1 sha256 sha512 uuid uuidv5",
  network: "cidrhost cidrnetmask cidrsubnet cidrsubnets",
  numeric: "abs ceil floor log max min parseint pow signum",
  patterns: "regex regexall replace",
  strings: `basename chomp dirname endswith format formatlist indent join lower split startswith strcontains strrev
    substr title trim trimprefix trimspace trimsuffix upper`,
  time: "formatdate plantimestamp timeadd timecmp timestamp",
  yaml: "yamldecode yamlencode",
};

export type FunctionGroupName = keyof typeof NAMES;

/** The group of each built-in function, by function name. `try` and `can` are special forms and have none. */
export const functionGroupNames: ReadonlyMap<string, FunctionGroupName> = /* @__PURE__ */ (() =>
  new Map(
    Object.entries(NAMES).flatMap(([group, names]) =>
      names.split(/\s+/).map((name) => [name, group as FunctionGroupName]),
    ),
  ))();
