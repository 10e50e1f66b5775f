// WebKit runs a worker's entry again if a chunk imports it, so this one contains nothing that chunks share.
import type { WorkerRequest } from "./protocol.js";

addEventListener("message", ({ data }: MessageEvent<WorkerRequest>) => {
  import("./execute.js")
    .then(({ executeRequest }) => executeRequest(data))
    .catch(() => postMessage({ id: data.id, type: "loadFailed" }));
});
