import { HclError } from "../../../runtime/support/error.js";

/**
 * Awaits a chunk, and throws if it is linked to another compiler instance. Bundlers let chunks import the entry of the
 * application. If that entry runs twice, they get a second instance, whose failures and sensitive values this one would
 * treat as ordinary data.
 */
export async function loadChunk<Chunk>(loading: Promise<Chunk>): Promise<Chunk> {
  const [chunk, { isSameCompilerInstance }] = await Promise.all([loading, import("./instance-check.js")]);
  if (isSameCompilerInstance(HclError)) return chunk;
  throw new Error(
    "The file that holds hcl2js/lazy has run twice. A worker's entry does in Safari, and so does a script whose URL " +
      'has a query. Load it from that file with import("hcl2js/lazy").',
  );
}
