/** Normalizes the `source` of a module call as Terraform does before it compares it with the manifest. */
import { cleanPath } from "../../runtime/functions/file/path.js";

export interface ModuleSource {
  readonly isRegistry: boolean;
  /** Equal for two sources if and only if Terraform treats them as the same. */
  readonly address: string;
}

/** The hosts that `terraform init` and `tofu init` record for a registry address that has none. */
const DEFAULT_HOSTS = ["registry.terraform.io", "registry.opentofu.org"];

const NAME = /[a-zA-Z\d](?:[\w-]{0,62}[a-zA-Z\d])?/.source;
const REGISTRY_ADDRESS = new RegExp(`^(?:([^/?#@\\\\]+)/)?(${NAME}/${NAME}/[a-z\\d]{1,64})$`);
const FORCED_PROTOCOL = /^[a-z\d]+::(?=.)/i;
const URL_SCHEME = /^[a-z][a-z\d+.-]*:/i;

/** Splits `address` before its first `?`. */
function splitQuery(address: string): [location: string, query: string] {
  const index = address.indexOf("?");
  return index < 0 ? [address, ""] : [address.slice(0, index), address.slice(index)];
}

/** Splits `package//subdirectory?query`. The query stays with the package. */
function splitSubdirectory(source: string): [packageAddress: string, subdirectory: string] {
  const [location, query] = splitQuery(source);
  const index = location.indexOf("//", location.includes("://") ? location.indexOf("://") + 3 : 0);
  return index < 0 ? [source, ""] : [location.slice(0, index) + query, location.slice(index + 2)];
}

/** Percent-encodes each character that `pattern` matches. */
function encodeMatches(value: string, pattern: RegExp): string {
  return value.replace(pattern, (character) =>
    new TextEncoder().encode(character).toHex().toUpperCase().replace(/../g, "%$&"),
  );
}

/** Go's `url.Values.Encode`: parameters sorted by name, with only unreserved characters left unescaped. */
function normalizeQuery(query: string): string {
  const parameters = new URLSearchParams(query);
  parameters.sort();
  const encodeComponent = (component: string): string => encodeMatches(component, /[^\w.~ -]/gu).replaceAll(" ", "+");
  const encoded = Array.from(parameters, (pair) => pair.map(encodeComponent).join("=")).join("&");
  return encoded && `?${encoded}`;
}

/** `host` is `REGION`, `BUCKET.REGION` or `BUCKET.s3.REGION`, followed by the domain of S3. */
function expandS3Address(host: string, key: string): string | undefined {
  const labels = host.split(".");
  if (labels.length === 3) return `s3::https://${host}/${key}`;
  if (labels.length === 4 || (labels.length === 5 && labels[1] === "s3"))
    return `s3::https://${labels.slice(1).join(".")}/${labels[0]}/${key}`;
  return undefined;
}

/** Returns the URL for an `address` that has no scheme, or undefined if it is not a Terraform shorthand. */
function expandShorthand(address: string): string | undefined {
  if (address.startsWith("/")) return `file://${address}`;
  const [location, query] = splitQuery(address);
  const [, sshHost, sshPath] = /^git@([^:]+):\/?(.+)$/.exec(location) ?? [];
  if (sshHost) {
    const path = encodeMatches(sshPath, /[^\w.~$&+,/:;=@-]/gu).replace(/^\//, "");
    return `git::ssh://git@${sshHost}/${path}${normalizeQuery(query)}`;
  }

  const [host, ...segments] = encodeMatches(location, /[^\w.~!$&'()*+,/:;=@[\]%#-]/gu).split("/");
  const createGitUrl = (path: string[]): string => `git::https://${host}/${path.join("/").replace(/\.git$/, "")}.git`;
  if (segments.length === 0) return undefined;
  if (host === "bitbucket.org") return createGitUrl(segments) + query;
  if (host === "github.com" && segments.length >= 2)
    return `${createGitUrl(segments.slice(0, 2))}//${segments.slice(2).join("/")}${query}`;
  if (host.endsWith("googleapis.com") && segments.length >= 4)
    return `gcs::https://www.googleapis.com/storage/${segments.slice(1).join("/")}${query}`;
  return host.endsWith(".amazonaws.com") ? expandS3Address(host, segments.join("/") + query) : undefined;
}

function normalizeRemoteAddress(address: string): string | undefined {
  const protocol = FORCED_PROTOCOL.exec(address)?.[0] ?? "";
  const rest = address.slice(protocol.length);
  if (URL_SCHEME.test(rest)) return address;
  const url = expandShorthand(rest);
  return url && protocol ? protocol + url.replace(FORCED_PROTOCOL, "") : url;
}

/** The host is case-insensitive and its default port is 443. The other segments are case-sensitive. */
function normalizeRegistryAddress(address: string, defaultHost: string): string | undefined {
  const [, hostname = defaultHost, path] = REGISTRY_ADDRESS.exec(address) ?? [];
  const host = URL.parse(`https://${hostname}`)?.host;
  const isRegistryHost = host?.includes(".") && host !== "github.com" && host !== "bitbucket.org";
  return path && isRegistryHost ? `${host}/${path}` : undefined;
}

/** Parses a source that is not a local path. Returns undefined if it is malformed. */
export function parseModuleSource(source: string, defaultHost = DEFAULT_HOSTS[0]): ModuleSource | undefined {
  const [packageAddress, subdirectory] = splitSubdirectory(source);
  const registryAddress = normalizeRegistryAddress(packageAddress, defaultHost);
  const expanded = registryAddress ?? normalizeRemoteAddress(packageAddress);
  if (expanded === undefined) return undefined;

  // A GitHub shorthand can imply a subdirectory of its own.
  const [normalizedPackage, impliedSubdirectory] = splitSubdirectory(expanded);
  const joined = [impliedSubdirectory, subdirectory].filter(Boolean).join("/");
  const path = joined && cleanPath(joined);
  if (path.startsWith("../")) return undefined;
  const [location, query] = splitQuery(normalizedPackage);
  return { isRegistry: registryAddress !== undefined, address: `${location}${path && `//${path}`}${query}` };
}

/** Both are normalized, because older versions of Terraform recorded `installedSource` as it was written. */
export function isSameSource(source: string, installedSource: string): boolean {
  const installed = parseModuleSource(installedSource);
  return !!installed && DEFAULT_HOSTS.some((host) => parseModuleSource(source, host)?.address === installed.address);
}
