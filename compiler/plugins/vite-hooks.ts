import type { Plugin, ViteDevServer } from "vite";
import { buildImport, type Build } from "./build.js";
import { ChangeTracker } from "./changes.js";
import type { PluginOptions } from "./options.js";
import { parseRequest, SOURCE_ID } from "./request.js";
import { unwrapBuildOutput } from "./rollup-hooks.js";

function reloadModule(server: ViteDevServer, id: string): void {
  for (const environment of Object.values(server.environments)) {
    const module = environment.moduleGraph.getModuleById(id);
    if (!module) continue;
    environment.moduleGraph.invalidateModule(module);
    void environment.reloadModule(module);
  }
}

/** The hooks for Vite's development server. */
export function createServerHooks(options: PluginOptions): Partial<Plugin> {
  const watched = new WeakMap<object, ChangeTracker>();
  return {
    configureServer(server) {
      if (server.config.server.watch === null) return;
      const changes = new ChangeTracker((id) => reloadModule(server, id));
      for (const environment of Object.values(server.environments)) watched.set(environment, changes);
    },
    load: {
      filter: { id: SOURCE_ID },
      async handler(id) {
        const request = parseRequest(id);
        if (!request) return null;
        // Vite applies `server.fs` only to the files that it reads itself, and a browser can ask for any path.
        const { isFileLoadingAllowed } = await import("vite");
        const { config } = this.environment;
        if (config.consumer === "client" && !isFileLoadingAllowed(config, request.file)) return null;

        const rebuild = (): Build => buildImport(request, options);
        const build = rebuild();
        watched.get(this.environment)?.track(id, build, rebuild);
        for (const file of build.disk.readFiles) if (file !== request.file) this.addWatchFile(file);
        return { ...unwrapBuildOutput(this, build), moduleType: "js" };
      },
    },
    closeBundle() {
      watched.get(this.environment)?.close();
    },
  };
}
